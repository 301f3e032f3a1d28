"""A game as one person may see it: all that the service hands to the cogs."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from bot.service.sitting import Sitting
from bot.store.records import Session
from games.chance import commitment
from games.contract import Game
from games.model import Decision, Event, Refusal, Seat


class Position(NamedTuple):
    view: Any
    decisions: list[Decision]
    acts: list[int]


@dataclass(frozen=True)
class Glance:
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


def glance_at(sitting: Sitting, discord_id: int | None) -> Glance:
    session, seed = sitting.session, sitting.vault.seed
    seat = session.seat_of(discord_id)
    found: Position | Refusal
    try:
        table = sitting.table
        found = Position(table.view(seat), [] if session.status == "over" else table.decisions, table.acts)
    except Refusal as refusal:
        found = refusal
    revealed = seed if session.status == "over" and session.mode == "table" else None
    posted = any(lane == session.id and post.kind != "status" for lane, post in sitting.posts)
    return Glance(session, sitting.game, seat, commitment(seed), revealed, sitting.own_events, posted, found)
