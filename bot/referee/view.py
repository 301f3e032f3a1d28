"""A game as one person may see it: all that the service hands to the cogs."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bot.model.session import Session
from bot.referee.change import Change
from games.chance import commitment
from games.contract import Game
from games.model import Decision, Event, Refusal, Seat


class Position(NamedTuple):
    state: Any
    decisions: list[Decision]
    acts: list[int]


@dataclass(frozen=True)
class SessionView:
    session: Session
    game: Game[Any]
    seat: Seat | None
    """The onlooker's seat, if they have one."""
    seed_hash: str
    seed: bytes | None = field(repr=False)
    """Known once a table's game is over. A deal's seed may be shared with others who have yet to play it."""
    events: list[Event]
    """What the onlooker's own action has just caused."""
    posted: bool
    """That action has a post on its way to the channel."""
    found: Position | Refusal

    @property
    def position(self) -> Position:
        if isinstance(self.found, Refusal):
            raise self.found
        return self.found


def view_of(change: Change, discord_id: int | None) -> SessionView:
    session, seed = change.session, change.secrets.seed
    seat = session.seat_of(discord_id)
    found: Position | Refusal
    try:
        table = change.table
        found = Position(table.view(seat), [] if session.status == "over" else table.decisions, table.acts)
    except Refusal as refusal:
        found = refusal
    revealed = seed if session.status == "over" and session.mode == "table" else None
    posted = any(queue == session.id and post.kind != "status" for queue, post in change.posts)
    return SessionView(
        session, change.game, seat, commitment(seed), revealed, change.own_events, posted, found
    )
