"""`holdshort` with no command: runs the bot on Discord until it is stopped."""

import asyncio
import logging
import sys
from collections.abc import Iterator
from contextlib import contextmanager

import aiohttp
import discord

from bot.cli.signals import until_stopped
from bot.client import create_bot
from bot.errors import HostError
from bot.runtime import tuning
from bot.runtime.logs import set_up_logging
from bot.settings import ENV_FILE, Settings
from bot.store.sqlite import backups

log = logging.getLogger(__name__)

PORTAL = "https://discord.com/developers/applications"
AUTHENTICATION_FAILED = 4004


def run() -> None:
    settings = Settings()
    if settings.token is None:
        raise HostError(_no_token_message())
    set_up_logging(settings)
    tuning.tune_threads()
    try:
        asyncio.run(until_stopped(_serve(settings, settings.token.get_secret_value())))
    except HostError:
        raise
    except Exception:
        # Python's own report of a crash would not pass through the log's filter.
        log.exception("The bot crashed. Every move that it accepted is saved.")
        sys.exit(1)
    log.info("Stopped.")


async def _serve(settings: Settings, token: str) -> None:
    with _connection_errors():
        async with create_bot(settings) as bot:
            await bot.login(token)
            bot.painters.warm()
            tuning.freeze_loaded_objects()
            print(f"Logged in as {bot.user}. Games are kept in {settings.db}.")
            print(f"Invite the bot to a server: {bot.invite_link}", flush=True)
            background = [bot.service.uptime.keep_beating(), backups.expire_regularly(settings.db)]
            tasks = [asyncio.create_task(job) for job in background]
            try:
                await bot.connect()
            finally:
                for task in tasks:
                    task.cancel()


def _no_token_message() -> str:
    misnamed = ENV_FILE.with_name(".env.txt")
    if misnamed.exists():
        return f"DISCORD_TOKEN is not set.\nRename {misnamed.absolute()} to .env: your editor added the .txt."
    return (
        f"DISCORD_TOKEN is not set. Get one from the Bot page at {PORTAL}.\n"
        f"Put DISCORD_TOKEN=... in {ENV_FILE.absolute()}, or play without Discord: holdshort demo"
    )


@contextmanager
def _connection_errors() -> Iterator[None]:
    """Turn a rejected token or a failed connection into a `HostError`."""
    rejected = HostError(
        "Discord rejected DISCORD_TOKEN. It may have been reset, or be the client secret or public key.\n"
        f"Press Reset Token on the Bot page at {PORTAL}, and set the new one."
    )
    try:
        yield
    except discord.LoginFailure:
        raise rejected from None
    except discord.ConnectionClosed as error:
        if error.code == AUTHENTICATION_FAILED:
            raise rejected from None
        raise
    except discord.HTTPException as error:
        if error.status == 401:
            raise rejected from None
        if error.status < 500 and error.status not in (403, 429):
            raise
        raise _unreachable(f"it answered {error.status} {error.response.reason}") from None
    except (aiohttp.ClientError, discord.GatewayNotFound, TimeoutError) as error:
        cause = error if isinstance(error, aiohttp.ClientConnectorError) else "the connection failed"
        raise _unreachable(str(cause)) from None


def _unreachable(cause: str) -> HostError:
    return HostError(
        f"Cannot reach Discord: {cause}.\n"
        "Check this machine's connection and https://discordstatus.com, then start the bot again."
    )
