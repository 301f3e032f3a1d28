"""The real process with 100,000 stored games against 10,000, and its memory over a soak. Linux only."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from time import monotonic
from typing import Annotated

import typer

from benchmarks.report import Result, print_table
from benchmarks.traffic import Traffic, seeded
from bot.store.queries.erasure import NAMED_TABLES
from bot.store.sqlite.database import Database

SIZES = (10_000, 100_000)
OPEN_GAMES = 5_000
RATE = 20
SAMPLES, STARTS, SOAK_PARTS = 25, 3, 6
LEVEL = 10
"""Megabytes by which memory may rise over the second half of the soak."""

Probe = Callable[[Traffic, int], Awaitable[float]]
"""Given the sample's number, the seconds that something took."""


def main(
    soak: Annotated[int, typer.Option(min=30, max=7200, help="Seconds of play.")] = 72,
    logged: Annotated[
        float, typer.Option(min=0, max=1, help="The share of finished games with a whole log; 1 takes 8 GB.")
    ] = 0.1,
) -> list[Result]:
    return asyncio.run(_measure(soak, logged))


async def _measure(soak: int, logged: float) -> list[Result]:
    async with seeded(SIZES[0], OPEN_GAMES, logged) as small, seeded(SIZES[1], OPEN_GAMES, logged) as large:
        both = (small, large)
        times = {"Start-up": await _side_by_side(both, _start, STARTS)}
        await asyncio.gather(*(traffic.warm_up() for traffic in both))
        times["A move"] = await _side_by_side(both, _move, 2 * SAMPLES)
        for command in ("turns", "leaderboard", "profile"):
            times[f"`/{command}`"] = await _side_by_side(both, partial(_ask, command), SAMPLES)
        await small.process.stop()
        resident = []
        for _ in range(SOAK_PARTS):
            await large.steady(RATE, soak / SOAK_PARTS)
            resident.append(large.memory())
        peak = large.memory("VmHWM")
        await large.process.stop()
        errors = [*small.errors(), *large.errors()]
        times["An erasure holds up moves for"] = [await _scrub(traffic.process.db) for traffic in both]
    rows = (
        (name, f"{1000 * a:,.0f} ms", f"{1000 * b:,.0f} ms", f"{b / a:.2f}") for name, (a, b) in times.items()
    )
    print_table(("", *(f"{size:,} games" for size in SIZES), "Ratio"), rows)
    print_table(
        ("Soaked for", *(f"{soak * (part + 1) / SOAK_PARTS:,.0f} s" for part in range(SOAK_PARTS))),
        [("Resident", *(f"{megabytes:.0f} MB" for megabytes in resident))],
    )
    ratios = {
        name: times[name][1] / times[name][0] for name in ("A move", "`/turns`", "`/leaderboard`", "Start-up")
    }
    rise = resident[-1] - resident[SOAK_PARTS // 2 - 1]
    return [
        *(
            Result(f"{n}, ten times the games", "within 1.5 times", f"{r:.2f}", r <= 1.5)
            for n, r in ratios.items()
        ),
        Result(f"Peak memory with {SIZES[1]:,} games", "under 250 MB", f"{peak:.0f} MB", peak < 250),
        Result("Rise over the soak's second half", f"under {LEVEL} MB", f"{rise:.0f} MB", rise < LEVEL),
        Result("Errors and refused requests at scale", "none", "; ".join(errors) or "none", not errors),
    ]


async def _side_by_side(both: Sequence[Traffic], probe: Probe, samples: int) -> list[float]:
    """Medians. The two take turns, so that whatever else the machine does falls on both."""
    pairs = [[await probe(traffic, sample) for traffic in both] for sample in range(samples)]
    return [median(times) for times in zip(*pairs, strict=True)]


async def _start(traffic: Traffic, sample: int) -> float:
    """From launching the process to its answer to a first command."""
    if sample:
        await traffic.process.stop()
    began = monotonic()
    await traffic.process.start()
    await _ask("turns", traffic, sample)
    return monotonic() - began


async def _move(traffic: Traffic, sample: int) -> float:
    """From the press to its last answer, in a game that has not been touched since start-up."""
    group = traffic.group(traffic.population.games[-1 - sample])
    move = await group.move()
    assert move
    await traffic.caught_up(0.1)
    return max(move.asked.answered_at or 0, group.post.at) - move.asked.at


async def _ask(command: str, traffic: Traffic, sample: int) -> float:
    """The worst case: one of the five keenest users in the busiest server."""
    channel, users = traffic.population.communities[0]
    asked = users[sample % 5].slash(channel, command)
    await asked.answer()
    return asked.answered_at - asked.at


async def _scrub(path: Path) -> float:
    database = Database(path)
    await database.open()
    try:
        began = monotonic()
        await database.scrub(NAMED_TABLES)
        return monotonic() - began
    finally:
        await database.close()
