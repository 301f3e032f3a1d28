"""Whether Jumbo Jet ends, and whether every seat has its chance: `python -m benchmarks.jumbojet_balance`.

It plays the same games as `holdshort simulate jumbojet --seed 1`, and also counts those that reach the
round limit.
"""

from collections.abc import Iterator

import typer

from games.jumbojet.game import JUMBO_JET
from games.jumbojet.rounds import LAST_ROUND
from games.simulation import Played, play, summarise


def row(length: str, players: int, games: int, seed: int) -> str:
    setup, before_limit = JUMBO_JET.setup(players, length), []

    def played() -> Iterator[Played]:
        for number in range(games):
            game = play(JUMBO_JET, setup, ["captain"] * players, f"{seed}:{number}")
            before_limit.append(game.table.state.round < LAST_ROUND)
            yield game

    figures = summarise(JUMBO_JET, players, played())
    best = [max(figures[shares]) * players for shares in ("wins_by_seat", "wins_by_order_of_play")]
    return (
        f"| `{length}` | {players} | {figures['finished']:,} | {sum(before_limit) / games:.1%} | "
        f"{figures['median_turns']:g} | {figures['median_waits']:g} | {best[0]:.2f} | {best[1]:.2f} |"
    )


def main(games: int = 2_000, seed: int = 1) -> None:
    print("| Length | Players | Ended | Before round 500 | Turns | Waits | Best seat | Best place |")
    print("|---" * 8 + "|")
    for length in JUMBO_JET.lengths:
        for players in (2, 4, 6):
            print(row(length, players, games, seed), flush=True)


if __name__ == "__main__":
    typer.run(main)
