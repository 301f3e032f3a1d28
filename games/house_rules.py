"""House rules as data: what a game lets a table change, and how each setting is checked, typed and shown."""

import re
from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from games.formatting import format_money, listed
from games.language import tr
from games.model import Refusal, RuleValue
from games.reading import Unreadable, parse_name, parse_sum, quoted, squash, tidy

STANDARD, PRINTED = "standard", "printed"

Changes = Mapping[str, RuleValue]
"""The rules that differ from standard, by id. Ids and values are stored, so they are never respelt."""


class RuleSet(NamedTuple):
    """A whole set of house rules, and the length that goes with it unless the lobby names another."""

    changes: Changes
    length: str | None = None


@dataclass(frozen=True, kw_only=True)
class HouseRule(ABC):
    id: str
    """Also the name of its field in the game's frozen rules."""
    label: str
    standard: RuleValue | None
    printed: RuleValue | None = None
    """The rule book's setting, where that is not the standard one."""
    why: str = ""
    """Why the standard setting departs from the book."""

    @property
    @abstractmethod
    def settings(self) -> Sequence[RuleValue]:
        """The values that a menu offers."""

    @abstractmethod
    def format(self, value: RuleValue | None) -> str: ...

    @abstractmethod
    def parse(self, text: str) -> RuleValue: ...

    def check(self, value: RuleValue) -> None:
        if not any(value == setting and type(value) is type(setting) for setting in self.settings):
            settings = listed((f"`{spell(setting)}`" for setting in self.settings), "or")
            raise Refusal(tr("{label} must be {settings}.", label=self.label, settings=settings))


@dataclass(frozen=True, kw_only=True)
class Switch(HouseRule):
    on: str
    off: str

    @property
    def settings(self) -> Sequence[RuleValue]:
        return (True, False)

    def format(self, value: RuleValue | None) -> str:
        return str(self.on if value else self.off)

    def parse(self, text: str) -> RuleValue:
        spellings = {
            True: ("on", "yes", "true", tr("on"), tr("yes")),
            False: ("off", "no", "false", tr("off"), tr("no")),
        }
        return parse_name(text, spellings, tr("a setting of “{label}”", label=self.label))


@dataclass(frozen=True, kw_only=True)
class Choice(HouseRule):
    options: Mapping[str, str]
    """What players read for each value."""

    @property
    def settings(self) -> Sequence[RuleValue]:
        return tuple(self.options)

    def format(self, value: RuleValue | None) -> str:
        return str(self.options[str(value)])

    def parse(self, text: str) -> RuleValue:
        return parse_name(
            text, {value: [value] for value in self.options}, tr("a setting of “{label}”", label=self.label)
        )


@dataclass(frozen=True, kw_only=True)
class Number(HouseRule):
    least: int
    most: int
    step: int = 1
    menu_step: int | None = None
    """A coarser step, where a menu could not hold every value."""
    currency: str = "{amount}"
    unset: str = ""
    """What players read for a standard setting of None."""

    @property
    def settings(self) -> Sequence[RuleValue]:
        return range(self.least, self.most + 1, self.menu_step or self.step)

    @property
    def bounds(self) -> str:
        least, most, step = map(self.format, (self.least, self.most, self.step))
        return (
            tr("from {least} to {most}", least=least, most=most)
            if self.step == 1
            else tr("from {least} to {most}, in steps of {step}", least=least, most=most, step=step)
        )

    def format(self, value: RuleValue | None) -> str:
        return str(self.unset) if value is None else format_money(int(value), self.currency)

    def parse(self, text: str) -> RuleValue:
        try:
            return parse_sum(text)
        except Unreadable:
            raise Unreadable(
                tr(
                    "{label} must be {bounds}, and {text} is not.",
                    label=self.label,
                    bounds=self.bounds,
                    text=quoted(text),
                )
            ) from None

    def check(self, value: RuleValue) -> None:
        if type(value) is not int or value not in range(self.least, self.most + 1, self.step):
            raise Refusal(tr("{label} must be {bounds}.", label=self.label, bounds=self.bounds))


def spell(value: RuleValue | None) -> str:
    """Return a value as it is typed."""
    if isinstance(value, bool):
        return "on" if value else "off"
    return STANDARD if value is None else str(value)


class HouseRules:
    """All of one game's house rules."""

    def __init__(self, *rules: HouseRule, printed_length: str | None = None) -> None:
        self.rules = {rule.id: rule for rule in rules}
        self.printed_length = printed_length

    @cached_property
    def printed(self) -> Changes:
        return {rule.id: rule.printed for rule in self.rules.values() if rule.printed is not None}

    @cached_property
    def named(self) -> Mapping[str, RuleSet]:
        """The two sets that every game has."""
        return {STANDARD: RuleSet({}), PRINTED: RuleSet(self.printed, self.printed_length)}

    def name_of(self, changes: Changes) -> str | None:
        """Return `STANDARD` or `PRINTED`, or None for any other set. Only those two are rated."""
        return next((name for name, named in self.named.items() if named.changes == changes), None)

    def checked(self, values: Mapping[str, RuleValue | None]) -> dict[str, RuleValue]:
        """Return those values that differ from standard, or refuse one that is not allowed. None unsets."""
        if unknown := values.keys() - self.rules.keys():
            raise Refusal(tr("This game has no house rule called {min}.", min=quoted(min(unknown))))
        changes = {}
        for rule in self.rules.values():
            if (value := values.get(rule.id)) is not None:
                rule.check(value)
                if value != rule.standard:
                    changes[rule.id] = value
        return changes

    def describe(self, changes: Changes) -> list[str]:
        """Return a line for each rule that differs from standard."""
        return [f"{r.label}: {r.format(changes[r.id])}" for r in self.rules.values() if r.id in changes]

    def parse_setting(self, name: str, text: str) -> dict[str, RuleValue | None]:
        """Parse one rule's name and value, for `checked`."""
        if not self.rules:
            raise Refusal(tr("This game is played as printed, and has no house rules to change."))
        spellings = {rule.id: (rule.id, rule.label) for rule in self.rules.values()}
        rule = self.rules[parse_name(name, spellings, tr("a house rule of this game"))]
        return {rule.id: None if squash(text) in (STANDARD, "default") else rule.parse(text)}

    def parse(self, text: str, saved: Mapping[str, RuleSet] | None = None) -> RuleSet:
        """Parse a set's name, single rules, or both: `printed, starting_cash=200k`."""
        sets = {**self.named, **(saved or {})}
        name, *settings = re.split(r"[,;](?=[^,;=]*=)", f",{tidy(text)}")
        name = parse_name(
            name.strip(", ") or STANDARD,
            {known: [known] for known in sets},
            tr("a set of rules for this game"),
        )
        values: dict[str, RuleValue | None] = dict(sets[name].changes)
        for setting in settings:
            rule, _, value = setting.partition("=")
            values |= self.parse_setting(rule, value.rstrip(",; "))
        return RuleSet(self.checked(values), sets[name].length)
