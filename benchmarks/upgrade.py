"""The real process upgrading a database from 1.0, and killed at each stage of that. Linux only.

With 100,000 games it needs 16 GB of disk.
"""

import asyncio
import sqlite3
from collections.abc import Callable
from time import monotonic
from typing import Annotated

import typer

from benchmarks.population import SCHEMA_OF_1_0
from benchmarks.report import Result, print_table
from benchmarks.traffic import Measurement, Traffic, percentile, seeded
from bot.store.queries import steps
from bot.store.sqlite.database import Database
from bot.store.sqlite.file import connect, sibling

OPEN_GAMES = 1_000
RATE, SECONDS = 10, 15
PATIENCE = 600


def main(games: Annotated[int, typer.Option(min=2 * OPEN_GAMES)] = 100_000) -> list[Result]:
    return asyncio.run(_measure(games))


async def _measure(games: int) -> list[Result]:
    async with seeded(games, OPEN_GAMES, upgraded=False) as traffic:
        path, backups = traffic.process.db, sibling(traffic.process.db, ".backups")
        size, journal = path.stat().st_size, sibling(path, "-wal")
        latest = range(games - OPEN_GAMES - 199, games - OPEN_GAMES + 1)
        logs = [_query(traffic, f"SELECT * FROM steps WHERE game_id = {id_} ORDER BY 2") for id_ in latest]

        await _kill_when(traffic, lambda: any(f.stat().st_size > size / 4 for f in backups.glob("*.partial")))
        await _kill_when(traffic, lambda: journal.exists() and journal.stat().st_size > 0)
        untouched = _query(traffic, "PRAGMA user_version") == [(SCHEMA_OF_1_0,)]
        for backup in backups.glob("*.db"):
            backup.unlink()

        began = monotonic()
        await traffic.process.start()
        channel, users = traffic.population.communities[0]
        await users[0].ask(channel, "turns")
        offline = monotonic() - began
        await traffic.warm_up()
        packing, rate = await _play_while_packing(traffic)
        await traffic.process.kill()
        await traffic.process.start()
        await _play_while_packing(traffic)
        await traffic.process.stop()

        ((packed,),) = _query(traffic, f"SELECT count(*) FROM packed_logs WHERE game_id <= {latest[-1]}")
        database = Database(path)
        await database.open()
        read = [[(id_, *e) for e in await steps.read(database.reader, id_, views=True)] for id_ in latest]
        await database.close()
        errors = traffic.errors()
    print_table(
        ("Games", "File", "Offline", "Packed a second", "Meanwhile: acknowledged p99", "Picture p95"),
        [
            (
                f"{games:,}",
                f"{size / 1e9:.1f} GB",
                f"{offline:.0f} s",
                f"{rate:.1f}",
                f"{percentile(packing.acknowledgements, 0.99):.0f} ms",
                f"{percentile(packing.pictures, 0.95):.0f} ms",
            )
        ],
    )
    whole = untouched and read == logs and not errors
    found = f"{packed} logs packed, and the latest {len(latest)} read the same"
    return [
        Result(f"Offline to upgrade {games:,} games", "under 60 s", f"{offline:.0f} s", offline < 60),
        Result(
            "Killed in the backup, the migration and the packing",
            "nothing lost",
            found if whole else f"untouched: {untouched}; the same: {read == logs}; {errors}",
            whole,
        ),
    ]


async def _kill_when(traffic: Traffic, condition: Callable[[], bool]) -> None:
    await traffic.process.spawn()
    await traffic.server.until(condition, PATIENCE)
    await traffic.process.kill()


async def _play_while_packing(traffic: Traffic) -> tuple[Measurement, float]:
    """Return the play, and the logs that were packed each second."""
    count, began = "SELECT count(*) FROM packed_logs", monotonic()
    ((before,),) = _query(traffic, count)
    measurement = await traffic.steady(RATE, SECONDS)
    ((after,),) = _query(traffic, count)
    return measurement, (after - before) / (monotonic() - began)


def _query(traffic: Traffic, sql: str) -> list[sqlite3.Row]:
    with connect(traffic.process.db, "ro") as db:
        return db.execute(sql).fetchall()
