"""What a post says of the play since the last one: what mattered, the rest in one line, and who leads."""

from collections.abc import Sequence
from typing import Any

from bot.model.log import StepSummary
from bot.model.session import Session
from cogs.messages.presenter import PRESENTERS
from cogs.ui import text
from games.contract import Game
from games.language import tr, trn
from games.model import Event, Names, sole_leader

IN_FULL = 360
"""The most characters that are told whole: about eight lines on a phone, once wrapped."""
MOST_HIGHLIGHTS = 3
NAMED = 4
"""The most seats that one line names. In the standings, the rest go by their colours."""


def story(
    game: Game[Any], events: Sequence[Event], state: Any, names: Names, turns: int, room: int
) -> list[str]:
    """Tell the events in at most `room` lines: whole if they are few, and else by their highlights."""
    whole = game.narrate(events, state, names)
    if len(whole) <= room and (turns <= 1 or sum(map(len, whole)) <= IN_FULL):
        return whole
    found = game.highlights(events, state, names)
    folded = _folded(game, events, state, names, turns) if room > 1 or not found else []
    weightiest = sorted(range(len(found)), key=lambda at: (found[at].weight, at), reverse=True)
    kept = sorted(weightiest[: min(room - len(folded), MOST_HIGHLIGHTS)])
    return [*(found[at].text for at in kept), *folded] or whole[-room:]


def standings(session: Session, state: Any, steps: Sequence[StepSummary]) -> str:
    """Return everyone's score in one line, the leader first. It says so if the lead changed in `steps`."""
    found, presenter, names = session.game.standings(state), PRESENTERS[session.game_id], text.names(session)
    # Whoever left ranks last at the end, even with the best score.
    final = session.progress.ranks if state.over else None
    ranks = final or [standing.rank for standing in found]
    order = sorted(range(len(found)), key=ranks.__getitem__)
    entries = []
    for place, seat in enumerate(order):
        badge, score = text.badge(session, seat), presenter.score(state, seat, found[seat])
        entries.append(f"{badge} {names[seat]} {score}" if place < NAMED else f"{badge} {score}")
    scores = " · ".join(entries)
    leader = sole_leader([standing.score for standing in found])
    if leader != order[0]:
        return scores
    if any(step.turns for step in steps) and steps[0].leader not in (None, leader):
        return "👑 " + tr("New leader:") + f" {scores}"
    return f"👑 {scores}"


def _folded(game: Game[Any], events: Sequence[Event], state: Any, names: Names, turns: int) -> list[str]:
    """Return the line that sums up a run of turns, if it has anything to say."""
    fared = game.net_changes(events, state)
    if turns and 0 < len(fared) <= NAMED:
        changes = " · ".join(f"{names[seat]} {change}" for seat, change in fared.items())
        return [
            "⏩ " + trn("In {count} turn: {changes}", "In {count} turns: {changes}", turns, changes=changes)
        ]
    return ["⏩ " + trn("{count} turn played.", "{count} turns played.", turns)] if turns else []
