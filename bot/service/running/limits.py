"""How much one user, or one server, may ask of the bot. Play itself is never limited: it earns credit."""

import math
import time

from cachetools import LRUCache

from bot.model.posts import EDITS
from bot.referee.change import Change
from bot.store.queries import sessions
from bot.store.sqlite.database import Connection
from games.formatting import format_duration, format_number
from games.language import lazy, tr
from games.model import Refusal

HOSTED_GAMES = 25
"""Open games that one person may host in one server."""
CHANNEL_LOBBIES = 10
"""Lobbies that may wait in one channel."""
SERVER_GAMES = 1000
"""Open games in one server, which is as many active threads as Discord allows it."""

PlayMarker = tuple[set[int], list[int | None]]


class RateLimit:
    """A store of `most` uses for each key, which refills at `per_second`."""

    def __init__(self, most: int, per_second: float, per_move: int, refusal: str) -> None:
        self.most = most
        self.per_second = per_second
        self.per_move = per_move
        self.refusal = refusal
        self._spent: LRUCache[int, tuple[float, float]] = LRUCache(10_000)

    def spend(self, key: int) -> None:
        used = self._used(key) + 1
        if used > self.most:
            wait = format_duration(math.ceil((used - self.most) / self.per_second))
            raise Refusal(
                f"{self.refusal} " + tr("Nothing has changed. Try again in {duration}.", duration=wait)
            )
        self._spent[key] = (used, time.monotonic())

    def earn(self, key: int) -> None:
        self._spent[key] = (max(0, self._used(key) - self.per_move), time.monotonic())

    def _used(self, key: int) -> float:
        used, since = self._spent.get(key, (0, 0))
        return max(0, used - max(0, time.monotonic() - since) * self.per_second)


class Limits:
    def __init__(self) -> None:
        self.user = RateLimit(300, 1, 20, lazy("You are using commands faster than I allow one person."))
        self.server = RateLimit(
            3000, 100, 20, lazy("This server is using commands faster than I allow one server.")
        )
        self.posts = RateLimit(30, 0.1, 3, lazy("You have made me post a lot with no move in between."))

    def admit(self, discord_id: int, server_id: int | None) -> None:
        """Count one command, press or pop-up. A user's refused ones cost their server nothing."""
        self.user.spend(discord_id)
        if server_id is not None:
            self.server.spend(server_id)

    def count_change(self, change: Change, discord_id: int, before: PlayMarker) -> None:
        """Credit or charge a user for a change, before it is stored. Leaving a game is never refused."""
        session = change.session
        if any(seat.discord_id == discord_id and seat.resigns_at for seat in session.seats):
            return
        if play_marker(change) != before or (change.log.entries and not session.format.has_channel):
            self.user.earn(discord_id)
            self.posts.earn(discord_id)
            self.server.earn(session.server_id)
        elif any(post.kind not in EDITS or session.message_id is None for post in change.draft.posts):
            self.posts.spend(discord_id)

    async def open_game(self, db: Connection, change: Change) -> None:
        """Refuse one lobby too many. It runs in the lobby's transaction, so two cannot both slip in."""
        session = change.session
        host = next((seat for seat in session.seats if seat.playing), None)
        in_server, hosted = await sessions.count_open(db, session.server_id, host.player_id if host else None)
        if hosted > HOSTED_GAMES:
            raise Refusal(
                tr(
                    "You already host {most} open games here, the most that one person may. `/game "
                    "list` shows them, and `/game end` closes one.",
                    most=HOSTED_GAMES,
                )
            )
        if in_server > SERVER_GAMES:
            raise Refusal(
                tr(
                    "This server already has {most} open games, the most that one may. Try again when "
                    "one has finished.",
                    most=format_number(SERVER_GAMES),
                )
            )
        if await sessions.count_lobbies(db, session.server_id, session.home_id) > CHANNEL_LOBBIES:
            raise Refusal(
                tr(
                    "This channel already has {most} lobbies, the most that one may. `/game join` takes"
                    " a seat in one of them.",
                    most=CHANNEL_LOBBIES,
                )
            )
        if host and host.discord_id:
            self.posts.spend(host.discord_id)


def play_marker(change: Change) -> PlayMarker:
    """Return the blocking decisions and who is playing. When these change, play has moved on."""
    session = change.session
    users = [seat.discord_id for seat in session.seats if seat.playing and session.status != "lobby"]
    return {clock.decision.id for clock in change.progress.clocks if clock.decision.blocks}, users
