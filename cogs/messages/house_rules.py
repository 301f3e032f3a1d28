"""What players read about a set of house rules, and the panel that changes one."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from bot.model.preferences import SavedRules
from bot.model.session import Session
from cogs.ui import text
from cogs.ui.controls import Button, Control, Handler, Item, Menu, Message
from games.contract import Game
from games.formatting import capitalised
from games.house_rules import PRINTED, STANDARD, Changes, HouseRule, Number, spell
from games.language import lazy, tr, trc

_TITLES = {STANDARD: lazy("Standard rules"), PRINTED: lazy("Rules as printed"), None: lazy("House rules")}


class Edited(NamedTuple):
    """The set that a panel changes."""

    game: Game[Any]
    changes: Changes
    saved_as: str = ""
    """Empty for a lobby's own rules."""


def title(game: Game[Any], changes: Changes) -> str:
    return str(_TITLES[game.house_rules.name_of(changes)])


def summary(session: Session) -> str:
    """Return what differs from standard in one line, which is empty for a standard game."""
    game, changes = session.game, session.config.house_rules
    if not changes:
        return ""
    return f"-# 📜 {' · '.join(map(str, game.house_rules.describe(changes)))}"


def differences(game: Game[Any], changes: Changes) -> str:
    """Return what differs from standard as a list."""
    lines = [f"- {line}" for line in game.house_rules.describe(changes)]
    return "\n".join(lines) or tr("Nothing differs from the standard rules.")


def panel(edited: Edited, saved: Sequence[SavedRules] = ()) -> Message:
    """Return a set's differences, with controls to change one rule or to start from another set."""
    game, changes, name = edited
    in_force = game.house_rules.name_of(changes)
    heading = (
        # Translators: {name} is the name of a saved set of house rules.
        tr("{name}, for {game}", name=text.escaped(name), game=game.title) if name else title(game, changes)
    )
    rating = (
        tr("Games under these rules are rated.") if in_force else tr("Games under these rules are casual.")
    )
    rules = [
        Item(
            rule.label,
            Handler("house_rule", f"{rule.id}/{name}"),
            capitalised(rule.format(changes.get(rule.id, rule.standard))),
            emoji="✏️" if rule.id in changes else None,
        )
        for rule in game.house_rules.rules.values()
    ]
    sets = [Item(text.plain(other.name), Handler("saved_rules", other.name)) for other in saved]
    controls: list[Control] = [
        Menu(tr("Change a rule…"), rules),
        Menu(tr("Use one of this server's sets…"), sets),
    ]
    for named, label in ((STANDARD, tr("Standard")), (PRINTED, tr("As printed"))):
        target = Handler("rule_set", f"{named}/{name}")
        controls.append(Button(label, target, "success" if named == in_force else "secondary"))
    if not name:
        controls.append(Button(trc("button: previous page", "Back"), Handler("options"), emoji="◀️"))
    return Message(f"📜 **{heading}**\n{differences(game, changes)}\n-# {rating}", controls)


def rule_panel(edited: Edited, rule: HouseRule) -> Message:
    """Return one rule's settings."""
    current, name = edited.changes.get(rule.id, rule.standard), edited.saved_as
    printed = edited.game.house_rules.printed.get(rule.id, rule.standard)
    notes = {printed: tr("As printed"), rule.standard: tr("Standard")}
    items = [
        Item(
            capitalised(rule.format(value)),
            Handler("set_rule", f"{rule.id}/{spell(value)}/{name}"),
            notes.get(value),
            selected=value == current,
        )
        for value in ([None, *rule.settings] if rule.standard is None else rule.settings)
    ]
    controls: list[Control] = [Menu(rule.label, items)]
    if isinstance(rule, Number):
        controls.append(Button(tr("Type a figure"), Handler("ask_rule", f"{rule.id}/{name}"), emoji="✏️"))
    controls.append(Button(trc("button: previous page", "Back"), Handler("house_rules", name), emoji="◀️"))
    why = f"-# {rule.why}" if rule.why else ""
    return Message(text.lines(f"📜 **{rule.label}:** {rule.format(current)}", why), controls)
