"""Fills a database with copies of real games, spread over the loopback Discord's servers and users.

A few servers have much of the play, and so do a few users in each. Every copy has its own seed, so copies
part ways at their next throw. Ratings follow from each player's wins: rating every game would take minutes.
"""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from itertools import accumulate
from pathlib import Path
from random import Random
from time import time
from typing import NamedTuple

from benchmarks.sample_sessions import SampleSession, play_samples
from bot.service.history.rating_model import season_of
from bot.store.sqlite.database import Database
from fake_discord.objects import Channel
from fake_discord.server import Server
from fake_discord.users import User

SERVERS = 1000
HISTORY = 2 * 365 * 24 * 3600
LIVE_SHARE = 0.1
"""Of the open games."""


class Community(NamedTuple):
    """A server's channel for games, and its users, the keenest first."""

    channel: Channel
    users: list[User]


class OpenGame(NamedTuple):
    id: int
    kind: str
    thread: Channel
    users: list[User]
    live: bool
    waiting: list[int]


@dataclass
class Population:
    communities: list[Community]
    """The busiest first."""
    games: list[OpenGame]


async def populate(server: Server, path: Path, stored: int, open_games: int, logged: float) -> Population:
    """`logged` is the share of finished games with a whole log. The rest keep only their last step."""
    originals = path.with_name("samples.db")
    samples = await play_samples(originals)
    database = Database(path)
    await database.open()
    await database.close()
    population = Population([_community(server, 6 + 1500 // (rank + 3)) for rank in range(SERVERS)], [])
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size=-200000")
        db.execute("ATTACH ? AS sample", (str(originals),))
        db.create_function("season_of", 1, season_of, deterministic=True)
        db.executescript(_PLAN)
        users = [user for community in population.communities for user in community.users]
        db.executemany("INSERT INTO players (discord_id) VALUES (?)", [(user.id,) for user in users])
        for game, seats in _copies(server, population, samples, stored, open_games, logged):
            db.execute("INSERT INTO copies VALUES (?, ?, ?, ?, ?, ?, ?)", game)
            db.executemany("INSERT INTO seated_users VALUES (?, ?, ?, ?)", seats)
        db.executescript(_COPY)
    return population


def _community(server: Server, size: int) -> Community:
    channel = server.channel()
    users = [User(server, channel.guild, f"Pilot {len(server.users)}") for _ in range(size)]
    return Community(channel, users)


def _copies(
    server: Server,
    population: Population,
    samples: Sequence[SampleSession],
    stored: int,
    open_games: int,
    logged: float,
) -> Iterator[tuple[tuple[object, ...], list[tuple[object, ...]]]]:
    """The rows of `copies` and `seated_users`, oldest first. Each open game is given a thread."""
    now, finished = time(), stored - open_games
    by_server = list(accumulate(1 / (rank + 3) for rank in range(SERVERS)))
    by_user = list(accumulate(1 / (rank + 8) for rank in range(len(population.communities[0].users))))
    past = [s for s in samples if not s.waiting]
    slow, live = ([s for s in samples if s.waiting and s.pace == pace] for pace in ("async", "live"))
    for game_id in range(1, stored + 1):
        # The open games are the same however long the history is.
        rng, over = Random(f"{game_id - finished}"), game_id <= finished
        sample = rng.choice(past if over else live if rng.random() < LIVE_SHARE else slow)
        (community,) = rng.choices(population.communities, cum_weights=by_server)
        chosen: dict[User, None] = {}
        while len(chosen) < sample.players:
            chosen[rng.choices(community.users, cum_weights=by_user[: len(community.users)])[0]] = None
        home, thread_id = community.channel, game_id
        if not over:
            thread = server.add(Channel(home.guild, parent=home))
            game = OpenGame(game_id, sample.kind, thread, list(chosen), sample.pace == "live", sample.waiting)
            population.games.append(game)
            thread_id = thread.id
        ended_at = now - HISTORY * (1 - game_id / (finished + 1)) if over else None
        whole = not over or rng.random() < logged
        yield (
            (game_id, sample.id, home.guild.id, home.id, thread_id, ended_at, whole),
            [(game_id, seat, user.id, user.name) for seat, user in enumerate(chosen)],
        )


_PLAN = """
CREATE TEMP TABLE copies (id INTEGER PRIMARY KEY, original, server, home, thread, ended, whole);
CREATE TEMP TABLE seated_users (game INTEGER, seat INTEGER, user INTEGER, name, PRIMARY KEY (game, seat));
"""

_COPY = """
BEGIN;
INSERT INTO servers (id) SELECT DISTINCT server FROM copies;

INSERT INTO games (id, server_id, kind, mode, status, ending, channel_id, home_id, message_id, created_at,
    started_at, ended_at, revision, steps, config, progress, seed, snapshot)
SELECT copies.id, server, kind, mode, status, ending, thread, home, thread,
    coalesce(ended - 3600, created_at), coalesce(ended - 3600, started_at), ended,
    revision, steps, config, progress, randomblob(16), snapshot
FROM copies CROSS JOIN sample.games AS game ON game.id = original;

INSERT INTO seats (game_id, seat, player_id, name, details)
SELECT game, seated_users.seat, players.id, seated_users.name, details
FROM copies CROSS JOIN seated_users ON game = copies.id CROSS JOIN players ON discord_id = user
CROSS JOIN sample.seats AS seated ON game_id = original AND seated.seat = seated_users.seat;

INSERT INTO steps
SELECT copies.id, number, seat, agent, turn, at, iif(view IS NULL, NULL, 60 * number), action, events, draws,
    scores, view
FROM copies CROSS JOIN sample.games AS game ON game.id = original
CROSS JOIN sample.steps ON game_id = original AND number >= iif(whole, 0, game.steps);

INSERT INTO timers SELECT kind, id, due FROM copies JOIN sample.timers ON ref = original AND kind = 'game';

INSERT INTO results
SELECT id, seats.seat, seats.player_id, part, rank, score, text, stats
FROM copies CROSS JOIN sample.results AS result ON result.game_id = original
CROSS JOIN seats ON seats.game_id = id AND seats.seat = result.seat;

INSERT INTO rating_changes
SELECT game_id, player_id, 1000, 1100 - 40 * rank, 1100 - 40 * rank FROM results;

INSERT INTO ratings
SELECT server_id, iif(own.value, kind, ''), iif(seasonal.value, season_of(ended_at), ''), player_id, 25, 5,
    count(*), sum(rank = 1), 1000 + 60 * sum(rank = 1) - 20 * count(*)
FROM results CROSS JOIN games ON games.id = game_id
CROSS JOIN json_each('[0, 1]') AS own CROSS JOIN json_each('[0, 1]') AS seasonal
GROUP BY 1, 2, 3, 4;
COMMIT;
"""
