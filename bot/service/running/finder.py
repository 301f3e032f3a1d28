"""Finds the session that a command means, and lists open ones."""

from bot.model.actors import Place
from bot.model.session import Session
from bot.service.running.runner import Runner
from bot.store.queries import sessions
from bot.store.sqlite.database import Database
from games.model import Refusal


class Finder:
    def __init__(self, db: Database, runner: Runner) -> None:
        self._db = db
        self._runner = runner

    async def find(
        self, place: Place, discord_id: int, game_id: str | None = None, *, past: bool = False
    ) -> int:
        """Return the session here, else the user's only one in this channel's threads, else a `past` one."""
        db = self._db.reader
        if here := await sessions.open_in_channel(db, place.channel_id):
            return here
        nearby = [
            session
            for session in await sessions.open_for(db, discord_id)
            if session.home_id == place.channel_id and game_id in (None, session.game_id)
        ]
        if len(nearby) == 1:
            return nearby[0].id
        if nearby:
            raise Refusal("You have several games in this channel's threads. Use the command in one of them.")
        if past and (last := await sessions.last_in_channel(db, place.channel_id)):
            return last
        raise Refusal(
            "There is no game here. `/game new` opens one, and `/game list` shows where others are."
        )

    async def lobby_in(self, place: Place, game_id: str) -> int | None:
        here = await sessions.open_in_channel(self._db.reader, place.channel_id)
        session = await self._runner.session(here) if here else None
        return here if session and (session.status, session.game_id) == ("lobby", game_id) else None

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
