"""What has happened in a game since one player's last turn, as far as they may know."""

import zlib
from collections import Counter
from typing import Any, NamedTuple

from bot.model.log import StepSummary
from bot.referee.view import SessionView
from bot.store.queries import steps
from bot.store.sqlite.database import Database
from games.model import CashChanged, Event, Seat
from games.table import load_view, visible

_REST_OF_A_TURN = 50
"""Steps in which to look for the board that a player left."""


class Recap(NamedTuple):
    since: float
    turns: int
    events: list[Event]
    cash: dict[str, int]
    """The player's net gain or loss for each reason."""
    own: list[StepSummary]
    """The steps that were played in their seat."""
    then: Any | None
    """The public view as their last turn ended, or as the game began."""


class Recaps:
    def __init__(self, db: Database) -> None:
        self._db = db

    async def of(self, view: SessionView, seat: Seat) -> Recap:
        game, session = view.game, view.session
        last = max(1, session.seats[seat].last_step)
        start, *entries = await steps.read(self._db.reader, session.id, after=last - 1)
        happened = [event for entry in entries for event in game.event_codec.validate_json(entry.events)]
        events = visible(happened, seat)
        cash: Counter[str] = Counter()
        for event in events:
            if isinstance(event, CashChanged) and event.seat == seat:
                cash[event.reason] += event.amount
        own = [
            StepSummary(
                entry.number,
                seat,
                entry.agent,
                game.action_codec.validate_json(entry.action).type,
                entry.events,
            )
            for entry in entries
            if entry.seat == seat and entry.action
        ]
        boards = await steps.read(
            self._db.reader, session.id, after=last - 1, upto=last + _REST_OF_A_TURN, views=True
        )
        left = next((entry for entry in boards if entry.view), None)
        then = load_view(game, zlib.decompress(left.view)) if left and left.view else None
        turns = entries[-1].turn - (left or start).turn if entries else 0
        return Recap(start.at, turns, events, dict(cash), own, then)
