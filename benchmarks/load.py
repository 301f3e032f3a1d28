"""The real process under load, against a Discord on loopback with the real one's limits. Linux only."""

import asyncio
import os
import re
import signal
import subprocess
import sys
from pathlib import Path
from typing import Annotated, NamedTuple

import typer

from benchmarks.report import Result, print_table
from benchmarks.thinking import AcesTable
from benchmarks.traffic import LIVE_SESSIONS, RAMP, Measurement, Traffic, percentile, seeded

OPEN_GAMES = 10_000
RATE = 20
BURST = 5
"""A burst is this many times the usual rate, for as many seconds."""
RAISED_LIMIT = 500
"""Requests a second, to measure what the process can do when Discord is not the limit."""
HEADINGS = (
    "Load",
    "Moves",
    "Acknowledged p50 / p99",
    "Picture p50 / p95",
    "Posts a second",
    "CPU a move / a post",
)


def main(
    seconds: Annotated[int, typer.Option(min=20, max=3600, help="Of steady play.")] = 60,
    against: Annotated[
        Path | None,
        typer.Option(help="A checkout of 1.0, whose own benchmark is run first and compared with."),
    ] = None,
) -> list[Result]:
    return asyncio.run(_measure(seconds, _measure_1_0(against, seconds) if against else None))


class Figures(NamedTuple):
    """Those that have a target in terms of 1.0's."""

    acknowledged: float
    pictured: float
    most_turns: float


PUBLISHED_1_0 = Figures(acknowledged=11, pictured=127, most_turns=47)


def _measure_1_0(checkout: Path, seconds: int) -> Figures:
    command = [sys.executable, "-m", "benchmarks", "load", "--seconds", str(seconds)]
    report = subprocess.run(command, cwd=checkout, stdout=subprocess.PIPE, text=True, check=False).stdout
    print(f"1.0:\n\n{report}This release:\n", flush=True)
    rows = ("Acknowledgement, p99", "Picture posted, p95", "Most turns a second")
    found = [re.search(rf"^\| {row}.*?\|.*?\| (\d+)", report, re.MULTILINE) for row in rows]
    if not all(found):
        sys.exit(f"{checkout} did not give 1.0's figures.")
    return Figures(*(float(figure[1]) for figure in found if figure))


async def _measure(seconds: int, then: Figures | None) -> list[Result]:
    async with seeded(stored=2 * OPEN_GAMES, open_games=OPEN_GAMES) as traffic:
        await traffic.process.start()
        await traffic.warm_up()
        async with traffic.watching_memory() as in_play:
            steady = await traffic.steady(RATE, seconds)
            flat_out = await traffic.flat_out(seconds / 3)
            burst = await traffic.steady(BURST * RATE, BURST, live_share=0)
        async with traffic.watching_memory(0.05) as with_all:
            beside = await _beside_an_ace_and_a_time_zone(traffic)
        resting, idle = traffic.memory(), await _memory_without_workers(traffic)
        await traffic.raise_limit(RAISED_LIMIT)
        async with traffic.watching_memory() as raised:
            unlimited = await traffic.flat_out(seconds)
        errors = traffic.errors()
    measurements = {
        f"{RATE} moves a second": steady,
        "Flat out": flat_out,
        "Flat out, with the limit raised": unlimited,
        f"{BURST * RATE} moves a second for {BURST} s": burst,
        f"{RATE} a second, with aces and the first time zone": beside,
    }
    print_table(HEADINGS, ((name, *_figures(measurement)) for name, measurement in measurements.items()))
    in_use, memory = max(*in_play, *raised), max(*in_play, *with_all, *raised)
    print_table(
        (
            "Peak in play",
            "Peak with aces and the first time zone",
            "Just after",
            "Once the workers have gone",
        ),
        [[f"{megabytes:.0f} MB" for megabytes in (in_use, max(with_all), resting, idle)]],
    )
    now = Figures(
        percentile(steady.acknowledgements, 0.99),
        percentile(steady.pictures, 0.95),
        _turns_a_second(unlimited),
    )
    turns, requests = _turns_a_second(flat_out), flat_out.requests / len(flat_out.boards)
    hurried = max(percentile(run.acknowledgements[run.in_ramp :], 0.99) for run in (flat_out, unlimited))
    at_once = max(percentile(run.acknowledgements[: run.in_ramp], 1) for run in (flat_out, unlimited))
    slowest = percentile(burst.acknowledgements, 1)
    return [
        Result(
            "Turns a second, within Discord's limit", "the pacer's 48", f"{turns:.1f}", round(turns) >= 48
        ),
        *_compared(now, then),
        Result("Acknowledgement flat out, p99", "under 100 ms", f"{hurried:.0f} ms", hurried < 100),
        Result(f"Slowest of {LIVE_SESSIONS} at once", "under 3,000 ms", f"{at_once:,.0f} ms", at_once < 3000),
        Result("Counted requests a turn", "1, at most 2", f"{requests:.2f}", requests <= 2),
        Result(
            "Slowest acknowledgement in the burst", "under 3,000 ms", f"{slowest:,.0f} ms", slowest < 3000
        ),
        Result("Errors and refused requests under load", "none", "; ".join(errors) or "none", not errors),
        Result("Peak memory of all processes", "under 350 MB", f"{memory:.0f} MB", memory < 350),
        Result("Memory when idle", "under 200 MB", f"{idle:.0f} MB", idle < 200),
    ]


