"""Starts the bot on a pretend server, and serves the page."""

import asyncio
import time
from collections.abc import Callable, Mapping
from contextlib import AsyncExitStack, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import discord
import simcord
from simcord.preview import Preview

from bot.client import create_bot
from bot.errors import HostError
from bot.model.preferences import ServerSettings
from bot.service.app import Service
from bot.settings import Settings
from bot.store.queries.people import save_server_settings

PEOPLE = ("Juliet", "Mike", "Oscar", "Romeo")
"""Who the visitor can be. The first owns the server, and so is its moderator."""
PATIENCE = 60
"""Seconds that one click may keep the bot busy: a slow machine, and a long run of computer turns."""
PICTURES = 5
"""How many messages keep their picture. The page decodes each afresh at every change of viewer."""
SCRIPT = Path(__file__).with_suffix(".js")

WELCOME = f"""\
## Welcome to Hold Short
This is the real bot on a pretend server. Nothing reaches Discord, and nothing is kept.
1. Click the box below, type `/game new` and press Enter.
2. Pick a game from the list, and press Enter to send.
3. Press **Add computer** for a rival, then **Start**. The buttons on each board play the whole game.

You are {PEOPLE[0]}. To play another seat too, change **Viewing as** at the top and press **Join**.
`/rules` explains each game, and `/help` the commands."""


async def serve(port: int, on_ready: Callable[[str], object]) -> None:
    """Run until cancelled, or until the visitor ends the session. `on_ready` is given the page's address."""
    async with AsyncExitStack() as stack:
        folder = stack.enter_context(TemporaryDirectory(prefix="holdshort-demo-"))
        bot = create_bot(Settings(db=Path(folder) / "demo.db"))
        env = simcord.Env(bot, shard_count=1, settle_timeout=PATIENCE)
        # simcord's calendar starts on a fixed day.
        env.backend.clock.advance(max(time.time() - env.now().timestamp(), 0))
        env.backend.bot_user.name = "Hold Short"
        stack.push_async_callback(env.shutdown)
        stack.push_async_callback(bot.close)
        await env.start()
        preview = await _furnish(env, bot.service, port)
        try:
            await stack.enter_async_context(preview)
        except simcord.SetupError as error:
            if not isinstance(error.__cause__, OSError):
                raise
            raise HostError(
                f"Port {port} is taken or not allowed. Try another, or leave out --port."
            ) from None
        on_ready(preview.url)
        stack.callback(asyncio.create_task(_keep_time(env, preview)).cancel)
        await preview.wait_closed()


async def _furnish(env: simcord.Env, service: Service, port: int) -> Preview:
    users = [env.create_user(name) for name in PEOPLE]
    server = env.create_guild("Hold Short demo", owner=users[0])
    people = [server.add_member(user) for user in users]
    # The page cannot open a thread, so games play in the channel, even one that asks for a thread.
    async with service.db.transaction() as db:
        await save_server_settings(db, server.id, ServerSettings(threads=False))
    no_threads = discord.PermissionOverwrite(create_public_threads=False)
    channel = server.create_text_channel(
        "games", topic="Type /game new to begin", overwrites={server.default_role: no_threads}
    )
    env.backend.subscribers.append(lambda *_: _drop_old_pictures(env, channel.id))
    await env.settle()
    await env.bot.get_partial_messageable(channel.id).send(WELCOME)
    preview = env.preview(channel, viewers=people, layout="channel", port=port)
    # simcord has no hook for a script of ours, which is one reason that its version is pinned.
    preview._server._STATIC_FILES.update({"/app.js": str(SCRIPT), "/simcord.js": "app.js"})
    return preview


def _drop_old_pictures(env: simcord.Env, channel_id: int) -> None:
    pictured = [message for message in env.backend.messages[channel_id].values() if message.attachments]
    for message in pictured[:-PICTURES]:
        message.attachments = []


async def _keep_time(env: simcord.Env, preview: Preview) -> None:
    """simcord's clock stands still unless it is moved, and its page shows only what it is sent."""
    unseen = asyncio.Event()

    def notice(*_: object) -> None:
        # A click shows its own outcome, and a needless refresh would spoil the next click.
        if preview._active_action is None:
            unseen.set()

    ticking, serve_click = asyncio.Lock(), preview._action

    async def after_the_tick(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        # simcord answers a click during a tick with an error, from which its page never recovers.
        async with ticking:
            pass
        return await serve_click(context_id, body)

    preview._action = after_the_tick  # type: ignore[method-assign]
    env.backend.subscribers.append(notice)
    while True:
        await asyncio.sleep(1)
        # Raised when a click is being served; the next second makes up the time.
        with suppress(simcord.SetupError):
            async with ticking:
                await env.advance_time(max(time.time() - env.now().timestamp(), 0))
                if unseen.is_set():
                    await preview.refresh()
                    unseen.clear()
