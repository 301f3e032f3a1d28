"""The terms that a lobby's host can set."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from bot.model.actors import User
from bot.model.session import Config
from bot.referee import access, consent
from bot.referee.change import Change
from games.autoplay import Pace
from games.contract import Game, Option
from games.formatting import format_duration, listed
from games.house_rules import PRINTED, RuleSet
from games.language import lazy, tr, trn
from games.model import Refusal, RuleValue
from games.reading import parse_name
from games.time_units import DAY

DEADLINE = Option("deadline", lazy("Time for each decision"), "seconds", 60, 7 * DAY)
RELIABILITY = Option("reliability", lazy("Reliability needed to join"), "percent", 1, 100)
LAST_CALL: dict[Pace, int] = {"async": 10 * 60, "live": 2 * 60}
"""Seconds for choosing colours and aircraft before a lobby starts by itself."""


class LobbyOptions(NamedTuple):
    """What to change about a lobby. None leaves a thing as it is."""

    length: str | None = None
    pace: Pace | None = None
    thread: bool | None = None
    invite_only: bool | None = None
    casual: bool | None = None
    numbers: Mapping[str, int | None] | None = None
    """The deadline and the game's own options, by id. Here None unsets one."""
    rules: RuleSet | None = None
    single_rules: Mapping[str, RuleValue | None] | None = None
    """House rules to change, by id, leaving the rest. Here None is the standard setting."""
    flight_plans: bool | None = None
    seats: int | None = None


def configure(change: Change, actor: User, chosen: LobbyOptions = LobbyOptions()) -> None:
    access.require_host(change.session, actor)
    game, config = change.game, change.session.config
    if chosen.rules is not None:
        _use_rule_set(change, chosen.rules)
    if chosen.single_rules:
        config.house_rules = game.house_rules.checked({**config.house_rules, **chosen.single_rules})
    if chosen.length is not None:
        lengths = {name: [name] for name in game.lengths}
        config.length = parse_name(chosen.length, lengths, tr("a length of {game}", game=game.title))
    if chosen.pace is not None and chosen.pace != config.pace:
        config.pace, config.deadline = chosen.pace, None
    if chosen.flight_plans and not game.has_flight_plans:
        raise Refusal(tr("{game} has no flight plans to require.", game=game.title))
    for switch in ("thread", "invite_only", "casual", "flight_plans"):
        if (value := getattr(chosen, switch)) is not None:
            setattr(config, switch, value)
    if chosen.seats is not None:
        _set_seats(change, chosen.seats)
    if chosen.thread is not None and change.progress.threadable:
        # A lobby takes its channel only if it is going to play there.
        change.session.channel_id = None if chosen.thread else change.session.home_id
    if change.progress.full_announced:
        change.progress.starts_at = change.now + LAST_CALL[config.pace]
    _set_numbers(game, config, chosen.numbers or {})
    consent.accept_as(change, actor)
    change.draft.update_status()


def numeric_options(game: Game[Any]) -> dict[str, Option]:
    """Return the numbers that a lobby of this game can set, by id."""
    return {option.id: option for option in (DEADLINE, RELIABILITY, *game.options)}


def check_number(option: Option, number: int) -> int:
    if not option.least <= number <= option.most:
        spell = format_duration if option.unit == "seconds" else str
        raise Refusal(
            tr(
                "{option} must be from {least} to {most}.",
                option=option.label,
                least=spell(option.least),
                most=spell(option.most),
            )
        )
    return number


def _use_rule_set(change: Change, rules: RuleSet) -> None:
    """Replace the house rules. The printed length comes and goes with the printed rules."""
    game, config = change.game, change.session.config
    was_printed = game.house_rules.name_of(config.house_rules) == PRINTED
    config.house_rules = game.house_rules.checked(rules.changes)
    if rules.length:
        config.length = rules.length
    elif was_printed and config.length == game.house_rules.printed_length:
        config.length = next(iter(game.lengths))


def _set_seats(change: Change, seats: int) -> None:
    game, taken = change.game, len(change.session.seats)
    least, most = max(2, game.players[0]), game.players[-1]
    if not least <= seats <= most:
        raise Refusal(
            tr("A table of {game} seats {least} to {most}.", game=game.title, least=least, most=most)
        )
    if seats < taken:
        raise Refusal(
            trn(
                "{count} seat is taken already. Remove a player first.",
                "{count} seats are taken already. Remove a player first.",
                taken,
            )
        )
    change.session.config.seats = seats


def _set_numbers(game: Game[Any], config: Config, numbers: Mapping[str, int | None]) -> None:
    options = numeric_options(game)
    for option_id, number in numbers.items():
        if option_id not in options:
            known = listed(str(option.label) for option in options.values())
            raise Refusal(
                tr(
                    "{game} has no `{option}` to set. It has: {options}.",
                    game=game.title,
                    option=option_id,
                    options=known,
                )
            )
        _set_number(config, options[option_id], number)
    # A limit and a house rule of one id set the same thing, so the later stands.
    for shared in config.options.keys() & config.house_rules.keys():
        if shared in numbers:
            del config.house_rules[shared]
        else:
            del config.options[shared]


def _set_number(config: Config, option: Option, number: int | None) -> None:
    if number is not None:
        check_number(option, number)
    if option is DEADLINE:
        config.deadline = number
    elif option is RELIABILITY:
        config.reliability = number
    elif number is None:
        config.options.pop(option.id, None)
    else:
        config.options[option.id] = number
