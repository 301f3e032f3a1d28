"""Whether Jumbo Jet ends, and whether every seat has its chance.

It plays the same games as `holdshort simulate jumbojet --seed 1`, and also counts those that reach the
round limit.
"""

from collections.abc import Iterator

from benchmarks.report import print_table
from games.jumbojet.game import JUMBO_JET
from games.jumbojet.rounds import LAST_ROUND
from games.simulation import Played, play, summarise


def row(length: str, players: int, games: int, seed: int) -> tuple[object, ...]:
    setup, before_limit = JUMBO_JET.setup(players, length), []

    def played() -> Iterator[Played]:
        for number in range(games):
            game = play(JUMBO_JET, setup, ["captain"] * players, f"{seed}:{number}")
            before_limit.append(game.table.state.round < LAST_ROUND)
            yield game

    figures = summarise(JUMBO_JET, players, played())
    best = [max(figures[shares]) * players for shares in ("wins_by_seat", "wins_by_order_of_play")]
    ended = (f"{figures['finished']:,}", f"{sum(before_limit) / games:.1%}")
    medians = (f"{figures['median_turns']:g}", f"{figures['median_waits']:g}")
    return f"`{length}`", players, *ended, *medians, *(f"{share:.2f}" for share in best)


def main(games: int = 500, seed: int = 1) -> None:
    print_table(
        ("Length", "Players", "Ended", "Before round 500", "Turns", "Waits", "Best seat", "Best place"),
        (row(length, players, games, seed) for length in JUMBO_JET.lengths for players in (2, 4, 6)),
    )
