"""The real process under load, against a Discord on loopback with the real one's limits. Linux only."""

import asyncio
from typing import Annotated

import typer

from benchmarks.report import Result, print_table
from benchmarks.traffic import Measurement, percentile, seeded

OPEN_GAMES = 10_000
RATE = 20
BURST = 5
"""A burst is this many times the usual rate, for as many seconds."""
RAMP = 3
"""Seconds of flat-out play that are not counted, since Discord lets the first 50 requests go at once."""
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
) -> list[Result]:
    return asyncio.run(_measure(seconds))


async def _measure(seconds: int) -> list[Result]:
    async with seeded(stored=2 * OPEN_GAMES, open_games=OPEN_GAMES, logged=0.1) as traffic:
        await traffic.process.start()
        await traffic.warm_up()
        steady = await traffic.steady(RATE, seconds)
        flat_out = await traffic.flat_out(seconds / 3)
        burst = await traffic.steady(BURST * RATE, BURST, live_share=0)
        memory = traffic.memory("VmHWM")
        await traffic.raise_limit(RAISED_LIMIT)
        unlimited = await traffic.flat_out(seconds)
        memory, errors = max(memory, traffic.memory("VmHWM")), traffic.errors()
    measurements = {
        f"{RATE} moves a second": steady,
        "Flat out": flat_out,
        "Flat out, with the limit raised": unlimited,
        f"{BURST * RATE} moves a second for {BURST} s": burst,
    }
    print_table(HEADINGS, ((name, *_figures(measurement)) for name, measurement in measurements.items()))
    acknowledged, pictured = percentile(steady.acknowledgements, 0.99), percentile(steady.pictures, 0.95)
    turns, most = _turns_a_second(flat_out), _turns_a_second(unlimited)
    reached = f"{most:.0f} with Discord's limit raised; {turns:.0f} within it"
    requests = flat_out.requests / len(flat_out.boards)
    slowest = percentile(burst.acknowledgements, 1)
    return [
        Result("Acknowledgement, p99", "under 100 ms", f"{acknowledged:.0f} ms", acknowledged < 100),
        Result("Picture posted, p95", "under 150 ms", f"{pictured:.0f} ms", pictured < 150),
        Result("Most turns a second, each with its picture", "50", reached, most >= 50),
        Result("Counted requests a turn", "1, at most 2", f"{requests:.2f}", requests <= 2),
        Result(
            "Slowest acknowledgement in the burst", "under 3,000 ms", f"{slowest:,.0f} ms", slowest < 3000
        ),
        Result("Errors and refused requests under load", "none", "; ".join(errors) or "none", not errors),
        Result("Peak memory under load", "under 250 MB", f"{memory:.0f} MB", memory < 250),
    ]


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
