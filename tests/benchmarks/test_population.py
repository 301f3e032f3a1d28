"""The benchmarks' seeded databases, and the queries that must not slow down as one grows."""

import sqlite3
from contextlib import closing

import aiosqlite
import pytest

from benchmarks import population, sample_sessions
from bot.model.posts import ChannelQueue
from bot.model.ratings import Scope
from bot.store.queries import outbox, ratings, sessions, timers
from fake_discord.server import Server
from games.registry import GAMES


@pytest.fixture
async def seeded(tmp_path, monkeypatch):
    monkeypatch.setattr(population, "SERVERS", 2)
    monkeypatch.setattr(sample_sessions, "PLAYERS", (2,))
    path = tmp_path / "holdshort.db"
    return path, await population.populate(Server(), path, stored=1500, open_games=30)


async def test_copies_are_sound_and_everyday_queries_do_not_go_through_them(seeded):
    path, filled = seeded
    with closing(sqlite3.connect(path)) as db:
        assert not db.execute("PRAGMA foreign_key_check").fetchall()
        assert {kind for (kind,) in db.execute("SELECT kind FROM games WHERE status = 'playing'")} == set(
            GAMES
        )
        assert db.execute("SELECT count(*) FROM results").fetchone() == (2 * 1470,)
        assert db.execute("SELECT count(*) FROM timers").fetchone() == (30,)

    game, board, instructions = filled.games[0], Scope(), []
    server_id, player = game.thread.guild.id, game.users[0].id
    async with aiosqlite.connect(path) as db:
        db.row_factory = sqlite3.Row
        await sessions.load(db, game.id)
        await db.set_progress_handler(lambda: instructions.append(None), 1)
        for query, *arguments in (
            (sessions.load, game.id),
            (sessions.open_in_channel, game.thread.id),
            (sessions.open_for, player),
            (timers.earliest, 20),
            (outbox.first, ChannelQueue(game.id)),
            (ratings.rows, server_id, board, range(10)),
        ):
            instructions.clear()
            await query(db, *arguments)
            # Going through a table takes at least two instructions for each row.
            assert 0 < len(instructions) < 2 * 1500, query.__name__
        assert game.id in [session.id for session in await sessions.open_for(db, player)]

        lines = await ratings.rows(db, server_id, board, range(1000))
        assert [line.rank for line in lines] == [
            1 + sum(o.points > line.points for o in lines) for line in lines
        ]
        assert await ratings.row_of(db, server_id, board, player) in lines
