"""Acknowledgements while twenty tables of aces play, in the real process on loopback. Linux only."""

import asyncio
from typing import Annotated

import typer

from benchmarks.report import Result, print_table
from benchmarks.traffic import percentile, seeded
from fake_discord.player_group import PlayerGroup

TABLES = 20
ACES = 3
OTHER_MOVES = 5
"""A second, in games without aces."""
PAUSE = 1
"""Seconds between the presses of a person who plays against aces."""


class AcesTable(PlayerGroup):
    async def open(self, game: str, **options: object) -> None:
        await super().open(game, **options)
        for _ in range(ACES):
            await self.users[0].ask(self.home, "game pilot", kind="ace")

    async def keep_playing(self) -> None:
        while await self.move():  # noqa: ASYNC110
            await asyncio.sleep(PAUSE)


def main(seconds: Annotated[int, typer.Option(min=5, max=600)] = 40) -> list[Result]:
    return asyncio.run(_measure(seconds))


async def _measure(seconds: int) -> list[Result]:
    async with seeded(stored=600, open_games=500) as traffic:
        await traffic.process.start()
        await traffic.warm_up()
        alone = await traffic.steady(OTHER_MOVES, seconds / 2)
        tables = [AcesTable.gather(traffic.server, 1, seed=number) for number in range(TABLES)]
        for table in tables:
            await table.start("airport", length="classic")
        playing = [asyncio.create_task(table.keep_playing()) for table in tables]
        for task in playing:
            asyncio.get_running_loop().call_later(seconds, task.cancel)
        beside = await traffic.steady(OTHER_MOVES, seconds)
        errors = traffic.errors() + [
            line for line in traffic.process.log.splitlines() if "for an ace" in line
        ]
    print_table(
        ("Tables of aces", "Presses", "Acknowledged p50 / p99"),
        (
            (count, len(times), f"{percentile(times, 0.5):.0f} / {percentile(times, 0.99):.0f} ms")
            for count, times in ((0, alone.acknowledgements), (TABLES, beside.acknowledgements))
        ),
    )
    print(f"The people at those tables made {sum(len(table.moves) for table in tables)} moves.\n")
    slowest = percentile(beside.acknowledgements, 0.99)
    return [
        Result("Acknowledgement beside aces, p99", "under 100 ms", f"{slowest:.0f} ms", slowest < 100),
        Result("Errors, and moves left to the captain", "none", "; ".join(errors) or "none", not errors),
    ]
