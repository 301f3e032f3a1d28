"""Finds the session that a command means, and lists open ones."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Literal

from bot.model.actors import Place
from bot.model.session import Session
from bot.referee import consent
from bot.referee.view import SessionView
from bot.service.running.runner import Runner
from bot.store.queries import sessions
from bot.store.sqlite.database import Database
from games.language import tr
from games.model import Refusal

LobbyWanted = Literal["own", "to join"]


class Finder:
    def __init__(self, db: Database, runner: Runner) -> None:
        self._db = db
        self._runner = runner

    async def find(
        self,
        place: Place,
        discord_id: int,
        game_id: str | None = None,
        *,
        past: bool = False,
        lobby: LobbyWanted | None = None,
    ) -> list[int]:
        """Return the sessions that a command could mean, of which there is at least one.

        It is the `lobby` if one is wanted, else the session played here, else the user's own that were opened
        here, else any lobby here, else a `past` one.
        """
        db = self._db.reader
        here = await sessions.open_in_channel(db, place.channel_id)
        if here and not lobby:
            return [here]
        lobbies = await self._lobbies(place, game_id)
        own = [s for s in lobbies if s.seat_of(discord_id) is not None]
        others = [s for s in lobbies if s.seat_of(discord_id) is None]
        candidates = own
        if lobby == "to join":
            asked = [s for s in own if s.seat_of(discord_id) in consent.unconfirmed(s)]
            candidates = asked + others
        if lobby and lobbies:
            return [session.id for session in candidates or lobbies]
        if here:
            return [here]
        if past and own:
            # The command shows what is in this channel, and a lobby is.
            return [session.id for session in own]
        nearby = [
            session
            for session in await sessions.open_for(db, discord_id)
            if session.home_id == place.channel_id and game_id in (None, session.game_id)
        ]
        if nearby or (lobbies and not past):
            return [session.id for session in nearby or lobbies]
        if past and (last := await sessions.last_in_channel(db, place.channel_id)):
            return [last]
        raise Refusal(
            tr(
                "There is no game here. `/play` finds you a table, `/game new` opens your own,"
                " and `/game list` shows where others are."
            )
        )

    async def rematch_in(self, place: Place, last: Session) -> int | None:
        """Return a later lobby of a session's game here, in which one of its players has invited another."""
        players = {seat.discord_id for seat in last.seats if seat.discord_id}
        for session in await self._lobbies(place, last.game_id):
            seated = {seat.discord_id for seat in session.seats}
            if (
                players & seated
                and players & set(session.invited)
                and session.created_at >= (last.ended_at or 0)
            ):
                return session.id
        return None

    async def _lobbies(self, place: Place, game_id: str | None) -> list[Session]:
        found = await sessions.lobbies_in_server(self._db.reader, place.server_id)
        return [s for s in found if s.home_id == place.channel_id and game_id in (None, s.game_id)]

    async def in_server(self, server_id: int) -> list[Session]:
        found = await sessions.open_in_server(self._db.reader, server_id)
        return [session.seen_by(None) for session in found]

    async def of_user(self, discord_id: int, *, lobbies: bool = False) -> list[Session]:
        """Return the sessions that a user is still playing, with their clocks up to date."""
        return [
            self._runner.caught_up(session).seen_by(discord_id)
            for session in await sessions.open_for(self._db.reader, discord_id)
            if (lobbies or session.status != "lobby")
            and session.seats[session.seat_of(discord_id) or 0].playing
        ]

    async def off_turn(self, own: Sequence[Session], discord_id: int) -> list[SessionView]:
        """Return a user's view of each of their sessions that is waiting for others, over days."""
        views = []
        for session in own:
            slow = session.status == "playing" and session.config.pace == "async"
            if slow and session.format.takes_orders and not session.clocks_on(session.seat_of(discord_id)):
                with suppress(Refusal):
                    views.append(await self._runner.view(session.id, discord_id))
        return views
