"""Opens sessions: a lobby, or a session whose players and terms are already settled."""

from collections.abc import Callable, Sequence
from functools import partial

from bot.model.actors import Place, User
from bot.model.preferences import ServerSettings
from bot.model.rounds import RoundTerms
from bot.model.seats import SeatRecord
from bot.model.session import Config, Progress, Session
from bot.referee import consent, lobby, lobby_options, rounds, starting
from bot.referee.change import Change
from bot.referee.lobby_options import LobbyOptions
from bot.referee.view import SessionView
from bot.service.running.deadlines import DeadlineService
from bot.service.running.limits import Limits
from bot.service.running.runner import Hook, Runner
from bot.service.scheduling.timers import Now
from bot.store.queries import people, sessions
from bot.store.sqlite.database import Database
from games.autoplay import Pace
from games.language import tr
from games.model import Refusal
from games.registry import GAMES

TABLE_SEATS = 4
"""The size of a table that has no host."""


class Opening:
    def __init__(
        self, db: Database, runner: Runner, limits: Limits, deadlines: DeadlineService, now: Now
    ) -> None:
        self._db = db
        self._runner = runner
        self._limits = limits
        self._deadlines = deadlines
        self._now = now

    async def lobby(
        self,
        place: Place,
        game_id: str,
        host: User,
        chosen: LobbyOptions = LobbyOptions(),
        pilots: int = 0,
        *,
        sit: bool = True,
    ) -> SessionView:
        """Open a lobby with the server's defaults. The caller checks who need not `sit`, and posts it."""
        if not sit:
            self._limits.posts.spend(host.discord_id)

        def prepare(change: Change) -> None:
            if not sit:
                change.session.seats, change.present = [], None
                change.progress.organiser = change.session.mark(host.discord_id)
            lobby_options.configure(change, host, chosen)
            for _ in range(pilots):
                lobby.add_pilot(change, host)

        return await self._open_lobby(place, game_id, host, prepare)

    async def rematch(self, place: Place, host: User, last_id: int) -> SessionView:
        last = await self._runner.session(last_id)
        return await self._open_lobby(place, last.game_id, host, partial(lobby.repeat, host=host, last=last))

    async def table(self, place: Place, game_id: str, pace: Pace, user: User) -> SessionView:
        """Open a lobby that has no host, for a short game. The delivery worker posts its message."""
        session = await self._new_lobby(place, game_id, SeatRecord.of(user))
        config = session.config
        if pace != config.pace:
            config.pace, config.deadline = pace, None
        if "quick" in session.game.lengths:
            config.length = "quick"
        config.seats, config.flight_plans = min(TABLE_SEATS, session.capacity), True
        session.seats[0].matched = True

        def fill(change: Change) -> None:
            consent.accept(change, 0)
            change.draft.update_status()

        return await self._runner.create(session, fill, self._limits.open_game)

    async def without_host(
        self,
        place: Place,
        game_id: str,
        users: Sequence[User],
        config: Config,
        also: Hook | None = None,
        *,
        terms: RoundTerms | None = None,
        seed: bytes | None = None,
    ) -> int:
        """Start a session and return its id. The delivery worker announces it and opens its thread."""
        session = Session(
            server_id=place.server_id,
            game_id=game_id,
            home_id=place.channel_id,
            created_at=self._now(),
            config=config,
            progress=Progress(tournament=terms),
            seats=[SeatRecord.of(user) for user in users],
        )

        def start(change: Change) -> None:
            change.draft.update_status()
            lobby.deal(change)
            if terms:
                rounds.greet(change)

        await self._runner.create(session, start, also, seed)
        return session.id

    async def require_allowed(self, place: Place) -> ServerSettings:
        """Return the server's settings, or refuse if they allow no games in this channel."""
        settings = await people.server_settings(self._db.reader, place.server_id)
        if settings.channels and not {place.channel_id, place.parent_id} & set(settings.channels):
            raise Refusal(
                tr("Games cannot be opened in this channel. `/server` lists the ones where they can.")
            )
        return settings

    async def _open_lobby(
        self, place: Place, game_id: str, host: User, prepare: Callable[[Change], None]
    ) -> SessionView:
        def fill(change: Change) -> None:
            consent.accept(change, 0)
            prepare(change)
            # The caller posts the lobby, so one that opens full must not queue its own message later.
            starting.schedule(change)
            change.draft.posts.clear()

        return await self._runner.create(
            await self._new_lobby(place, game_id, SeatRecord.of(host, host=True)),
            fill,
            self._limits.open_game,
        )

    async def _new_lobby(self, place: Place, game_id: str, opener: SeatRecord) -> Session:
        """Return a lobby with the server's defaults. It takes the channel unless it gets a thread."""
        settings = await self.require_allowed(place)
        if in_the_way := await sessions.open_in_channel(self._db.reader, place.channel_id):
            await self._deadlines.replace_departed_host(in_the_way)
        config = Config(
            length=next(iter(GAMES[game_id].lengths)),
            pace=settings.pace,
            deadline=settings.deadline,
            thread=settings.threads,
            every_board=settings.every_board,
        )
        return Session(
            server_id=place.server_id,
            game_id=game_id,
            channel_id=None if place.threadable and config.thread else place.channel_id,
            home_id=place.channel_id,
            created_at=self._now(),
            config=config,
            seats=[opener],
            progress=Progress(threadable=place.threadable),
        )
