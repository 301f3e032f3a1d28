"""Runs the real, unmodified `holdshort` command against the loopback Discord, and nothing else.

`python -m fake_discord.process PORT [ARGUMENTS]` does it by hand; `Process` does it from a test.
"""

import asyncio
import os
import signal
import sys
from contextlib import suppress
from pathlib import Path

import discord
import yarl

ROOT = Path(__file__).parents[1]
LOOPBACK = "127.0.0.1"
TOKEN = "loopback.token.for-tests"


def addresses(port):
    """(owner, attribute, value) for each address that discord.py would otherwise take to be Discord's."""
    return [
        (discord.http.Route, "BASE", f"http://{LOOPBACK}:{port}/api/v10"),
        (discord.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", yarl.URL(f"ws://{LOOPBACK}:{port}/gateway")),
        (discord.Asset, "BASE", f"http://{LOOPBACK}:{port}/cdn"),
    ]


def stay_on_loopback(event, arguments):
    """An audit hook."""
    if event in ("socket.getaddrinfo", "socket.gethostbyname"):
        host = arguments[0]
    elif event in ("socket.connect", "socket.sendto") and isinstance(arguments[1], tuple):
        host = arguments[1][0]
    else:
        return
    if host != LOOPBACK:
        raise RuntimeError(f"{host!r} is not loopback")


def redirect(port):
    sys.addaudithook(stay_on_loopback)
    for owner, attribute, value in addresses(port):
        setattr(owner, attribute, value)


class Process:
    """One bot's folder and database. It can be started again after `kill` or `stop`."""

    def __init__(self, server, folder, **environment):
        self.server = server
        self.folder = Path(folder)
        self.db = self.folder / "holdshort.db"
        self.child = None
        self.python = sys.executable
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("HOLDSHORT_")}
        own = {"DISCORD_TOKEN": TOKEN, "HOLDSHORT_DB": str(self.db), "PYTHONPATH": str(ROOT)}
        self.environment = inherited | own | environment

    @property
    def log(self):
        """All that it has printed, in every run."""
        return (self.folder / "output.log").read_text("utf-8")

    def workers(self):
        """The ids of the bot's own worker processes. Linux only."""
        found = []
        for pid in filter(str.isdecimal, os.listdir("/proc")):  # noqa: PTH208
            with suppress(OSError):
                _state, parent, *_ = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
                if int(parent) == self.child.pid:
                    found.append(int(pid))
        return found

    async def spawn(self, *arguments):
        command = (self.python, "-P", __file__, str(self.server.port), *arguments)
        with (self.folder / "output.log").open("ab") as output:
            self.child = await asyncio.create_subprocess_exec(
                *command, cwd=self.folder, env=self.environment, stdout=output, stderr=output
            )

    async def start(self):
        """Returns once the bot is on the gateway."""
        await self.spawn()
        gateway = self.server.gateway
        await self.server.until(lambda: gateway.connected or self.child.returncode is not None, 120)
        assert gateway.connected, self.log

    async def stop(self, signal_number=signal.SIGTERM):
        """Gives the exit code."""
        if self.child.returncode is None:
            self.child.send_signal(signal_number)
        code = await self.child.wait()
        await self.server.until(lambda: not self.server.gateway.connected)
        return code

    async def kill(self):
        await self.stop(signal.SIGKILL)

    async def __aenter__(self):
        await self.start()
        return self

    async def __aexit__(self, *_):
        await self.kill()


if __name__ == "__main__":
    redirect(int(sys.argv[1]))

    from bot.cli import main

    main(sys.argv[2:])
