"""How many days a quick game takes four people who each look in twice a day.

Each looks in at a random time from 07:00 to 10:00 and another from 18:00 to 23:00, and never because of a
ping. A visit takes no time. On it they answer all that waits for them, as the captain would, and leave
their plans. Between visits the game runs through `games.autoplay`, as it does in the bot.
"""

from collections.abc import Iterator
from itertools import count
from random import Random
from statistics import median, quantiles
from typing import Any, NamedTuple

from benchmarks.play_styles import PLAY_STYLES, PlayStyle
from benchmarks.report import Result, print_table
from games.autoplay import Crew, advance, fly
from games.chance import derive_seed
from games.model import Decision, Seat
from games.orders import CAPTAIN
from games.registry import GAMES
from games.table import Table

PLAYERS = 4
HOURS = ((7, 10), (18, 23))
ALL_TURNS = 1_000_000


class Outcome(NamedTuple):
    days: float
    stops: int
    """Visits on which something was waiting."""


def visits(rng: Random) -> Iterator[tuple[float, Seat]]:
    for day in count():
        yield from sorted((day + rng.uniform(*hours) / 24, s) for hours in HOURS for s in range(PLAYERS))


def play(style: PlayStyle, seed: object) -> Outcome:
    game = GAMES[style.game]
    table, _ = Table.start(game, game.setup(PLAYERS, "quick"), derive_seed(seed))
    crews, rng, stops = [Crew(orders=style.orders(game)) for _ in range(PLAYERS)], Random(f"{seed}"), 0
    # The game starts on any one of the first day's visits.
    schedule = visits(Random(f"visits:{seed}"))
    start, _ = [next(schedule) for _ in range(rng.randint(1, PLAYERS * len(HOURS)))][-1]
    list(advance(table, crews, "async", rng, ALL_TURNS))
    for day, seat in schedule:
        stops += _waiting(table, seat) is not None
        while not table.state.over:
            while decision := _waiting(table, seat):
                table.apply(seat, fly(table, decision, CAPTAIN, rng))
                crews[seat].orders.acknowledge()
            if style.plan and not table.state.over and game.in_play(table.state, seat):
                style.plan(table.view(seat), seat, crews[seat].orders)
            list(advance(table, crews, "async", rng, ALL_TURNS))
            if not _waiting(table, seat):
                break
        if table.state.over:
            return Outcome(day - start, stops)
    raise AssertionError("the visits have no end")


def _waiting(table: Table[Any], seat: Seat) -> Decision | None:
    return next((d for d in table.decisions if d.seat == seat and not d.held), None)


def main(games: int = 200, seed: int = 1, only: str = "") -> list[Result]:
    results = []

    def row(style: PlayStyle) -> tuple[str, ...]:
        days, stops = zip(*(play(style, f"{seed}:{number}") for number in range(games)), strict=True)
        title, middle = GAMES[style.game].title, median(days)
        if style.target:
            measure = f"Median days for {title}, with {style.name.lower()}"
            results.append(Result(measure, str(style.target), f"{middle:.1f}", middle <= style.target))
        return title, style.name, f"{middle:.1f}", f"{quantiles(days, n=10)[-1]:.1f}", f"{median(stops):.0f}"

    print_table(
        ("Game", "The players", "Median days", "9 in 10 within", "Median stops"),
        (row(style) for style in PLAY_STYLES if only in ("", style.game)),
    )
    return results
