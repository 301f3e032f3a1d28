"""The commands that start the bot. They import discord.py only when run, to keep the others quick."""

import asyncio
import threading
import webbrowser
from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.signals import until_stopped
from bot.errors import HostError
from bot.runtime.logs import set_up_logging
from bot.settings import Settings


def start(context: typer.Context) -> None:
    """Hold Short referees four aviation board games on Discord.

    With no command, run the bot. DISCORD_TOKEN and HOLDSHORT_DB come from the environment or .env.
    """
    if context.invoked_subcommand is None:
        from bot.cli.run import run

        run()


def demo(
    port: Annotated[int, typer.Option(min=0, max=65535, help="The page's port; 0 takes a free one.")] = 0,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Only print the address.")] = False,
    db: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Keep the games in this file between runs.")
    ] = None,
) -> None:
    """Play in a local browser page, with no Discord and no token."""
    if not find_spec("simcord"):
        raise HostError(
            "The demo's packages are not installed.\n"
            "In a clone run `make demo`, or add them here: pip install simcord==3.2.1"
        )
    from bot.demo.server import serve

    def announce(address: str) -> None:
        kept = f"Games are kept in {db}." if db else "Games are not kept: --db FILE keeps them."
        print(f"The demo is at {address}\n{kept}\nNothing reaches Discord. Ctrl+C stops it.", flush=True)
        if not no_browser:
            # Some browsers do not return until they are closed.
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    set_up_logging(Settings(log_level="warning"))
    asyncio.run(until_stopped(serve(port, db, announce)))


def mode() -> None:
    """Print `discord` if a token is set and `demo` if not, for `make run` to choose between them."""
    print("discord" if Settings().token else "demo")