def _compared(now: Figures, then: Figures | None) -> list[Result]:
    """With no run of 1.0 to compare with, its published figures stand in."""
    then = then or PUBLISHED_1_0
    turns, pictured, acknowledged = 1.4 * then.most_turns, then.pictured * 2 / 3, then.acknowledged
    return [
        Result(
            "Turns a second, with the limit raised",
            f"1.4 times 1.0's: {turns:.0f}",
            f"{now.most_turns:.0f}",
            now.most_turns >= turns,
        ),
        Result(
            "Picture posted, p95",
            f"two thirds of 1.0's: {pictured:.0f} ms",
            f"{now.pictured:.0f} ms",
            now.pictured <= pictured,
        ),
        Result(
            "Acknowledgement, p99",
            f"no worse than 1.0's {acknowledged:.0f} ms",
            f"{now.acknowledged:.0f} ms",
            round(now.acknowledged) <= acknowledged,
        ),
    ]


async def _beside_an_ace_and_a_time_zone(traffic: Traffic) -> Measurement:
    """Play on while the two things that take most memory are loaded."""
    table = AcesTable.gather(traffic.server, 1)
    await table.start("airport", length="classic")
    async with asyncio.TaskGroup() as others:
        others.create_task(table.play(moves=10))
        others.create_task(table.users[0].ask(table.home, "settings", time_zone="Springfield, Illinois"))
        return await traffic.steady(RATE, 10)


async def _memory_without_workers(traffic: Traffic) -> float:
    """End the workers, as ten idle minutes would."""
    for pid in traffic.process.workers():
        os.kill(pid, signal.SIGTERM)
    await traffic.server.until(lambda: not traffic.process.workers())
    return traffic.memory()


def _turns_a_second(measurement: Measurement) -> float:
    return sum(RAMP < at <= measurement.seconds for at in measurement.boards) / (measurement.seconds - RAMP)


def _figures(measurement: Measurement) -> tuple[str, ...]:
    cpu_ms = 1000 * measurement.cpu
    return (
        f"{measurement.moves:,}",
        _spread(measurement.acknowledgements, 0.99),
        _spread(measurement.pictures, 0.95),
        f"{len(measurement.boards) / max(measurement.boards):.0f}",
        f"{cpu_ms / measurement.moves:.0f} / {cpu_ms / len(measurement.boards):.0f} ms",
    )


def _spread(times: list[float], share: float) -> str:
    return f"{percentile(times, 0.5):,.0f} / {percentile(times, share):,.0f} ms"
