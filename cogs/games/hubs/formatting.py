"""Cards, plays and results in a message's words."""

from games.formatting import listed
from games.hubs import scoring
from games.hubs.actions import AddSpoke, ChooseHub, Play
from games.hubs.captain import expected_scores
from games.hubs.cards import CARDS, Code, Region
from games.hubs.state import Deal

_EMOJI: dict[Region, str] = {"East": "🏙️", "Central": "🌲", "West": "☀️", "International": "🌎"}
"""The nearest to the symbols on the cards."""


def emoji(code: Code) -> str:
    return _EMOJI[CARDS[code].region]


def card_line(code: Code) -> str:
    card = CARDS[code]
    return f"{emoji(code)} **{code}** {card.name} · {card.region} · ${card.revenue}"


def gain(deal: Deal, play: Play) -> str:
    return scoring.signed(scoring.gain(deal, play))


def doing(*plays: Play) -> str:
    """Such as "adding BOS to JFK". Several plays are hubs that were chosen together."""
    play = plays[0]
    if isinstance(play, ChooseHub):
        return f"choosing {listed(hub.card for hub in plays)}"
    return f"adding {play.card} to {play.hub}" if isinstance(play, AddSpoke) else f"discarding {play.card}"


def hint(deal: Deal) -> tuple[Play, str]:
    """The captain's play, and how it compares with the next best use of the same card or choice of hub."""
    scores = expected_scores(deal)
    best, *others = sorted(scores, key=lambda play: -scores[play])
    if not deal.choosing_hubs:
        others = [play for play in others if play.card == best.card]
    advice = f"💡 The captain suggests **{doing(best)}**, and expects to finish on {scores[best]:.1f}"
    if not deal.hubs:
        return best, f"{advice} with {others[0].card} as the other hub."
    return best, f"{advice}. Next best is {doing(others[0])}: {scores[others[0]]:.1f}."


def score_sheet(deal: Deal) -> list[str]:
    """The printed scoring line by line, its check that no card is missing, and the printed rank."""
    score, lines = scoring.final_score(deal), scoring.score_lines(deal)
    counts = [*(len(hub.pile) for hub in deal.hubs), len(deal.deck), len(deal.discards)]
    return [
        *(f"- {label}: **{scoring.signed(figure)}**" for label, figure in lines),
        f"-# Card check: {' + '.join(map(str, counts))} = {sum(counts)}."
        f" On the printed scale, {score} is **{scoring.band(score).name}**.",
    ]


def verdict(score: int, captain: int, best: int) -> str:
    """Judge a score against what its deal allowed."""
    if score >= scoring.WINNING_SCORE:
        return f"🏆 {scoring.band(score).verdict}"
    if score == best:
        return "🌟 **Perfect.** These cards allowed no more."
    if score >= captain:
        return f"👏 **Well flown:** {score} of a possible {best}."
    if best >= scoring.WINNING_SCORE:
        return f"These cards allowed a win, which is {scoring.WINNING_SCORE}. {scoring.band(score).verdict}"
    return f"You made {score} of a possible {best}. **Coach** shows where the rest went."
