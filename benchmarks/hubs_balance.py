"""What skill and luck are worth in Hubs and Spokes: `python -m benchmarks.hubs_balance [DEALS] [SEED]`.

The deals are those of `holdshort simulate hubs` with the same seed.
"""

from statistics import fmean, quantiles, stdev
from time import process_time
from typing import Annotated

import typer

from games.chance import derive_seed
from games.hubs import rules
from games.hubs.captain import best_play
from games.hubs.coach import hindsight
from games.hubs.game import HUBS_AND_SPOKES as GAME
from games.hubs.scoring import BANDS, WINNING_SCORE, final_score
from games.simulation import play


def main(
    deals: Annotated[int, typer.Argument(min=2)] = 10_000, seed: Annotated[int, typer.Argument()] = 1
) -> None:
    scores: dict[str, list[int]] = {"random": [], "captain": [], "hindsight": []}
    thinking = []
    for number in range(deals):
        name = f"{seed}:{number}"
        order = rules.order_of(derive_seed(name))
        draw = rules.stacked(order)
        deal = rules.new_deal(draw)
        while deal.status == "playing":
            began = process_time()
            chosen = best_play(deal)
            thinking.append(process_time() - began)
            rules.play_card(deal, 0, chosen, draw)
        scores["captain"].append(final_score(deal))
        scores["random"].append(final_score(play(GAME, GAME.setup(1), ["random"], name).table.state.deal(0)))
        scores["hindsight"].append(hindsight(order).score)
    for player, made in scores.items():
        wins = fmean(score >= WINNING_SCORE for score in made)
        top = fmean(score >= (BANDS[0].least or 0) for score in made)
        print(
            f"{player:10} mean {fmean(made):.2f}  deviation {stdev(made):.1f}"
            f"  wins {wins:.1%}  top band {top:.1%}"
        )
    print(f"captain's decision: p99 {quantiles(thinking, n=100)[98] * 1000:.1f} ms")


if __name__ == "__main__":
    typer.run(main)
