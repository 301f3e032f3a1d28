"""How many days a game takes people who each look in twice a day.

Each looks in at a random time from 07:00 to 10:00 and another from 18:00 to 23:00, and never because of a
ping. A visit takes no time. The referee runs the game, and the bot's own presenters build what they press.
`--estimates` prints the figures for `bot/model/durations.py` instead.
"""

from collections.abc import Iterator
from heapq import merge
from itertools import count
from random import Random
from statistics import fmean, median, quantiles
from typing import NamedTuple

from benchmarks.report import Result, print_table
from benchmarks.visits import Habit, VisitedSession
from games.model import Seat
from games.registry import GAMES

HOURS = ((7, 10), (18, 23))
TARGETS = {"airport": (5.5, 7, 7.5), "aeropoly": (4, 8, 6), "jumbojet": (2, 3, 3)}
"""Days for a quick game of four: the median, 9 in 10, and the median with one visit in five missed."""


class Players(NamedTuple):
    name: str
    count: int = 4
    habit: Habit = "blue"
    missed: float = 0
    """The share of visits that do not happen."""
    hours_apart: int = 0
    """How far every second seat's time zone is from the others'."""


BLUE = Players("Four who only press blue")
FORGETFUL = Players("The same, one visit in five missed", missed=0.2)
ROWS = (
    BLUE,
    FORGETFUL,
    Players("The same, in opposite time zones", hours_apart=12),
    Players("The same, but only on their own turn", habit="own turn"),
    Players("Two who only press blue", 2),
    Players("Two in opposite time zones", 2, hours_apart=12),
    Players("Four who play every turn by hand", habit="by hand"),
)


class Outcome(NamedTuple):
    days: float
    taps: list[int]
    """On each visit that had something to answer."""


def visits(players: Players, rng: Random) -> Iterator[tuple[float, Seat]]:
    """Yield the time in days and the seat of every visit, in order."""

    def of(seat: Seat) -> Iterator[tuple[float, Seat]]:
        shift = players.hours_apart * (seat % 2)
        for day in count():
            for hours in HOURS:
                if rng.random() >= players.missed:
                    yield day + (rng.uniform(*hours) + shift) / 24, seat

    return merge(*map(of, range(players.count)))


def play(game_id: str, players: Players, seed: object, length: str = "quick") -> Outcome:
    session, rng = VisitedSession(game_id, length, players.count, players.habit, seed), Random(f"{seed}")
    schedule = visits(players, rng)
    # The game starts on any one visit of a day, once every time zone is under way.
    daily, taps = players.count * len(HOURS), []
    start, _ = [next(schedule) for _ in range(daily + rng.randint(1, daily))][-1]
    day = start
    while not session.over:
        day, seat = next(schedule)
        if tapped := session.visit(seat):
            taps.append(tapped)
    return Outcome(day - start, taps)


def main(games: int = 100, seed: int = 1, only: str = "", estimates: bool = False) -> list[Result]:
    game_ids = [game_id for game_id in TARGETS if only in ("", game_id)]
    if estimates:
        _print_estimates(game_ids, games, seed)
        return []
    results, rows = [], []
    for game_id in game_ids:
        title, days = GAMES[game_id].title, {}
        for players in ROWS:
            outcomes = [play(game_id, players, f"{seed}:{number}") for number in range(games)]
            days[players] = _spread(outcomes)
            taps = [tapped for outcome in outcomes for tapped in outcome.taps]
            stops = median(len(outcome.taps) for outcome in outcomes)
            figures = (*days[players], fmean(taps))
            rows.append((title, players.name, *(f"{figure:.1f}" for figure in figures), f"{stops:.0f}"))
        measures = ("Median days", "Days for 9 in 10", "Median days with missed visits")
        measured = (*days[BLUE], days[FORGETFUL][0])
        for measure, target, found in zip(measures, TARGETS[game_id], measured, strict=True):
            results.append(Result(f"{measure}, {title}", str(target), f"{found:.1f}", found <= target))
    print_table(("Game", "The players", "Median days", "9 in 10 within", "Taps a visit", "Stops"), rows)
    return results


def _spread(outcomes: list[Outcome]) -> tuple[float, float]:
    """Return the median days, and the days within which 9 games in 10 end, each to a tenth."""
    days = [outcome.days for outcome in outcomes]
    return round(median(days), 1), round(quantiles(days, n=10)[-1], 1)


def _print_estimates(game_ids: list[str], games: int, seed: int) -> None:
    for game_id in game_ids:
        for length in GAMES[game_id].lengths:
            spreads = {
                seats: _spread(
                    [play(game_id, Players("", seats), f"{seed}:{n}", length) for n in range(games)]
                )
                for seats in GAMES[game_id].players
            }
            print(f'("{game_id}", "{length}"): {spreads},', flush=True)
