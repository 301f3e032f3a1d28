"""Discord's limits on what a bot sends. Each check yields the ways in which a body breaks them."""

import re

FILE_SIZE = 10 << 20
REQUEST_SIZE = 25 << 20
ROW, BUTTON, MENU, TEXT_INPUT, LABEL = 1, 2, 3, 4, 18


def length(text):
    """In UTF-16 units, the stricter of the two ways to count."""
    return len(text.encode("utf-16-le")) // 2


def _within(what, value, least, most):
    size = length(value) if isinstance(value, str) else len(value or ())
    if not least <= size <= most:
        yield f"{what} has length {size}, outside {least} to {most}"


def _fields(what, part, **bounds):
    for name, (least, most) in bounds.items():
        yield from _within(f"{what}.{name}", part.get(name), least, most)


def controls(rows):
    """The buttons, menus and text inputs in a message's or a pop-up's components."""
    return [control for row in rows or () for control in row.get("components") or [row["component"]]]


def message(body, files):
    yield from _fields("message", body, content=(0, 2000), components=(0, 5), attachments=(0, 10))
    yield from _within("nonce", str(body.get("nonce", "")), 0, 25)
    yield from _embeds(body.get("embeds") or ())
    for row in body.get("components") or ():
        alone = any(control["type"] != BUTTON for control in row["components"])
        yield from _within("a row", row["components"], 1, 1 if alone else 5)
    yield from _controls(controls(body.get("components")))
    for attachment in body.get("attachments") or ():
        yield from _fields("attachment", attachment, description=(0, 1024))
    for name, data in files.items():
        yield from _within(name, data, 1, FILE_SIZE)
    mentions = body.get("allowed_mentions") or {}
    if "@" in (body.get("content") or "") and not mentions:
        yield "a message leaves it to Discord whom to ping"
    yield from _fields("allowed_mentions", mentions, users=(0, 100))
    if mentions.get("users") and "users" in mentions.get("parse", ()):
        yield "allowed_mentions both parses and lists users"


def _embeds(embeds):
    yield from _within("embeds", embeds, 0, 10)
    texts = []
    for embed in embeds:
        yield from _fields("embed", embed, fields=(0, 25))
        texts += [(embed.get("title"), 256), (embed.get("description"), 4096)]
        texts += [(embed.get("footer", {}).get("text"), 2048), (embed.get("author", {}).get("name"), 256)]
        for field in embed.get("fields", ()):
            texts += [(field["name"], 256), (field["value"], 1024)]
    for text, most in texts:
        yield from _within("an embed's text", text, 0, most)
    yield from _within("all embeds", "".join(text or "" for text, _ in texts), 0, 6000)


def _controls(found):
    ids = [control["custom_id"] for control in found if "custom_id" in control]
    if len(set(ids)) < len(ids):
        yield "two components share a custom_id"
    for control in found:
        yield from _fields("component", control, custom_id=(0 if "url" in control else 1, 100))
        if control["type"] == BUTTON:
            yield from _fields("button", control, label=(0 if "emoji" in control else 1, 80), url=(0, 512))
        elif control["type"] == TEXT_INPUT:
            yield from _fields("input", control, value=(0, 4000), placeholder=(0, 100))
        elif control["type"] == MENU:
            yield from _menu(control)


def _menu(menu):
    options = menu["options"]
    yield from _fields("menu", menu, options=(1, 25), placeholder=(0, 150))
    if len({option["value"] for option in options}) < len(options):
        yield "two lines of a menu share a value"
    if sum(bool(option.get("default")) for option in options) > menu.get("max_values", 1):
        yield "too many lines of a menu are selected"
    for option in options:
        yield from _fields("option", option, label=(1, 100), value=(1, 100), description=(0, 100))


def modal(body):
    yield from _fields("modal", body, title=(1, 45), custom_id=(1, 100), components=(1, 5))
    for label in body["components"]:
        if label["type"] != LABEL:
            yield "a pop-up's field is not in a Label"
        yield from _fields("label", label, label=(1, 45), description=(0, 100))
    yield from _controls(controls(body["components"]))


def choices(found):
    yield from _within("choices", found, 0, 25)
    for choice in found:
        yield from _within("choice.name", choice["name"], 1, 100)
        yield from _within("choice.value", str(choice["value"]), 0, 100)


def commands(found):
    yield from _within("commands", found, 0, 100)
    for command in found:
        yield from _command(command, depth=0)
        yield from _within(f"all of /{command['name']}", _words(command), 0, 8000)


def _command(part, depth):
    name, options = part["name"], part.get("options") or ()
    if not re.fullmatch(r"[-\w]{1,32}", name) or name != name.lower():
        yield f"{name!r} is not a command's or an option's name"
    yield from _fields(name, part, description=(1, 100), options=(0, 25))
    yield from choices(part.get("choices") or ())
    required = [bool(option.get("required")) for option in options]
    if required != sorted(required, reverse=True):
        yield f"{name} has a required option after an optional one"
    if depth > 3:
        yield f"{name} is nested too deeply"
    for option in options:
        yield from _command(option, depth + 1)


def _words(part):
    own = [
        part["name"],
        part["description"],
        *(f"{c['name']}{c['value']}" for c in part.get("choices") or ()),
    ]
    return "".join([*own, *map(_words, part.get("options") or ())])
