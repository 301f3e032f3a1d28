"""A session as one user may see it: all that the service hands to the cogs."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bot.model.posts import EDITS
from bot.model.session import Session
from bot.referee.change import Change
from games.chance import commitment
from games.contract import Game
from games.model import Decision, Event, Refusal, Seat


class Position(NamedTuple):
    state: Any
    """With what the viewer may not see blanked."""
    decisions: list[Decision]
    acts: list[int]


@dataclass(frozen=True, kw_only=True)
class SessionView:
    session: Session
    seat: Seat | None
    """The viewer's seat, if they have one."""
    now: float
    seed_hash: str
    seed: bytes | None = field(repr=False)
    """Known once the session is over, in a format that reveals it."""
    halted: list[Seat]
    """The seats whose plans have stopped. Why is their own business."""
    events: list[Event]
    """What the viewer's own action has just caused."""
    posted: bool
    """That action has a post on its way to the channel."""
    found: Position | Refusal

    @property
    def game(self) -> Game[Any]:
        return self.session.game

    @property
    def position(self) -> Position:
        if isinstance(self.found, Refusal):
            raise self.found
        return self.found


def view_of(change: Change, discord_id: int | None) -> SessionView:
    session, seed = change.session, change.secrets.seed
    seat, over = session.seat_of(discord_id), session.status == "over"
    found: Position | Refusal
    try:
        table = change.table
        found = Position(table.view(seat), [] if over else table.decisions, table.acts)
    except Refusal as refusal:
        found = refusal
    return SessionView(
        session=session.seen_by(discord_id),
        seat=seat,
        now=change.now,
        seed_hash=commitment(seed),
        seed=seed if over and session.format.reveals_seed else None,
        halted=[number for number, record in enumerate(session.seats) if record.orders.get("halted")],
        events=change.log.own_events,
        posted=session.progress.board_held or any(post.kind not in EDITS for post in change.draft.posts),
        found=found,
    )
