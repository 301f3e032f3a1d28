"""A new server's first four weeks, in virtual time, through the real commands and buttons.

Members in three time zones set their quiet hours, and then use only `/play` and buttons. Each looks in twice
a day, and one in five vanishes. The bot restarts twice. Games that are open after four weeks are played out.
"""

import asyncio
import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass, field
from datetime import datetime
from math import inf
from pathlib import Path
from random import Random
from statistics import median
from tempfile import TemporaryDirectory
from typing import Any
from unittest.mock import patch
from zoneinfo import ZoneInfo

import discord
import simcord

from benchmarks.report import Result, print_table
from bot.client import HoldShort, create_bot
from bot.model.session import Session
from bot.settings import REQUEST_LIMITS, Settings
from cogs.ui import components
from games.chance import derive_seed
from images.registry import PAINTERS

HOUR, DAY = 3600, 24 * 3600
WEEKS = 4 * 7 * DAY
LONGEST = 2 * WEEKS
ZONES = ("America/New_York", "Europe/Berlin", "Asia/Tokyo")
WAKES, SLEEPS = 7, 23
VISITS = ((7, 10), (18, 22))
RESTARTS = (9.3 * DAY, 18.7 * DAY)
MOST_TAPS = 30


@dataclass(frozen=True)
class Habits:
    members: int = 30
    games: Sequence[str | None] = (None, None, "airport", "aeropoly", "jumbojet", "hubs")
    """What they ask `/play` for, at random."""
    appetite: float = 0.15
    """The chance that someone with no game asks for one on a visit."""
    daily: float = 0.1
    """The chance that someone plays the daily deal on a morning visit."""


@dataclass
class Member:
    actor: simcord.MemberActor
    zone: ZoneInfo
    vanishes_at: float
    wants_tables: bool
    wants_reminder: bool


@dataclass
class Findings:
    faults: list[str] = field(default_factory=list)
    endings: Counter[str] = field(default_factory=Counter)
    waits: list[float] = field(default_factory=list)
    """Seconds from taking a seat to the start."""
    pings: int = 0
    feed_posts: int = 0
    """In the four weeks."""
    substitutes: int = 0
    days: float = 0
    """Until the last game ended."""


class _ErrorLog(logging.Handler):
    def __init__(self, faults: list[str]) -> None:
        super().__init__(logging.ERROR)
        self._faults = faults

    def emit(self, record: logging.LogRecord) -> None:
        self._faults.append(self.format(record))


