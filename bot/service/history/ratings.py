"""A server's ratings: written as each game ends, rebuilt when one is voided, and read as leaderboards."""

import asyncio
from dataclasses import dataclass
from math import ceil

from bot.model.session import Session
from bot.referee.change import Change
from bot.service.history import rating_model
from bot.service.history.rating_model import RatingCalculator
from bot.service.running.runner import Runner
from bot.service.scheduling.timers import Now
from bot.store.queries import ratings
from bot.store.queries.ratings import Board, RatedSession, Row
from bot.store.sqlite.database import Connection, Database
from games.model import Refusal

PAGE = 10
CHAMPIONS_SHOWN = 8


@dataclass(frozen=True)
class Leaderboard:
    board: Board
    rows: list[Row]
    """One page, and the reader's own line if it is on another."""
    own: Row | None
    page: int
    pages: int
    champions: list[tuple[str, list[str]]]
    """Past seasons, the latest first, with the names at the top of each."""


class RatingService:
    def __init__(self, db: Database, runner: Runner, now: Now) -> None:
        self._db = db
        self._now = now
        runner.on_results.append(_rate)

    @property
    def season(self) -> str:
        return rating_model.season_of(self._now())

    async def seasons(self, server_id: int, kind: str) -> list[str]:
        return await ratings.seasons(self._db.history_reader, server_id, kind)

    async def leaderboard(self, server_id: int, board: Board, page: int, discord_id: int) -> Leaderboard:
        db = self._db.history_reader
        pages = max(1, ceil(await ratings.size(db, server_id, board) / PAGE))
        page = min(max(page, 0), pages - 1)
        rows = await ratings.rows(db, server_id, board, range(page * PAGE, (page + 1) * PAGE))
        own = await ratings.row_of(db, server_id, board, discord_id)
        if own and own not in rows:
            rows = sorted([*rows, own])
        seasons = await ratings.seasons(db, server_id, board.kind)
        champions = []
        for season in [season for season in seasons if season != self.season][:CHAMPIONS_SHOWN]:
            top = await ratings.rows(db, server_id, Board(board.kind, season), range(3))
            champions.append((season, [row.name for row in top if row.rank == 1]))
        return Leaderboard(board, rows, own, page, pages, champions)

    async def check_voidable(self, session: Session) -> None:
        if session.mode != "table":
            raise Refusal(f"Game {session.id} is a solitaire deal, which has no rating to void.")
        if session.progress.ranks is None:
            raise Refusal(f"Game {session.id} has no result to void.")
        if await ratings.is_void(self._db.history_reader, session.id):
            raise Refusal(f"Game {session.id} is already void.")

    async def void(self, session: Session) -> None:
        """Strike a finished game from the record, and rate the server's other games afresh."""
        await self.check_voidable(session)
        history = await ratings.contests(self._db.history_reader, session.server_id)
        while True:
            # A long history takes seconds to rate, so that is done before taking the one writer.
            rebuilt = await asyncio.to_thread(_rebuild, [c for c in history if c.session_id != session.id])
            async with self._db.transaction() as db:
                history, rated = await ratings.contests(db, session.server_id), history
                if history == rated:
                    await ratings.void(db, session.id)
                    await ratings.clear(db, session.server_id)
                    await ratings.save(db, session.server_id, rebuilt.ratings, rebuilt.changes)
                    return


def _rebuild(history: list[RatedSession]) -> RatingCalculator:
    book = RatingCalculator({})
    for contest in history:
        book.rate(contest)
    return book


async def _rate(db: Connection, change: Change) -> None:
    session = change.session
    people = [result for result in change.results if result.part != "computer"]
    if session.mode != "table" or session.config.casual or len(people) < 2:
        return
    recent = await ratings.contests(db, session.server_id, change.now - rating_model.REPEAT_WINDOW)
    contest = next(contest for contest in recent if contest.session_id == session.id)
    players = [user.player_id for user in contest.people if user.player_id]
    known = await ratings.of_players(db, session.server_id, rating_model.season_of(change.now), players)
    book = RatingCalculator(dict(known), (other for other in recent if other is not contest))
    book.rate(contest)
    changed = {key: rating for key, rating in book.ratings.items() if rating != known.get(key)}
    await ratings.save(db, session.server_id, changed, book.changes)
    seats = {seat.player_id: number for number, seat in enumerate(session.seats)}
    for _, post in change.posts:
        if post.kind == "over":
            post.ratings = {
                seats[c.player_id]: (c.before, c.after) for c in book.changes if c.player_id in seats
            }
