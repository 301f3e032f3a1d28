"""Cards, plays and results in a message's words."""

from games.formatting import format_fraction, format_money, listed
from games.hubs import scoring
from games.hubs.actions import AddSpoke, ChooseHub, Play
from games.hubs.captain import expected_scores
from games.hubs.cards import CARDS, REGION_NAMES, Code, Region
from games.hubs.state import Deal
from games.language import tr, trn

_EMOJI: dict[Region, str] = {"East": "🏙️", "Central": "🌲", "West": "☀️", "International": "🌎"}
"""The nearest to the symbols on the cards."""


def emoji(code: Code) -> str:
    return _EMOJI[CARDS[code].region]


def card_line(code: Code) -> str:
    card = CARDS[code]
    return (
        f"{emoji(code)} **{code}** {card.name} · {REGION_NAMES[card.region]} · {format_money(card.revenue)}"
    )


def gates(code: Code) -> str:
    return trn("{count} gate", "{count} gates", CARDS[code].gates)


def gain(deal: Deal, play: Play) -> str:
    return scoring.signed(scoring.gain(deal, play))


def doing(*plays: Play) -> str:
    """Such as "adding BOS to JFK". Several plays are hubs that were chosen together."""
    play = plays[0]
    if isinstance(play, ChooseHub):
        # Translators: these three name a move inside a sentence, as in "The captain suggests …".
        return tr("choosing {hubs}", hubs=listed(hub.card for hub in plays))
    return (
        tr("adding {card} to {hub}", card=play.card, hub=play.hub)
        if isinstance(play, AddSpoke)
        else tr("discarding {card}", card=play.card)
    )


def hint(deal: Deal) -> tuple[Play, str]:
    """The captain's play, and how it compares with the next best use of the same card or choice of hub."""
    scores = expected_scores(deal)
    best, *others = sorted(scores, key=lambda play: -scores[play])
    if not deal.choosing_hubs:
        others = [play for play in others if play.card == best.card]
    play, score = doing(best), format_fraction(scores[best])
    if not deal.hubs:
        # Translators: {move} is a phrase such as "adding BOS to JFK".
        return best, "💡 " + tr(
            "The captain suggests **{move}**, and expects to finish on {score} with {card} as the other hub.",
            move=play,
            score=score,
            card=others[0].card,
        )
    return best, "💡 " + tr(
        "The captain suggests **{move}**, and expects to finish on {score}. Next best is "
        "{other_move}: {other_score}.",
        move=play,
        score=score,
        other_move=doing(others[0]),
        other_score=format_fraction(scores[others[0]]),
    )


def score_sheet(deal: Deal) -> list[str]:
    """The printed scoring line by line, its check that no card is missing, and the printed rank."""
    score, lines = scoring.final_score(deal), scoring.score_lines(deal)
    counts = [*(len(hub.pile) for hub in deal.hubs), len(deal.deck), len(deal.discards)]
    return [
        *(f"- {label}: **{scoring.signed(figure)}**" for label, figure in lines),
        "-# "
        # Translators: {piles} is a sum, such as "7 + 6 + 35 + 2", and {rank} a title for the score.
        + tr(
            "Card check: {piles} = {total}. On the printed scale, {score} is **{rank}**.",
            piles=" + ".join(map(str, counts)),
            total=sum(counts),
            score=score,
            rank=scoring.band(score).name,
        ),
    ]


def verdict(score: int, captain: int, best: int) -> str:
    """Judge a score against what its deal allowed."""
    if score >= scoring.WINNING_SCORE:
        return f"🏆 {scoring.band(score).verdict}"
    if score == best:
        return "🌟 " + tr("**Perfect.** These cards allowed no more.")
    if score >= captain:
        return "👏 " + tr("**Well flown:** the captain does no better.")
    if best >= scoring.WINNING_SCORE:
        return (
            tr("These cards allowed a win, which is {winning_score}.", winning_score=scoring.WINNING_SCORE)
            + f" {scoring.band(score).verdict}"
        )
    return tr("**Coach** shows where you lost points.")
