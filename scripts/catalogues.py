"""Keeps the translations whole: `python -m scripts.catalogues update`, or `check [CODE ...]`."""

import argparse
import asyncio
import re
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from string import Formatter
from typing import Any

from babel.messages import Catalog, Message
from babel.messages.extract import extract_from_file
from babel.messages.pofile import read_po, write_po

from bot.client import create_bot
from bot.settings import Settings
from games.language import CATALOGUES, DATA_MESSAGES, ENGLISH, LANGUAGES, Text, call_in, look_up

ROOT = Path(__file__).parents[1]
PACKAGES = ("games", "images", "bot", "cogs")
DESCRIPTION_SIZE = 100
COMMAND_SIZE = 8000
LABEL_SIZE = 80
COMMAND_NOTE = f"A command's description or choice: {DESCRIPTION_SIZE} characters at most."
LABEL_NOTE = f"A button's label: {LABEL_SIZE} characters at most."
_PLAIN, _PLURAL, _CONTEXT = None, (1, 2), ((1, "c"), 2)
_KEYWORDS: Any = {
    "tr": _PLAIN,
    "lazy": _PLAIN,
    "trn": _PLURAL,
    "lazyn": _PLURAL,
    "trc": _CONTEXT,
    "lazyc": _CONTEXT,
}
_LABEL = re.compile(r'Button\(\s*(?:tr|lazy)\(\s*"([^"]+)"')

Payload = dict[str, Any]


def extract(files: Iterable[Path], commands: Iterable[Payload] = (), data: Iterable[str] = ()) -> Catalog:
    """Return the messages of these source files, commands and data files."""
    template = Catalog()
    for file in files:
        labels = _LABEL.findall(file.read_text("utf-8"))
        place = "/".join(file.parts[-3:]).removeprefix(f"{ROOT.name}/")
        for _, message, notes, context in extract_from_file(
            "python", file, _KEYWORDS, ["Translators:"], None, True
        ):
            notes = [*notes, LABEL_NOTE] if message in labels else notes
            key = message[:2] if isinstance(message, tuple) else message
            template.add(key, locations=[(place, 0)], auto_comments=notes, context=context)
    for words in data:
        template.add(words, auto_comments=["Printed on a board or a card: keep it short."])
    for command in commands:
        for _, english in _fields(command):
            if english and not isinstance(english, Text):
                template.add(english, auto_comments=[COMMAND_NOTE])
    for message in template:
        # "50% of" looks like printf to Babel.
        message.flags.discard("python-format")
    return template


def update(template: Catalog, path: Path) -> None:
    """Bring a catalogue into line with the source, keeping the translations that are still needed."""
    catalogue = read(path)
    catalogue.update(template, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        message.flags.discard("python-format")
    with path.open("wb") as file:
        write_po(file, catalogue, width=110, ignore_obsolete=True, include_lineno=False)


def read(path: Path) -> Catalog:
    if not path.exists():
        locale = path.stem.replace("-", "_")
        return Catalog(locale, project="Hold Short", header_comment="# See docs/languages.md.", fuzzy=False)
    with path.open("rb") as file:
        return read_po(file)


def faults(template: Catalog, catalogue: Catalog) -> Iterator[str]:
    """Yield what is stale, missing, mismatched or too long in a catalogue."""
    for message in catalogue:
        if message.id and not template.get(message.id, message.context):
            yield f"stale: {message.id!r} is no longer in the source"
    for wanted in template:
        if not wanted.id:
            continue
        found = catalogue.get(wanted.id, wanted.context)
        if found is None or _forms(found.id) != _forms(wanted.id):
            yield f"stale: {wanted.id!r} is not in the catalogue"
        elif found.fuzzy or not all(_forms(found.string)):
            yield f"missing: {wanted.id!r}"
        else:
            yield from _translation_faults(wanted, _forms(found.string))


def command_faults(commands: Iterable[Payload], languages: Iterable[str]) -> Iterator[str]:
    """Yield each command that Discord would refuse. It counts every field in its longest language."""
    languages = list(languages)
    for command in commands:
        total = 0
        for name, english in _fields(command):
            spoken = [
                call_in(code, str if isinstance(english, Text) else look_up, english) for code in languages
            ]
            longest = max([english, *spoken], key=len)
            total += len(name) + len(longest)
            if len(longest) > DESCRIPTION_SIZE:
                yield f"too long: {longest!r} in /{command['name']} is over {DESCRIPTION_SIZE} characters"
        if total > COMMAND_SIZE:
            yield f"too long: /{command['name']} has {total} characters, and Discord allows {COMMAND_SIZE}"


def _translation_faults(wanted: Message, translations: list[str]) -> Iterator[str]:
    needed = set().union(*map(_placeholders, _forms(wanted.id)))
    # "a jet" needs no count, but only the first form can be sure of it.
    for form, translated in enumerate(translations):
        optional = (
            {"count"} if wanted.pluralizable and (form == 0 or "{count}" not in wanted.id[1]) else set()
        )
        if _placeholders(translated) | optional != needed | optional:
            yield f"placeholders: {translated!r} must have exactly {sorted(needed)}"
        if LABEL_NOTE in wanted.auto_comments and len(translated) > LABEL_SIZE:
            yield f"too long: the label {translated!r} is over {LABEL_SIZE} characters"


def _placeholders(message: str) -> set[str]:
    try:
        return {name for _, name, _, _ in Formatter().parse(message) if name is not None}
    except ValueError:
        return {"an unmatched brace"}


def _forms(message: Any) -> list[str]:
    return list(message) if isinstance(message, list | tuple) else [message or ""]


def _fields(command: Payload) -> Iterator[tuple[str, str]]:
    """Yield the fixed and the translated text of a command, and of each of its options and choices."""
    yield command["name"], command.get("description", "")
    for choice in command.get("choices", ()):
        yield str(choice["value"]), choice["name"]
    for option in command.get("options", ()):
        yield from _fields(option)


async def load_commands() -> list[Payload]:
    async with create_bot(Settings(_env_file=None)) as bot:
        await bot.load_extension("cogs.extension")
        return [command.to_dict(bot.tree) for command in bot.tree.get_commands()]


def main() -> int:
    translated = [code for code in LANGUAGES if code != ENGLISH]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("job", choices=["update", "check"])
    parser.add_argument(
        "codes", nargs="*", metavar="CODE", help=f"any of {', '.join(translated)}; all by default"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.codes) - set(translated):
        parser.error(f"{min(unknown)} is not one of {', '.join(translated)}")
    codes, commands = arguments.codes or translated, asyncio.run(load_commands())
    template = extract(
        (file for name in PACKAGES for file in sorted((ROOT / name).rglob("*.py"))), commands, DATA_MESSAGES
    )
    if arguments.job == "update":
        CATALOGUES.mkdir(exist_ok=True)
        for code in codes:
            update(template, CATALOGUES / f"{code}.po")
        print(f"{len(template)} messages")
        return 0
    found = [
        f"{code}: {fault}" for code in codes for fault in faults(template, read(CATALOGUES / f"{code}.po"))
    ]
    found += command_faults(commands, codes)
    print("\n".join([*found, f"{len(found)} faults in {len(template)} messages"]))
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main())
