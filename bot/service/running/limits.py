"""How much one person, or one server, may ask of the bot. Play itself is never limited: it earns credit."""

import math
import time
from dataclasses import dataclass, field

from bot.referee.change import Change
from bot.store.queries import sessions
from bot.store.sqlite.database import Connection
from games.formatting import format_duration
from games.model import Refusal

HOSTED_GAMES = 25
"""Open games that one person may host in one server."""
SERVER_GAMES = 1000
"""Open games in one server, which is as many active threads as Discord allows it."""
_FORGET_ABOVE = 10_000

Stage = tuple[set[int], list[int | None]]


@dataclass
class Allowance:
    """A store of `most` uses for each key, which refills at `per_second`."""

    most: int
    per_second: float
    per_move: int
    refusal: str
    _spent: dict[int, tuple[float, float]] = field(default_factory=dict)

    def spend(self, key: int) -> None:
        used = self._used(key) + 1
        if used > self.most:
            wait = format_duration(math.ceil((used - self.most) / self.per_second))
            raise Refusal(f"{self.refusal} Nothing has changed. Try again in {wait}.")
        self._spent[key] = (used, time.monotonic())
        if len(self._spent) > _FORGET_ABOVE:
            del self._spent[next(iter(self._spent))]

    def earn(self, key: int) -> None:
        if (used := self._used(key) - self.per_move) > 0:
            self._spent[key] = (used, time.monotonic())
        else:
            self._spent.pop(key, None)

    def _used(self, key: int) -> float:
        used, since = self._spent.get(key, (0, 0))
        return max(0, used - max(0, time.monotonic() - since) * self.per_second)


class Limits:
    def __init__(self) -> None:
        self.user = Allowance(300, 1, 20, "You are using commands faster than I allow one person.")
        self.server = Allowance(
            3000, 100, 20, "This server is using commands faster than I allow one server."
        )
        self.noise = Allowance(30, 0.1, 3, "You have made me post a lot with no move in between.")

    def admit(self, discord_id: int, server_id: int | None) -> None:
        """For each command, press and pop-up. One person's refused ones cost their server nothing."""
        self.user.spend(discord_id)
        if server_id is not None:
            self.server.spend(server_id)

    def judge(self, change: Change, discord_id: int, before: Stage) -> None:
        """For a person's change, before it is stored. Leaving a game is never refused."""
        session = change.session
        if stage(change) != before or (change.entries and session.mode != "table"):
            self.user.earn(discord_id)
            self.noise.earn(discord_id)
            self.server.earn(session.server_id)
        elif any(post.kind != "status" or session.message_id is None for _, post in change.posts):
            self.noise.spend(discord_id)

    async def open_game(self, db: Connection, change: Change) -> None:
        """Inside the transaction that stores a new lobby, so that two at once cannot both slip in."""
        session, host = change.session, change.session.seats[0]
        in_server, hosted = await sessions.count_open(db, session.server_id, host.player_id)
        if hosted > HOSTED_GAMES:
            raise Refusal(
                f"You already host {HOSTED_GAMES} open games here, the most that one person may."
                " `/game list` shows them, and `/game end` closes one."
            )
        if in_server > SERVER_GAMES:
            raise Refusal(
                f"This server already has {SERVER_GAMES:,} open games, the most that one may."
                " Try again when one has finished."
            )
        self.noise.spend(host.discord_id or 0)


def stage(change: Change) -> Stage:
    """The decisions that a table is waiting on, and who is playing. When this changes, play has moved on."""
    session = change.session
    people = [seat.discord_id for seat in session.seats if seat.playing and session.status != "lobby"]
    return {wait.decision.id for wait in change.progress.clocks if wait.decision.blocks}, people
