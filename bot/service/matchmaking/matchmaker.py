"""Seats a user at the best open table, or opens one."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from typing import Literal, NamedTuple
from weakref import WeakValueDictionary

from bot.model.actors import Place, User
from bot.model.preferences import ServerSettings
from bot.model.ratings import ALL_TIME
from bot.model.session import DEFAULT_DEADLINES, Session
from bot.referee import vacancies
from bot.referee.view import SessionView
from bot.service.matchmaking import ranking
from bot.service.running.opening import Opening
from bot.service.running.sessions import SessionService
from bot.service.scheduling.timers import Now
from bot.store.queries import avoids, people, ratings, sessions
from bot.store.sqlite.database import Database
from games.autoplay import Pace
from games.language import tr
from games.model import Refusal
from games.registry import GAMES

MOST_GAMES = 25
"""Open games in one server beyond which a user is matched no more."""


class Seating(NamedTuple):
    view: SessionView
    how: Literal["joined", "opened", "waiting"]
    """`waiting` if they had a seat at such a table already."""


class Matchmaker:
    def __init__(self, db: Database, opening: Opening, session_service: SessionService, now: Now) -> None:
        self._db = db
        self._opening = opening
        self._sessions = session_service
        self._now = now
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
        """By server, so that two who ask at once share a table."""

    async def play(
        self,
        place: Place,
        user: User,
        game_id: str | None,
        pace: Pace | None,
        may_see: Callable[[int | None], bool],
    ) -> Seating:
        """Seat a user in a channel that they `may_see`, or open a table at `place`.

        With no game any will do. With no pace it is the server's, so that nobody is in a live game by chance.
        """
        async with self._locks.setdefault(place.server_id, asyncio.Lock()):
            db = self._db.reader
            settings = await people.server_settings(db, place.server_id)
            pace = pace or settings.pace
            own = [s for s in await sessions.open_for(db, user.discord_id) if s.server_id == place.server_id]
            for session in own:
                if _is_wanted(session, game_id, pace) and _is_matched(session, user):
                    return Seating(await self._sessions.view(session.id, user.discord_id), "waiting")
            if sum(s.format.has_channel and s.is_playing(user.discord_id) for s in own) >= MOST_GAMES:
                raise Refusal(
                    tr("You are in {most} games here, the most that I match anyone for.", most=MOST_GAMES)
                )
            tables = [
                session
                for session in await sessions.lobbies_in_server(db, place.server_id)
                if _is_wanted(session, game_id, pace)
                and _is_ordinary(session, settings)
                and may_see(session.home_id)
            ]
            for session in await self._best_first(place.server_id, tables, user):
                with suppress(Refusal):
                    return Seating(await self._sessions.join(session.id, user, matched=True), "joined")
            game_id = game_id or await sessions.last_game(db, place.server_id, user.discord_id)
            return Seating(
                await self._opening.table(place, game_id or next(iter(GAMES)), pace, user), "opened"
            )

    async def _best_first(self, server_id: int, tables: list[Session], user: User) -> list[Session]:
        db, discord_id = self._db.reader, user.discord_id
        apart = {discord_id, *await avoids.of_user(db, discord_id), *await avoids.avoiding(db, discord_id)}
        tables = [table for table in tables if not any(seat.discord_id in apart for seat in table.seats)]
        player_id = await people.find_player(db, discord_id)
        players = {player_id, *(seat.player_id for table in tables for seat in table.seats)}
        found = await ratings.of_players(db, server_id, ALL_TIME, filter(None, players))
        points: ranking.Points = {
            (scope.game_id, id_): rating.points for (scope, id_), rating in found.items()
        }
        return ranking.best_first(
            tables, player_id, await people.preferences(db, discord_id), points, self._now()
        )


def _is_wanted(session: Session, game_id: str | None, pace: Pace) -> bool:
    return session.status == "lobby" and game_id in (None, session.game_id) and session.config.pace == pace


def _is_matched(session: Session, user: User) -> bool:
    return any(seat.matched and seat.discord_id == user.discord_id for seat in session.seats)


def _is_ordinary(session: Session, settings: ServerSettings) -> bool:
    """Return whether a lobby has room, on terms that a user could expect without having read them."""
    config = session.config
    usual = (settings.deadline if config.pace == settings.pace else None) or DEFAULT_DEADLINES[config.pace]
    return bool(vacancies.open_seats(session)) and not config.house_rules and config.allowance >= usual
