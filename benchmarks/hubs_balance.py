"""What skill and luck are worth in Hubs and Spokes.

The deals are those of `holdshort simulate hubs` with the same seed.
"""

from statistics import fmean, stdev
from typing import Annotated

import typer

from benchmarks.report import print_table
from games.chance import derive_seed
from games.hubs import rules
from games.hubs.captain import best_play
from games.hubs.coach import hindsight
from games.hubs.game import HUBS_AND_SPOKES as GAME
from games.hubs.scoring import BANDS, WINNING_SCORE, final_score
from games.simulation import play


def row(player: str, made: list[int]) -> tuple[str, ...]:
    wins = fmean(score >= WINNING_SCORE for score in made)
    top = fmean(score >= (BANDS[0].least or 0) for score in made)
    return player, f"{fmean(made):.2f}", f"{stdev(made):.1f}", f"{wins:.1%}", f"{top:.1%}"


def main(deals: Annotated[int, typer.Option(min=2)] = 2_000, seed: int = 1) -> None:
    scores: dict[str, list[int]] = {"random": [], "captain": [], "hindsight": []}
    for number in range(deals):
        name = f"{seed}:{number}"
        order = rules.order_of(derive_seed(name))
        draw = rules.stacked(order)
        deal = rules.new_deal(draw)
        while deal.status == "playing":
            rules.play_card(deal, 0, best_play(deal), draw)
        scores["captain"].append(final_score(deal))
        scores["random"].append(final_score(play(GAME, GAME.setup(1), ["random"], name).table.state.deal(0)))
        scores["hindsight"].append(hindsight(order).score)
    print_table(("Player", "Mean", "Deviation", "Wins", "Top band"), (row(*made) for made in scores.items()))
