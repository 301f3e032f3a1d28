"""Turns what an organiser chose into a tournament, with a default for all that they left out."""

from math import ceil
from typing import NamedTuple

from bot.model import durations
from bot.model.actors import Place
from bot.model.session import DEFAULT_DEADLINES, Config
from bot.model.tournaments import Tournament, TournamentFormat
from bot.service.tournaments import bracket, schedule
from bot.service.tournaments.stages import MOST_ENTRANTS
from games.chance import new_seed
from games.formatting import format_duration
from games.house_rules import RuleSet
from games.language import ENGLISH, call_in, tr
from games.model import Refusal
from games.registry import GAMES
from games.time_units import DAY, HOUR

LONGEST_NAME = 40
TABLE_SIZES = range(2, 5)
ROUND_LENGTHS = (HOUR, 60 * DAY)
NOTICE = (60, 60 * DAY)
"""How soon, and how far ahead, a tournament can start."""
MOST_ROUNDS: dict[TournamentFormat, int] = {"swiss": 10, "knockout": 8, "league": 5}
MATCH_DAYS = 2
"""For a game that is played in one visit: long enough to miss a day."""


class TournamentOptions(NamedTuple):
    """None takes the default."""

    name: str | None = None
    starts_in: int | None = None
    rounds: int | None = None
    round_length: int | None = None
    table_size: int | None = None
    rules: RuleSet | None = None
    language: str = ENGLISH
    """The server's, for the default name."""


def draw_up(
    place: Place, game_id: str, format_: TournamentFormat, chosen: TournamentOptions, now: float
) -> Tournament:
    game, rules = GAMES[game_id], chosen.rules or RuleSet({}, None)
    size = TABLE_SIZES[-1] if chosen.table_size is None else chosen.table_size
    if size not in TABLE_SIZES:
        raise Refusal(
            tr(
                "A tournament's tables seat {least} to {most} players.",
                least=TABLE_SIZES[0],
                most=TABLE_SIZES[-1],
            )
        )
    length = rules.length or next(iter(game.lengths))
    round_length = default_round_length(game_id, length, size)
    if chosen.round_length is not None:
        round_length, (least, most) = chosen.round_length, map(format_duration, ROUND_LENGTHS)
        _require_within(
            round_length, ROUND_LENGTHS, tr("A round lasts from {least} to {most}.", least=least, most=most)
        )
    starts_at = schedule.on_the_hour(now + schedule.SIGN_UP)
    if chosen.starts_in is not None:
        starts_at, (least, most) = now + chosen.starts_in, map(format_duration, NOTICE)
        _require_within(
            chosen.starts_in,
            NOTICE,
            tr("A tournament starts {least} to {most} from now.", least=least, most=most),
        )
    rounds = _rounds(format_, size, chosen.rounds)
    config = Config(
        length=length,
        # Every seat is asked within a round, even if nobody answers.
        deadline=min(DEFAULT_DEADLINES["async"], round_length // size),
        house_rules=game.house_rules.checked(rules.changes),
        flight_plans=game.has_flight_plans,
    )
    name = call_in(chosen.language, _default_name, format_, game.title)
    return Tournament(
        server_id=place.server_id,
        channel_id=place.channel_id,
        name=name if chosen.name is None else _checked_name(chosen.name),
        game_id=game_id,
        format=format_,
        config=config,
        table_size=size,
        rounds=rounds,
        round_length=round_length,
        secret=new_seed().hex(),
        starts_at=starts_at,
        credited=starts_at,
        round_ends=schedule.round_ends(starts_at, round_length, 1 if format_ == "league" else rounds),
    )


def default_round_length(game_id: str, length: str, size: int) -> int:
    """Return a day more than nine games in ten take, at this table size or a smaller."""
    measured = [found for users in range(2, size + 1) if (found := durations.days(game_id, length, users))]
    days = ceil(max(each.nine_in_ten for each in measured)) + 1 if measured else MATCH_DAYS
    return min(days * DAY, ROUND_LENGTHS[1])


def _rounds(format_: TournamentFormat, size: int, chosen: int | None) -> int:
    enough = bracket.rounds_needed(MOST_ENTRANTS, size)
    if chosen is None:
        return {"swiss": 5 if size == 2 else 4, "knockout": enough, "league": 3}[format_]
    if format_ == "league" and size == 2:
        raise Refusal(
            tr("In a heads-up league everyone meets everyone in their division, so leave `rounds` out.")
        )
    if not 1 <= chosen <= MOST_ROUNDS[format_]:
        raise Refusal(tr("In this format, `rounds` is from 1 to {most}.", most=MOST_ROUNDS[format_]))
    return min(chosen, enough) if format_ == "knockout" else chosen


def _require_within(seconds: int, bounds: tuple[int, int], refusal: str) -> None:
    if not bounds[0] <= seconds <= bounds[1]:
        raise Refusal(refusal)


def _default_name(format_: TournamentFormat, game: str) -> str:
    return {
        # Translators: these three are a tournament's default names. {game} is a game's title.
        "swiss": tr("{game} Open", game=game),
        "knockout": tr("{game} Cup", game=game),
        "league": tr("{game} League", game=game),
    }[format_]


def _checked_name(typed: str) -> str:
    name = " ".join(typed.split())
    if len(name) > LONGEST_NAME or not any(map(str.isalnum, name)) or not name.isprintable():
        raise Refusal(
            tr("A tournament's name has up to {most} characters, with a letter or digit.", most=LONGEST_NAME)
        )
    return name
