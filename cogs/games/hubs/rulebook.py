"""The pages of `/rules`."""

from itertools import pairwise

from games.hubs.cards import DECK_SIZE, MOST_GATES
from games.hubs.scoring import BANDS, DISCARD_COST, WINNING_SCORE
from games.hubs.state import OPENING_HAND
from games.language import lazy, tr

CREDIT = lazy(
    "Hubs and Spokes was published by the Wayne County Airport Authority, which runs "
    "Detroit Metro and Willow Run airports. The rules are theirs. The fifty cards are our "
    "reconstruction, fitted to their example."
)

IN_BRIEF = lazy(
    """\
Build an airline from a deck of {deck_size} airports. **{winning_score} points wins**, though most deals \
allow less.
1. You are dealt {opening_hand} cards. **Choose two as hubs.** A hub has up to {most_gates} gates, and each \
takes one more card.
2. Every other card, one at a time, either **becomes a spoke** at a hub or is **discarded**. Neither can be \
undone.
3. The deal ends when every gate is taken.

A card scores its revenue, **doubled at a hub of its own region**: 🏙️ East, 🌲 Central, ☀️ West or \
🌎 International. A discard costs {discard_cost} points, so throw away only what is worth replacing.""",
    deck_size=DECK_SIZE,
    winning_score=WINNING_SCORE,
    opening_hand=OPENING_HAND,
    most_gates=MOST_GATES,
    discard_cost=DISCARD_COST,
)

_SCORING = lazy(
    """\
- Each hub scores twice its own revenue.
- A spoke from the hub's region scores twice its revenue, and any other scores its revenue once.
- Each card left in the deck adds 1 point.
- Each discard takes 1 point off. It also draws one more card from the deck, so it costs \
**{discard_cost} in all**.

The score shown while you play already counts the cards that you need not draw, so each button changes it by \
just what it says. If the deck runs out, the deal ends with its gates still open.""",
    discard_cost=DISCARD_COST,
)

_WAYS = lazy("""\
- `/hubs play` is **practice**, as often as you like. It waits for as long as you need. **Hint** shows the \
captain's move, but a hinted deal sets no record.
- `/hubs daily` is the **same deal for the whole server**, with one try each. It closes at midnight in the \
server's time zone; a try that is unfinished or given up has no score. Score on days in a row to build a \
streak. `/hubs table` shows the day's scores.
- `/game new game:hubs` is a **match** for 2 to 8: one deal, one deadline, and the scores revealed together.

Afterwards the **coach** shows what the captain scores on your deal, the best possible with hindsight, and \
your costliest decisions. If you dismiss your cards, the same command brings them back.""")


def _verdicts() -> str:
    spans = [tr("{least} or more", least=BANDS[0].least)]
    for above, band in pairwise(BANDS):
        most = (above.least or 0) - 1
        spans.append(
            tr("{most} or less", most=most)
            if band.least is None
            else tr("{least} to {most}", least=band.least, most=most)
        )
    return "\n".join(f"- {span}: **{b.name}.** {b.verdict}" for span, b in zip(spans, BANDS, strict=True))


def pages() -> dict[str, str]:
    return {
        tr("How to play"): str(IN_BRIEF),
        tr("Scoring"): f"{_SCORING}\n\n{_verdicts()}",
        tr("Three ways to play"): str(_WAYS),
    }
