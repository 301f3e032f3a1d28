"""The pretend Discord server: its people and channels, its clock, and the real bot in it."""

import asyncio
import time
from collections.abc import AsyncIterator, Awaitable
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from pathlib import Path

import simcord
from simcord import ChannelHandle, InteractionResult, MemberActor, RoleHandle, UserHandle
from simcord.backend.serializers import guild_create_payload

from bot.client import create_bot
from bot.demo.saving import SavedServer
from bot.settings import REQUEST_LIMITS, Settings

PEOPLE = {"Juliet": ["Players"], "Mike": ["Players", "Organisers"], "Oscar": ["Players"], "Romeo": []}
"""Who the visitor can be, and their roles. The first owns the server, and so is its moderator."""
CHANNELS = ("games", "lounge", "results")
PATIENCE = 60
"""Seconds that one tap may keep the bot busy: a slow machine, and a long run of computer turns."""

WELCOME = """\
## Welcome to Hold Short
This is the real bot on a pretend server. Nothing reaches Discord.

1. Press **New game** below, pick a game and press **Send**.
2. Press **Add computer** for a rival, then **Start**. The buttons on each board play the whole game.

- **Set up**, below, turns on the feed: choose **#results** for it. Then `/play` as several people.
- To take a second seat, change **Viewing as** and press **Join**.
- **+1 hour** and **+1 day** move the clock on, for reminders and deadlines.
- Type `/rules` for the rules, or `/help`."""


class PretendServer:
    def __init__(self, db: Path) -> None:
        # A simulator has no limit to keep to.
        settings = Settings(db=db, request_limit=REQUEST_LIMITS[-1])
        self._saved = SavedServer(settings.db)
        self.files = self._saved.files.folder
        bot = create_bot(settings)
        self._painters = bot.painters
        self.env = simcord.Env(bot, shard_count=1, settle_timeout=PATIENCE)
        self.backend = self.env.backend
        self.backend.bot_user.name = "Hold Short"
        self._ahead = self._saved.load(self.backend)
        self._saved_changes = 0
        self._busy = asyncio.Lock()
        """simcord does one thing at a time."""

    @asynccontextmanager
    async def running(self) -> AsyncIterator[None]:
        self.backend.clock.advance(self._lag())
        async with AsyncExitStack() as stack:
            stack.push_async_callback(self.env.shutdown)
            stack.push_async_callback(self.env.bot.close)
            self._painters.warm()
            await self.env.start()
            if not self.backend.guilds:
                await self._furnish()
            self._saved.files.delete_unattached(self.backend.messages)
            self._save()
            try:
                yield
            finally:
                await self.env.bot.close()
                self._save()

    async def keep_time(self) -> None:
        """Keep the clock in step with the real one, and save what changes, until cancelled."""
        while True:
            await asyncio.sleep(1)
            async with self._busy:
                await self._catch_up()
            if self.backend.transcript:
                self._save()

    async def skip(self, seconds: float) -> None:
        """Move the clock on, serving every timer on the way."""
        async with self._busy:
            self._ahead += seconds
            # Saved first, so that the clock cannot be behind the database after a crash.
            self._save()
            await self._catch_up()

    async def interact(self, interaction: Awaitable[object]) -> InteractionResult:
        """Send one of an actor's interactions, and return the answer when the bot has no more to do."""
        async with self._busy:
            await self._catch_up()
            # Having sent it, an actor would wait for every timer that is due within `PATIENCE`, and so let
            # the player's own deadline pass. Moving the clock waits for the bot's work alone.
            with suppress(TimeoutError):
                async with asyncio.timeout(0):
                    await interaction
            sent = next(reversed(self.backend.interactions.values()))
            await self._catch_up()
            return InteractionResult(self.env, sent)

    @property
    def changes(self) -> int:
        """A count that grows whenever something happens on the server."""
        return self._saved_changes + len(self.backend.transcript)

    @property
    def guild(self) -> simcord.GuildHandle:
        (guild,) = self.backend.guilds.values()
        return simcord.GuildHandle(self.env, guild)

    @property
    def people(self) -> list[MemberActor]:
        users = (UserHandle(self.env, user) for user in self.backend.users.values() if not user.bot)
        return [MemberActor(self.env, self.guild, user) for user in users]

    @property
    def channels(self) -> list[ChannelHandle]:
        """Each channel, followed by its threads from the newest to the oldest."""
        return [
            place
            for channel in self.guild.channels.values()
            for place in (channel, *reversed(channel.threads))
        ]

    @property
    def roles(self) -> list[RoleHandle]:
        return list(self.guild.roles.values())

    async def _furnish(self) -> None:
        users = [self.env.create_user(name) for name in PEOPLE]
        guild = self.env.create_guild("Hold Short demo", owner=users[0])
        games, *_ = [guild.create_text_channel(name) for name in CHANNELS]
        for user in users:
            roles = [guild.roles.get(name) or guild.create_role(name) for name in PEOPLE[user.name]]
            guild.add_member(user, roles=roles)
        self.backend.edit_guild(guild.id, {"system_channel_id": games.id})
        self.backend.create_message(games.id, self.backend.bot_user.id, WELCOME)
        # simcord announces a new server as one that is back from an outage, and not as one just joined.
        joined = guild_create_payload(self.backend, self.backend.guilds[guild.id])
        self.backend.emit("GUILD_CREATE", {**joined, "unavailable": None})
        await self._catch_up()

    async def _catch_up(self) -> None:
        # simcord's clock stands still unless it is moved. If the bot is slow, the next call goes on.
        with suppress(TimeoutError):
            await self.env.advance_time(self._lag())

    def _lag(self) -> float:
        return max(time.time() + self._ahead - self.env.now().timestamp(), 0)

    def _save(self) -> None:
        self._saved.save(self.backend, self._ahead)
        self._saved_changes = self.changes
        # simcord logs every request, pictures included, for tests to read.
        self.backend.transcript.clear()
        self.backend.http_requests.clear()
