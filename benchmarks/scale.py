"""The real process with 100,000 stored games against 10,000, and its memory over a soak. Linux only."""

import asyncio
from collections import Counter
from collections.abc import Awaitable, Callable, Mapping, Sequence
from functools import partial
from pathlib import Path
from statistics import median
from time import monotonic
from typing import Annotated

import typer

from benchmarks.report import Result, print_table
from benchmarks.traffic import Traffic, seeded
from bot.model import actors
from bot.service.app import Service
from bot.service.matchmaking.matchmaker import MOST_GAMES
from bot.store.sqlite.file import connect
from fake_discord.objects import Channel
from fake_discord.offline import Offline
from fake_discord.users import User

SIZES = (10_000, 100_000)
OPEN_GAMES = 5_000
RATE = 20
SAMPLES, STARTS, SOAK_PARTS = 25, 3, 6
LEVEL = 10
"""Megabytes by which memory may rise over the second half of the soak."""

Probe = Callable[[Traffic, int], Awaitable[float]]
"""Given the sample's number, the seconds that something took."""


def main(soak: Annotated[int, typer.Option(min=30, max=7200, help="Seconds of play.")] = 600) -> list[Result]:
    return asyncio.run(_measure(soak))


async def _measure(soak: int) -> list[Result]:
    async with seeded(SIZES[0], OPEN_GAMES) as small, seeded(SIZES[1], OPEN_GAMES) as large:
        both = (small, large)
        on_disk = (
            (_bytes_used(large.process.db) - _bytes_used(small.process.db)) / (SIZES[1] - SIZES[0]) / 1e3
        )
        times = {"Start-up": await _side_by_side(both, _start, STARTS)}
        await asyncio.gather(*(traffic.warm_up() for traffic in both))
        times["A move"] = await _side_by_side(both, _move, 2 * SAMPLES)
        for command in ("turns", "leaderboard", "profile", "tournament standings"):
            times[f"`/{command}`"] = await _side_by_side(both, partial(_ask, command), SAMPLES)
        feeds = {traffic: await _set_up_feed(traffic) for traffic in both}
        times["`/play`"] = await _side_by_side(both, partial(_play, None), SAMPLES // 2)
        times["The feed"] = await _side_by_side(both, partial(_play, feeds), SAMPLES // 2)
        await small.process.stop()
        resident = []
        for _ in range(SOAK_PARTS):
            await large.steady(RATE, soak / SOAK_PARTS)
            resident.append(large.memory())
        await large.process.stop()
        errors = [*small.errors(), *large.errors()]
        ratios = {name: b / a for name, (a, b) in times.items()}
        held, whole = zip(*[await _erase(traffic) for traffic in both], strict=True)
        times |= {"An erasure holds up moves for": list(held), "An erasure takes": list(whole)}
    rows = (
        (name, f"{1000 * a:,.0f} ms", f"{1000 * b:,.0f} ms", f"{b / a:.2f}") for name, (a, b) in times.items()
    )
    print_table(("", *(f"{size:,} games" for size in SIZES), "Ratio"), rows)
    print_table(
        ("Soaked for", *(f"{soak * (part + 1) / SOAK_PARTS:,.0f} s" for part in range(SOAK_PARTS))),
        [("All processes", *(f"{megabytes:.0f} MB" for megabytes in resident))],
    )
    rise = resident[-1] - resident[SOAK_PARTS // 2 - 1]
    return [
        *(
            Result(f"{n}, ten times the games", "within 1.5 times", f"{r:.2f}", r <= 1.5)
            for n, r in ratios.items()
        ),
        Result("An erasure holds up moves for", "50 ms", f"{1000 * max(held):.0f} ms", max(held) <= 0.05),
        Result("A finished game on disk", "10 KB", f"{on_disk:.1f} KB", on_disk <= 10),
        Result(
            f"Memory with {SIZES[1]:,} games", "under 350 MB", f"{max(resident):.0f} MB", max(resident) < 350
        ),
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


async def _set_up_feed(traffic: Traffic) -> Channel:
    channel, _ = traffic.population.communities[0]
    feed, manager = (
        traffic.server.channel(channel.guild),
        User(traffic.server, channel.guild, "Boss", moderator=True),
    )
    await manager.ask(channel, "server", feed=feed)
    await traffic.server.until(lambda: feed.posts)
    return feed


async def _play(feeds: Mapping[Traffic, Channel] | None, traffic: Traffic, sample: int) -> float:
    """From `/play` to its answer or, given the feeds, until the new table is listed. The user then leaves."""
    channel, users = traffic.population.communities[0]
    # The very keenest are in more games than `/play` matches anyone for.
    seats = Counter(user for game in traffic.population.games for user in game.users)
    user = [user for user in users if seats[user] < MOST_GAMES][sample % 5]
    asked = user.slash(channel, "play")
    if feeds:
        feed = feeds[traffic]
        assert await feed.wait(lambda: any(user.name in post.content for post in feed.posts), 30, poll=0.001)
    listed_at = monotonic()
    seat = await asked.answer()
    seconds = (listed_at if feeds else asked.answered_at) - asked.at
    await traffic.caught_up(0.1)
    await user.press(seat, "Leave").answer()
    # Discord allows a channel only five messages in five seconds.
    await asyncio.sleep(0.5)
    return seconds


async def _erase(traffic: Traffic) -> tuple[float, float]:
    """Erase the keenest user. Return the longest that another write waited meanwhile, and the whole time."""
    service, keenest = Service(traffic.process.db, Offline()), traffic.population.communities[0].users[0]
    await service.open()
    try:
        began, longest = monotonic(), 0.0
        erasure = asyncio.create_task(service.privacy.erase(actors.User(keenest.id, keenest.name)))
        while not erasure.done():
            asked = monotonic()
            async with service.db.transaction():
                longest = max(longest, monotonic() - asked)
        await erasure
        return longest, monotonic() - began
    finally:
        await service.close()


def _bytes_used(path: Path) -> int:
    """The file's size, less the pages that are free for later games."""
    with connect(path, "ro") as db:
        sql = "SELECT (page_count - freelist_count) * page_size"
        sql += " FROM pragma_page_count, pragma_freelist_count, pragma_page_size"
        ((used,),) = db.execute(sql)
    return int(used)