class Server:
    def __init__(self, env: simcord.Env, habits: Habits, seed: int) -> None:
        self.env, self.habits, self.rng, self.found = env, habits, Random(seed), Findings()
        self.guild = env.create_guild("Flying Club")
        self.games, self.feed = (self.guild.create_text_channel(name) for name in ("games", "feed"))
        self.role = self.guild.create_role("Players", mentionable=True)
        self.members: dict[int, Member] = {}
        self.seated: dict[int, dict[int, float]] = {}
        """When each member took their seat, by session."""
        self.began = 0.0
        self.subscribed: set[int] = set()

    @property
    def bot(self) -> HoldShort:
        assert isinstance(self.env.bot, HoldShort)
        return self.env.bot

    @property
    def now(self) -> float:
        return self.env.now().timestamp()

    async def run(self) -> Findings:
        await self._wait(-self.now % DAY)
        self.began = self.now
        self._fix_the_dice()
        await self._furnish()
        restarts = list(RESTARTS)
        with patch.object(
            self.env.backend, "commit_message", self._watching(self.env.backend.commit_message)
        ):
            for moment, member in sorted(self._visits(), key=lambda visit: visit[0]):
                await self._wait(moment - self.now)
                if restarts and self.now - self.began > restarts[0]:
                    restarts.pop(0)
                    await self._restart()
                tables = await self.bot.service.finder.in_server(self.guild.id)
                self._check_board(tables)
                if self.now > self.began + WEEKS and not tables:
                    break
                if self.now < member.vanishes_at:
                    await self._visit(member, tables)
        self.found.days = (self.now - self.began) / DAY
        await self._check_endings()
        return self.found

    async def _furnish(self) -> None:
        managers = self.guild.create_role("Managers", permissions=discord.Permissions(manage_guild=True))
        manager = self.guild.add_member(self.env.create_user("Manager"), roles=[managers])
        await manager.slash(
            self.games, "server", add_channel=self.games, feed=self.feed, players_role=self.role
        )
        for number in range(self.habits.members):
            actor, zone = self.guild.add_member(self.env.create_user(f"Member {number}")), ZONES[number % 3]
            vanishes_at = self.began + self.rng.uniform(2, 20) * DAY if number % 5 == 4 else inf
            self.members[actor.id] = Member(
                actor, ZoneInfo(zone), vanishes_at, number % 4 == 0, number % 2 == 0
            )
            await actor.slash(self.games, "settings", time_zone=zone, quiet_hours=f"{SLEEPS}-{WAKES}")
            if number % 4 == 0:
                await actor.click(self._board(), label="Ping me")

    def _visits(self) -> Iterator[tuple[float, Member]]:
        for member in self.members.values():
            offset = datetime.fromtimestamp(self.began, member.zone).utcoffset()
            midnight = self.began - (offset.total_seconds() if offset else 0)
            for day in range(LONGEST // DAY):
                for hours in VISITS:
                    if (moment := midnight + day * DAY + self.rng.uniform(*hours) * HOUR) > self.began:
                        yield moment, member

    async def _visit(self, member: Member, tables: list[Session]) -> None:
        actor, rng = member.actor, self.rng
        own = [session for session in tables if session.seat_of(actor.id) is not None]
        for session in own:
            if session.status != "lobby":
                await self._take_turns(actor, session)
            elif session.progress.expiry_announced and len(session.seats) == 1 and rng.random() < 0.3:
                await actor.click(
                    self._message(self.games.id, session.message_id), label="Play with computers"
                )
        if self.now > self.began + WEEKS:
            return
        if not own and rng.random() < self.habits.appetite:
            await self._find_a_game(actor)
        if datetime.fromtimestamp(self.now, member.zone).hour < 12 and rng.random() < self.habits.daily:
            await self._play_daily(member)

    async def _find_a_game(self, actor: simcord.MemberActor) -> None:
        """Press one of the feed's buttons half of the time that it has any, and otherwise use `/play`."""
        buttons = [b for b in _buttons(self._board()) if b["label"].startswith(("Join", "Substitute"))]
        if buttons and self.rng.random() < 0.5:
            button = self.rng.choice(buttons)
            await actor.click(self._board(), custom_id=button["custom_id"])
            self.found.substitutes += button["label"].startswith("Substitute")
        else:
            game = self.rng.choice(self.habits.games)
            await actor.slash(self.games, "play", **({"game": game} if game else {}))
        for session in await self.bot.service.finder.in_server(self.guild.id):
            if session.seat_of(actor.id) is not None:
                self.seated.setdefault(session.id, {})[actor.id] = self.now

    async def _play_daily(self, member: Member) -> None:
        panel = _private(await member.actor.click(self._board(), label="Daily deal"))
        while panel and (blue := _blue(panel)):
            panel = _private(await member.actor.click(panel, custom_id=blue))
        if panel and member.wants_reminder and member.actor.id not in self.subscribed:
            table = _private(await member.actor.click(panel, label="Today's table"))
            await member.actor.click(table, label="Remind me")
            self.subscribed.add(member.actor.id)

    async def _take_turns(self, actor: simcord.MemberActor, session: Session) -> None:
        """Press the blue button, on the latest post and then in the panel, while anything waits."""
        panel = None
        for _ in range(MOST_TAPS):
            if not session.clocks_on(session.seat_of(actor.id)) or session.channel_id is None:
                return
            if not (panel and _blue(panel)):
                posts = reversed(self.env.backend.messages[session.channel_id].values())
                public = (self._message(post.channel_id, post.id) for post in posts if not post.is_ephemeral)
                panel = next(post for post in public if _blue(post))
            panel = _private(await actor.click(panel, custom_id=_blue(panel)))
            session = await self.bot.service.sessions.get(session.id)

    async def _wait(self, seconds: float) -> None:
        await self.env.advance_time(max(seconds, 0))
        self.env.backend.transcript.clear()
        self.env.backend.http_requests.clear()

    async def _restart(self) -> None:
        path = self.bot.service.db.path
        await _stop(self.bot)
        await self._wait(HOUR / 2)
        await self.env.restart_bot(_bot(path))
        self._fix_the_dice()
        await self._wait(1)

    def _fix_the_dice(self) -> None:
        self.bot.service.runner.new_seed = lambda: derive_seed(self.rng.random())

    def _message(self, channel_id: int, message_id: int | None) -> simcord.ResponseMessage:
        return simcord.ResponseMessage(self.env, self.env.backend.messages[channel_id][message_id or 0])

    def _board(self) -> simcord.ResponseMessage:
        (board,) = (m for m in self.env.backend.messages[self.feed.id].values() if "Open tables" in m.content)
        return self._message(self.feed.id, board.id)

    def _watching(self, commit_message: Any) -> Any:
        def commit(*args: Any, **kwargs: Any) -> Any:
            message = commit_message(*args, **kwargs)
            if not message.is_ephemeral:
                self._check_pings(message)
                self.found.feed_posts += message.channel_id == self.feed.id and self.now < self.began + WEEKS
            return message

        return commit

    def _check_pings(self, message: Any) -> None:
        """Note anyone whose phone a message rings in their quiet hours, or who did not ask for it."""
        backend = self.env.backend
        direct = {user for user, channel in backend.dm_channels.items() if channel == message.channel_id}
        for id_, member in self.members.items():
            roles = backend.get_member(self.guild.id, id_).role_ids
            if not (id_ in direct or id_ in message.ping_user_ids or set(roles) & set(message.ping_role_ids)):
                continue
            self.found.pings += 1
            if id_ in direct:
                asked = id_ in self.subscribed
            elif message.channel_id == self.feed.id:
                asked = member.wants_tables
            else:
                asked = any(id_ in seats for seats in self.seated.values())
            if not asked:
                self.found.faults.append(f"{member.actor.name} did not ask for: {message.content}")
            if not WAKES <= datetime.fromtimestamp(self.now, member.zone).hour < SLEEPS:
                self.found.faults.append(f"{member.actor.name} was woken by: {message.content}")

    def _check_board(self, tables: list[Session]) -> None:
        wanted = [f"csit={s.id}" for s in tables if s.status == "lobby" and len(s.seats) < s.capacity]
        wanted += [f"csit={s.id}/{n}" for s in tables for n, seat in enumerate(s.seats) if seat.covered]
        codes = (
            pressed.code for b in _buttons(self._board()) if (pressed := components.parse(b["custom_id"]))
        )
        shown = [code for code in codes if code.startswith("csit")]
        if sorted(shown) != sorted(wanted):
            self.found.faults.append(f"The feed offers {shown}, and not {wanted}")

    async def _check_endings(self) -> None:
        feed, games = (
            [m.content for m in self.env.backend.messages[c.id].values()] for c in (self.feed, self.games)
        )
        for session_id, seats in self.seated.items():
            session = await self.bot.service.sessions.get(session_id)
            self.found.endings[session.ending or "still open"] += 1
            name, started_at = f"· game {session_id}]", session.started_at
            lines = sum(name in post and post.startswith("🏁") for post in feed)
            if session.status != "over":
                self.found.faults.append(f"Game {session_id} has not ended")
            elif lines != (session.ending in ("played", "claimed")):
                self.found.faults.append(f"Game {session_id} has {lines} results in the feed")
            elif started_at is None and not any(name in post and "expired" in post for post in games):
                self.found.faults.append(f"Game {session_id} closed without notice")
            self.found.waits += [started_at - at for at in seats.values() if started_at and at < started_at]
        days = Counter(post.splitlines()[0] for post in feed if "daily deal of" in post)
        self.found.faults += [f"Posted {count} times: {day}" for day, count in days.items() if count > 1]


def _buttons(message: simcord.ResponseMessage) -> list[dict[str, Any]]:
    controls = (control for row in message.components for control in row["components"])
    return [control for control in controls if "label" in control and not control.get("disabled")]


def _blue(message: simcord.ResponseMessage) -> str | None:
    blue = (b["custom_id"] for b in _buttons(message) if b["style"] == discord.ButtonStyle.primary.value)
    return next(blue, None)


def _private(result: simcord.InteractionResult) -> Any:
    return next((m for m in (*reversed(result.followups), result.response) if m and m.ephemeral), None)


def _bot(path: Path) -> HoldShort:
    return create_bot(Settings(db=path, workers=0, request_limit=REQUEST_LIMITS[-1], _env_file=None))


async def _stop(bot: HoldShort) -> None:
    for name in list(bot.cogs):
        await bot.remove_cog(name)
    await bot.service.close()


async def simulate(habits: Habits, seed: int) -> Findings:
    with ExitStack() as stack:
        for painter in PAINTERS.values():
            stack.enter_context(patch.object(painter, "paint", lambda _: b"a board"))
        path = Path(stack.enter_context(TemporaryDirectory())) / "holdshort.db"
        async with simcord.run(_bot(path), shard_count=1, settle_timeout=60) as env:
            server = Server(env, habits, seed)
            errors = _ErrorLog(server.found.faults)
            logging.getLogger().addHandler(errors)
            stack.callback(logging.getLogger().removeHandler, errors)
            try:
                return await server.run()
            finally:
                await _stop(server.bot)


def main(members: int = 30, seed: int = 1) -> list[Result]:
    found = asyncio.run(simulate(Habits(members), seed))
    rows = [
        (
            "Tables, by how they ended",
            ", ".join(f"{count} {how}" for how, count in found.endings.most_common()),
        ),
        ("Median wait from taking a seat to the start", f"{median(found.waits) / HOUR:.1f} hours"),
        ("The feed's posts a day", f"{found.feed_posts / (WEEKS / DAY):.1f}"),
        ("Pings", found.pings),
        ("Substitutes", found.substitutes),
        ("Days until the last game ended", f"{found.days:.0f}"),
    ]
    print_table(("Measure", "Result"), [*rows, *(("Fault", fault) for fault in found.faults)])
    return [Result("Faults in a server's first four weeks", "0", str(len(found.faults)), not found.faults)]
