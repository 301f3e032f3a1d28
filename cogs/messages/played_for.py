"""The small print under a post or a recap that says which moves a person did not make themselves."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from bot.model.log import StepSummary
from games.contract import Game
from games.formatting import listed
from games.model import Seat
from games.table import Agent

_AGENTS: dict[Agent, str] = {
    "cover": "🧑‍✈️ The captain played for {name}: {what}",
    "order": "📋 By {name}'s standing order: {what}",
    "plan": "🗒️ By {name}'s plan: {what}",
}
_IN_BRIEF: dict[Agent, str] = {
    "cover": "🧑‍✈️ The captain played for {names}.",
    "order": "📋 Standing orders played for {names}.",
    "plan": "🗒️ Plans played for {names}.",
}


def mark(game: Game[Any], told: Sequence[StepSummary], names: list[str]) -> list[str]:
    """Return `marks` in at most one line. Where there are several, it says only whom they played for."""
    if len(lines := marks(game, told, names)) < 2:
        return lines
    seats = {by: sorted({step.seat for step in told if step.by == by}) for by in _IN_BRIEF}
    said = [_IN_BRIEF[by].format(names=listed(names[s] for s in seats[by])) for by in seats if seats[by]]
    return ["-# " + " ".join(said)]


def marks(
    game: Game[Any], told: Sequence[StepSummary], names: list[str], reader: Seat | None = None
) -> list[str]:
    """Says what was played on a person's behalf, unless the step itself is a secret, as a sealed bid is."""
    deeds = game.past_tenses
    played: dict[tuple[Seat, Agent], dict[str, None]] = defaultdict(dict)
    for step in told:
        if step.by in _AGENTS:
            sealed = step.seat != reader and any(
                e.secret for e in game.event_codec.validate_json(step.events)
            )
            deed = "made a secret choice" if sealed else str(deeds.get(step.action, step.action))
            played[step.seat, step.by][deed] = None
    return [
        "-# " + _AGENTS[by].format(name=names[seat], what=", ".join(list(actions)[:4]))
        for (seat, by), actions in list(played.items())[:8]
    ]
