"""A server's ratings: written as each game ends, rebuilt when one is voided, and read as leaderboards."""

import asyncio
from dataclasses import dataclass

from bot.model.actors import User
from bot.model.moderation import Intervention
from bot.model.paging import nearest_page
from bot.model.ratings import Champions, LeaderboardRow, RatedSession, Scope
from bot.model.session import Session
from bot.referee import channels
from bot.service.history import rating_model
from bot.service.history.rating_model import RatingCalculator
from bot.service.running.runner import Runner
from bot.service.scheduling.timers import Now
from bot.store.queries import moderation, profiles, ratings
from bot.store.sqlite.database import Connection, Database
from games.language import tr
from games.model import Refusal

CHAMPIONS_SHOWN = 8


@dataclass(frozen=True)
class Leaderboard:
    scope: Scope
    rows: list[LeaderboardRow]
    """One page, and the reader's own line if it is on another."""
    own: LeaderboardRow | None
    page: int
    pages: int
    champions: list[tuple[str, list[str]]]
    """Past seasons, the latest first, with the names at the top of each."""


class RatingService:
    def __init__(self, db: Database, runner: Runner, now: Now) -> None:
        self._db = db
        self._runner = runner
        self._now = now

    @property
    def season(self) -> str:
        return rating_model.season_of(self._now())

    async def seasons(self, server_id: int, game_id: str) -> list[str]:
        return await ratings.seasons(self._db.history_reader, server_id, game_id)

    async def champions(self, server_id: int, scope: Scope) -> Champions:
        return await ratings.champions(self._db.history_reader, server_id, scope)

    async def leaderboard(self, server_id: int, scope: Scope, page: int, discord_id: int) -> Leaderboard:
        db = self._db.history_reader
        paging = nearest_page(page, await ratings.size(db, server_id, scope))
        rows = await ratings.rows(db, server_id, scope, paging.rows)
        own = await ratings.row_of(db, server_id, scope, discord_id)
        if own and own not in rows:
            rows = sorted([*rows, own])
        seasons = await ratings.seasons(db, server_id, scope.game_id)
        champions = []
        for season in [season for season in seasons if season != self.season][:CHAMPIONS_SHOWN]:
            champions.append((season, (await self.champions(server_id, Scope(scope.game_id, season))).names))
        return Leaderboard(scope, rows, own, paging.page, paging.pages, champions)

    async def check_voidable(self, session: Session) -> None:
        if not session.format.rated:
            raise Refusal(
                tr("Game {number} is a solitaire deal, which has no rating to void.", number=session.id)
            )
        if session.progress.ranks is None:
            raise Refusal(tr("Game {number} has no result to void.", number=session.id))
        if await ratings.is_void(self._db.history_reader, session.id):
            raise Refusal(tr("Game {number} is already void.", number=session.id))

    async def void(self, session: Session, actor: User | None = None) -> None:
        """Strike a finished game from the record, and rate the server's other games afresh.

        The moderation log names the actor. A tournament gives none, since it writes its own entry.
        """
        await self.check_voidable(session)
        history = await ratings.rated_sessions(self._db.history_reader, session.server_id)
        while True:
            # A long history takes seconds to rate, so that is done before taking the one writer.
            rebuilt = await asyncio.to_thread(_rebuild, [c for c in history if c.session_id != session.id])
            async with self._db.transaction() as db:
                history, rated = await ratings.rated_sessions(db, session.server_id), history
                if history == rated:
                    await ratings.void(db, session.id)
                    await ratings.clear(db, session.server_id)
                    await ratings.save(db, session.server_id, rebuilt.ratings, rebuilt.changes)
                    await profiles.clear_rating_histories(db, session.server_id)
                    await profiles.extend_rating_histories(db, session.server_id, rebuilt.changes)
                    await profiles.recount_players(db, session.server_id, session.id)
                    if actor:
                        entry = Intervention(self._now(), "void", actor, session_id=session.id)
                        await moderation.record(db, session.server_id, entry)
                    break
        await self._runner.change(session.id, channels.announce_void)


def _rebuild(history: list[RatedSession]) -> RatingCalculator:
    calculator = RatingCalculator({})
    for session in history:
        calculator.rate(session)
    return calculator


async def rate_session(db: Connection, session: Session) -> None:
    """Rate a session that has ended, unless it does not count or a rebuild has rated it already."""
    if not session.format.rated or session.ended_at is None or await ratings.changes_in(db, session.id):
        return
    recent = await ratings.rated_sessions(
        db, session.server_id, session.ended_at - rating_model.REPEAT_WINDOW
    )
    index = next((n for n, other in enumerate(recent) if other.session_id == session.id), None)
    if index is None:
        return
    players = [placing.player_id for placing in recent[index].placings if placing.player_id]
    known = await ratings.of_players(db, session.server_id, rating_model.season_of(session.ended_at), players)
    calculator = RatingCalculator(dict(known), recent[:index])
    calculator.rate(recent[index])
    changed = {key: rating for key, rating in calculator.ratings.items() if rating != known.get(key)}
    await ratings.save(db, session.server_id, changed, calculator.changes)
    await profiles.extend_rating_histories(db, session.server_id, calculator.changes)
