"""Opens games, and finds the one that a command means."""

from collections.abc import Callable
from typing import NamedTuple

from bot.model.session import Config, ServerSettings, Session, User
from bot.referee import lobby
from bot.referee.change import Change
from bot.referee.view import SessionView
from bot.service.running.limits import Limits
from bot.service.running.runner import Runner
from bot.service.scheduling.timers import Now
from bot.store.queries import people, sessions, steps
from bot.store.sqlite.database import Database
from games.chance import new_seed
from games.model import Event, Refusal
from games.registry import GAMES
from games.table import visible


class Place(NamedTuple):
    server_id: int
    channel_id: int
    parent_id: int | None = None
    """The channel that a thread or a forum post is in."""


class Finder:
    def __init__(self, db: Database, runner: Runner, limits: Limits, now: Now) -> None:
        self.new_seed: Callable[[], bytes] = new_seed
        self._db = db
        self._desk = runner
        self._limits = limits
        self._now = now

    async def open_lobby(
        self, place: Place, kind: str, host: User, prepare: Callable[[Change], object]
    ) -> SessionView:
        """A lobby with the server's defaults and its host seated. The caller posts its message."""
        settings = await self.require_allowed(place)
        config = Config(
            length=next(iter(GAMES[kind].lengths)),
            pace=settings.pace,
            deadline=settings.deadline,
            thread=settings.threads,
            every_board=settings.every_board,
        )
        session = Session(
            server_id=place.server_id,
            game_id=kind,
            channel_id=place.channel_id,
            home_id=place.channel_id,
            created_at=self._now(),
            config=config,
        )

        def fill(change: Change) -> None:
            lobby.join(change, host)
            prepare(change)
            change.posts.clear()

        return await self._desk.create(session, self.new_seed(), fill, self._limits.open_game)

    async def require_allowed(self, place: Place) -> ServerSettings:
        """The server's settings, if they let a game be played here."""
        settings = await people.server_settings(self._db.reader, place.server_id)
        if settings.channels and not {place.channel_id, place.parent_id} & set(settings.channels):
            raise Refusal("Games cannot be opened in this channel. `/server` lists the ones where they can.")
        return settings

    async def find(
        self, place: Place, discord_id: int, kind: str | None = None, *, past: bool = False
    ) -> int:
        """The game here; else the person's one game in this channel's threads; else the `past` one."""
        db = self._db.reader
        if here := await sessions.open_in_channel(db, place.channel_id):
            return here
        nearby = [
            session
            for session in await sessions.open_for(db, discord_id)
            if session.home_id == place.channel_id and kind in (None, session.game_id)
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

    async def lobby_in(self, place: Place, kind: str) -> int | None:
        """The lobby for this kind of game that is open here."""
        here = await sessions.open_in_channel(self._db.reader, place.channel_id)
        session = await self._desk.session(here) if here else None
        return here if session and (session.status, session.game_id) == ("lobby", kind) else None

    async def in_server(self, server_id: int) -> list[Session]:
        return await sessions.open_in_server(self._db.reader, server_id)

    async def of_user(self, discord_id: int) -> list[Session]:
        """The started games and deals that a person is still playing, with their clocks up to date."""
        found = await sessions.open_for(self._db.reader, discord_id)
        return [
            self._desk.caught_up(session)
            for session in found
            if session.status != "lobby" and session.seats[session.seat_of(discord_id) or 0].playing
        ]

    async def log(self, glance: SessionView, *, after: int, upto: int) -> list[list[Event]]:
        """What the onlooker may be told of each step in a stretch of the log."""
        entries = await steps.read(self._db.reader, glance.session.id, after=after, upto=upto)
        found = [glance.game.event_codec.validate_json(entry.events) for entry in entries]
        return found if glance.seed else [visible(events, glance.seat) for events in found]
