"""The small print under a post or a recap that says which moves a person did not make themselves."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from bot.model.log import StepSummary
from games.contract import Game
from games.formatting import listed
from games.language import tr, trc
from games.model import Seat
from games.table import Agent

_AGENTS: tuple[Agent, ...] = ("cover", "order", "plan")


def one_line(game: Game[Any], told: Sequence[StepSummary], names: list[str]) -> list[str]:
    """Return `all_lines` in at most one line. Where there are several, it says only whom they played for."""
    if len(lines := all_lines(game, told, names)) < 2:
        return lines
    seats = {by: sorted({step.seat for step in told if step.by == by}) for by in _AGENTS}
    said = [_in_brief(by, listed(names[s] for s in seats[by])) for by in seats if seats[by]]
    return ["-# " + " ".join(said)]


def all_lines(
    game: Game[Any], told: Sequence[StepSummary], names: list[str], reader: Seat | None = None
) -> list[str]:
    """Say what was played on a person's behalf, unless the step itself is a secret, as a sealed bid is."""
    past_tenses = game.past_tenses
    played: dict[tuple[Seat, Agent], dict[str, None]] = defaultdict(dict)
    for step in told:
        if step.by in _AGENTS:
            sealed = step.seat != reader and any(
                e.secret for e in game.event_codec.validate_json(step.events)
            )
            action = (
                trc("what was played for someone, in a list", "made a secret choice")
                if sealed
                else str(past_tenses.get(step.action, step.action))
            )
            played[step.seat, step.by][action] = None
    return [
        "-# " + _in_full(by, names[seat], ", ".join(list(actions)[:4]))
        for (seat, by), actions in list(played.items())[:8]
    ]


def _in_full(by: Agent, player: str, moves: str) -> str:
    return {
        # Translators: the captain is a computer player. {moves} is such as "rolled, passed".
        "cover": "🧑‍✈️ " + tr("The captain played for {player}: {moves}", player=player, moves=moves),
        "order": "📋 " + tr("By {player}'s standing order: {moves}", player=player, moves=moves),
        "plan": "🗒️ " + tr("By {player}'s plan: {moves}", player=player, moves=moves),
    }[by]


def _in_brief(by: Agent, players: str) -> str:
    return {
        "cover": "🧑‍✈️ " + tr("The captain played for {players}.", players=players),
        "order": "📋 " + tr("Standing orders played for {players}.", players=players),
        "plan": "🗒️ " + tr("Plans played for {players}.", players=players),
    }[by]
