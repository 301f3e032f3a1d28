"""Quick restarts for a long run: each bot is forked from a parent that has loaded its code.

The parent opens no database and no connection. It forks for each line it reads, and writes the child's id
and then its exit code.
"""

import asyncio
import os
import sys
from importlib import import_module

from fake_discord.process import Process, redirect


class ForkedProcess(Process):
    _parent = None

    async def spawn(self):
        if self._parent is None:
            with (self.folder / "output.log").open("ab") as output:
                self._parent = await asyncio.create_subprocess_exec(
                    *(self.python, "-m", __name__, str(self.server.port)),
                    cwd=self.folder,
                    env=self.environment,
                    stdin=asyncio.subprocess.PIPE,
                    stdout=asyncio.subprocess.PIPE,
                    stderr=output,
                )
        self._parent.stdin.write(b"\n")
        self.child = _Child(int(await self._parent.stdout.readline()), self._parent.stdout)

    async def __aexit__(self, *_):
        await self.kill()
        self._parent.stdin.close()
        await self._parent.wait()


class _Child:
    def __init__(self, pid, news):
        self.pid, self._exit = pid, asyncio.create_task(news.readline())

    @property
    def returncode(self):
        return int(self._exit.result()) if self._exit.done() else None

    def send_signal(self, number):
        os.kill(self.pid, number)

    async def wait(self):
        return int(await self._exit)


def _load_code():
    from games.registry import GAMES

    for module in ("bot.cli.run", "cogs.extension", *(f"cogs.games.{game}.commands" for game in GAMES)):
        import_module(module)


if __name__ == "__main__":
    redirect(int(sys.argv[1]))
    _load_code()
    from bot.cli import main

    while sys.stdin.readline():
        if (pid := os.fork()) == 0:
            os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
            main([])
            sys.exit()
        print(pid, flush=True)
        print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), flush=True)
