import asyncio
import os
import re
import signal

import discord
import pytest

from fake_discord.player_group import PlayerGroup
from fake_discord.process import TOKEN, Process
from tests.bot.store.sqlite.files import SPOILED, made, sql
from tests.wire.conftest import server  # noqa: F401


@pytest.fixture
async def bot(server, python, tmp_path):  # noqa: F811
    """The real command, pointed at the loopback Discord and not yet started."""
    process = Process(server, tmp_path, PYTHONPATH=os.environ.get("PYTHONPATH", ""))
    process.python = python
    process.db = tmp_path / "games.db"
    process.environment["HOLDSHORT_DB"] = str(process.db)
    yield process
    if process.child:
        await process.kill()


async def last_words(bot):
    """The lines that it printed before it gave up."""
    async with asyncio.timeout(120):
        assert await bot.child.wait() == 1
    assert "Traceback" not in bot.log
    assert TOKEN not in bot.log
    return bot.log.splitlines()


async def finish(process):
    out, err = await asyncio.to_thread(process.communicate, timeout=60)
    return process.returncode, out + err


async def test_a_hosts_day_from_a_windows_env_file_to_a_restore(bot, start, tmp_path):
    del bot.environment["DISCORD_TOKEN"]
    settings = f'DISCORD_TOKEN = "Bot {TOKEN}"\r\nHOLDSHORT_LOG_LEVEL=debug\r\n'
    (tmp_path / ".env").write_bytes(settings.encode("utf-8-sig"))
    await bot.start()
    invited = discord.Permissions(int(re.search(r"oauth2/authorize\?\S*permissions=(\d+)", bot.log)[1]))
    assert invited.attach_files
    assert not invited.administrator

    group = PlayerGroup.gather(bot.server)
    await group.start("aeropoly", pace="live")
    await group.play(moves=2)
    assert "board.png" in group.channel.posts[0].files
    (health, _), (backup, _), (restore, refusal) = await asyncio.gather(
        *(finish(start(*command)) for command in (["health"], ["backup", "copy.db"], ["restore", "old.db"]))
    )
    assert (health, backup, restore) == (0, 0, 1)
    assert "Stop it first" in refusal

    assert await bot.stop(signal.SIGTERM) == 0
    assert not (tmp_path / "games.db-wal").exists()
    ((seed,),) = sql(bot.db, "SELECT seed FROM games")
    for unwanted in (TOKEN, seed.hex(), repr(seed), "Traceback", "WARNING", "ERROR"):
        assert unwanted not in bot.log

    bot.db.unlink()
    assert (await finish(start("restore", "copy.db")))[0] == 0
    await bot.start()
    await group.play(moves=2)
    assert len(group.moves) == 4


async def test_a_missing_token_gets_two_lines(bot):
    del bot.environment["DISCORD_TOKEN"]
    await bot.spawn()
    problem, remedy = await last_words(bot)
    assert "DISCORD_TOKEN is not set" in problem
    assert "holdshort demo" in remedy
    assert not bot.server.calls


async def test_a_rejected_token_gets_two_lines(bot):
    bot.server.token = "reset.since"
    await bot.spawn()
    problem, remedy = await last_words(bot)
    assert "Discord rejected DISCORD_TOKEN" in problem
    assert "Reset Token" in remedy


@pytest.mark.parametrize(("request_for", "fault"), [("/users/@me", "reset"), ("/gateway/bot", 503)])
async def test_an_unreachable_discord_gets_two_lines(bot, request_for, fault):
    bot.server.fail(request_for, fault, times=99)
    await bot.spawn()
    problem, remedy = (await last_words(bot))[-2:]
    assert "Cannot reach Discord" in problem
    assert "start the bot again" in remedy


async def test_a_database_that_cannot_be_used_gets_one_line(bot):
    SPOILED["newer Hold Short"](await made(bot.db))
    await bot.spawn()
    assert await last_words(bot) == [f"{bot.db} was written by a newer Hold Short. Upgrade to open it."]


async def test_a_signal_during_login_stops_it_cleanly(bot):
    hanging = bot.server.fail("/users/@me", "hang")
    await bot.spawn()
    await bot.server.until(lambda: hanging.hits, 120)
    assert await bot.stop(signal.SIGINT) == 0
    assert "Traceback" not in bot.log
