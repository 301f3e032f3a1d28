"""Fills a database with copies of real games, spread over the loopback Discord's servers and users.

A few servers have much of the play, and so do a few users in each. Every copy has its own seed, so copies
part ways at their next throw, except in Hubs and Spokes, whose coach reads the cards dealt from the seed.
Ratings follow from each player's wins: rating every game would take minutes.
The copies are written as release 1.0 would have stored them, and the bot's own upgrade does the rest.
"""

import shutil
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
from benchmarks.tournaments import play_round, started
from bot.model.log import LogEntry
from bot.service.history.rating_model import season_of
from bot.service.tournaments import stages
from bot.service.tournaments.terms import TournamentOptions
from bot.store.queries import packing
from bot.store.sqlite.database import Database
from bot.store.sqlite.file import APPLICATION_ID, migrations, sibling
from fake_discord.objects import Channel
from fake_discord.server import Server
from fake_discord.users import User

SERVERS = 1000
HISTORY = 2 * 365 * 24 * 3600
LIVE_SHARE = 0.1
"""Of the open games."""
SCHEMA_OF_1_0 = 3
TOURNAMENT_EVERY, ENTRANTS = 50, 16
"""A server has held a tournament of so many entrants for each so many of its games."""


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


async def populate(
    server: Server, path: Path, stored: int, open_games: int, *, upgraded: bool = True
) -> Population:
    """Every game has its whole log: packed if it is over and the database is `upgraded`."""
    originals = path.with_name("samples.db")
    samples = await play_samples(originals)
    population = Population([_community(server, 6 + 1500 // (rank + 3)) for rank in range(SERVERS)], [])
    with closing(sqlite3.connect(path)) as db:
        db.executescript("PRAGMA journal_mode=OFF; PRAGMA synchronous=OFF; PRAGMA cache_size=-200000")
        db.executescript("".join(migrations()[:SCHEMA_OF_1_0]))
        db.executescript(f"PRAGMA application_id={APPLICATION_ID}; PRAGMA user_version={SCHEMA_OF_1_0}")
        db.execute("ATTACH ? AS sample", (str(originals),))
        db.create_function("season_of", 1, season_of, deterministic=True)
        db.executescript(_PLAN)
        users = [user for community in population.communities for user in community.users]
        db.executemany("INSERT INTO players (discord_id) VALUES (?)", [(user.id,) for user in users])
        for game, seats in _copies(server, population, samples, stored, open_games):
            db.execute(
                "INSERT INTO copies VALUES (?, ?, ?, ?, ?, ?, ?)", (*game, not (upgraded and game[-1]))
            )
            db.executemany("INSERT INTO seated_users VALUES (?, ?, ?, ?)", seats)
        db.executescript(_COPY)
        if upgraded:
            await _upgrade(db, path, [sample.id for sample in samples if not sample.waiting])
    return population


async def _upgrade(db: sqlite3.Connection, path: Path, finished: Sequence[int]) -> None:
    """Upgrade the file, and add packed logs and past tournaments. `db` has the plan of the copies."""
    database = Database(path)
    await database.open()
    await database.close()
    shutil.rmtree(sibling(path, ".backups"))
    for original in finished:
        rows = db.execute("SELECT * FROM sample.steps WHERE game_id = ? ORDER BY number", (original,))
        ((snapshot,),) = db.execute("SELECT snapshot FROM sample.games WHERE id = ?", (original,))
        packed = packing.pack(snapshot, [LogEntry(*row[1:]) for row in rows])
        db.execute("INSERT INTO packed_samples VALUES (?, ?)", (original, packed))
    tournament, rng = started("airport", "swiss", ENTRANTS, TournamentOptions()), Random(1)
    while tournament.status == "running":
        play_round(tournament, rng)
        stages.close_round(tournament)
    db.execute("INSERT INTO past VALUES (?)", (tournament.model_dump_json(exclude_defaults=True),))
    db.executescript(_SINCE_1_0)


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
        yield (
            (game_id, sample.id, home.guild.id, home.id, thread_id, ended_at),
            [(game_id, seat, user.id, user.name) for seat, user in enumerate(chosen)],
        )


_PLAN = """
CREATE TEMP TABLE copies (id INTEGER PRIMARY KEY, original, server, home, thread, ended, unpacked);
CREATE TEMP TABLE packed_samples (original INTEGER PRIMARY KEY, log);
CREATE TEMP TABLE past (state);
CREATE TEMP TABLE seated_users (game INTEGER, seat INTEGER, user INTEGER, name, PRIMARY KEY (game, seat));
-- The samples were played in an instant. Real times have many digits, which do not compress.
UPDATE sample.steps SET at = round(at + 3600 * number + abs(random() % 3000000000) / 1e6, 6);
UPDATE sample.steps SET took = at - round(at - abs(random() % 3000000000) / 1e6, 6) WHERE view IS NOT NULL;
"""

_COPY = """
BEGIN;
INSERT INTO servers (id) SELECT DISTINCT server FROM copies;

INSERT INTO games (id, server_id, kind, mode, status, ending, channel_id, home_id, message_id, created_at,
    started_at, ended_at, revision, steps, config, progress, seed, snapshot)
SELECT copies.id, server, kind, mode, status, ending, thread, home, thread,
    coalesce(ended - 3600, created_at), coalesce(ended - 3600, started_at), ended,
    revision, steps, config, progress, iif(kind = 'hubs', seed, randomblob(16)), iif(unpacked, snapshot, NULL)
FROM copies CROSS JOIN sample.games AS game ON game.id = original;

INSERT INTO seats (game_id, seat, player_id, name, details)
SELECT game, seated_users.seat, players.id, seated_users.name, details
FROM copies CROSS JOIN seated_users ON game = copies.id CROSS JOIN players ON discord_id = user
CROSS JOIN sample.seats AS seated ON game_id = original AND seated.seat = seated_users.seat;

INSERT INTO steps
SELECT copies.id, number, seat, agent, turn, at, took, action, events, draws, scores, view
FROM copies CROSS JOIN sample.steps ON game_id = original WHERE unpacked;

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

_SINCE_1_0 = f"""
BEGIN;
UPDATE games SET rules_version = game.rules_version
FROM copies JOIN sample.games AS game ON game.id = original
WHERE copies.id = games.id AND game.rules_version != 1;

INSERT INTO packed_logs SELECT id, log FROM copies CROSS JOIN packed_samples USING (original);
DELETE FROM timers WHERE kind = 'backlog';

INSERT INTO tournaments (server_id, name, status, state)
SELECT server, 'Cup ' || id, 'over', state FROM copies, past
WHERE ended IS NOT NULL AND id % {TOURNAMENT_EVERY} = 0;

INSERT INTO entrants SELECT tournaments.id, number, player_id, 'Pilot ' || player_id, number = 1
FROM tournaments JOIN (
    SELECT server_id, player_id, row_number() OVER (PARTITION BY server_id ORDER BY player_id) AS number
    FROM ratings WHERE kind = '' AND season = '') USING (server_id)
WHERE number <= {ENTRANTS};
COMMIT;
"""
