"""A process that dies, or is away for a long time."""

import asyncio
import itertools
import re

import pytest

from cogs.commands.help import Help
from cogs.delivery import worker
from fake_discord.crash_run import CrashRun
from fake_discord.forked_process import ForkedProcess
from fake_discord.player_group import PlayerGroup
from fake_discord.server import SENDING

DAY = 24 * 3600


async def test_kill_9_during_play_loses_and_repeats_nothing(tmp_path):
    tables = [{"game": "airport", "pace": pace} for pace in ("live", "async")]
    chaos = await CrashRun(tmp_path, tables, seed=1, launcher=ForkedProcess).run(kills=2, moves_after=3)
    assert chaos.errors == [], chaos.process.log
    assert chaos.figures["posts sent but not recorded"] == 1
    assert chaos.figures["moves logged"] >= 6


async def stop_between_sending_and_recording(running_bot, group):
    held = running_bot.server.fail(SENDING, "hang", after=True)
    await running_bot.turn(group)
    await running_bot.server.until(lambda: held.hits)
    await running_bot.stop()


@pytest.mark.parametrize(
    ("outage", "denied", "copies"),
    [(DAY, [], 1), (0, ["read_message_history"], 1), (DAY, ["read_message_history"], 2)],
    ids=["history finds it", "the nonce stops it", "with neither it is repeated, not lost"],
)
async def test_a_post_that_was_sent_but_not_recorded(server, running_bot, group, outage, denied, copies):
    before = len(group.channel.posts)
    await stop_between_sending_and_recording(running_bot, group)
    server.deny(group.home, *denied)
    running_bot.skip(outage)
    server.nonce_life -= outage
    await running_bot.start()
    await running_bot.delivered(group)
    assert len(group.channel.posts) == before + copies


async def test_a_post_that_never_arrived_is_not_mistaken_for_the_one_before(server, running_bot, group):
    before, held = len(group.channel.posts), server.fail(SENDING, "hang")
    await running_bot.turn(group)
    await server.until(lambda: held.hits)
    await running_bot.stop()
    await running_bot.start()
    await running_bot.delivered(group)
    assert len(group.channel.posts) == before + 1


async def test_a_post_that_arrived_and_was_deleted_does_not_hold_up_the_next(running_bot, group):
    await stop_between_sending_and_recording(running_bot, group)
    group.channel.posts.pop()
    before = len(group.channel.posts)
    await running_bot.start()
    await running_bot.turn(group)
    await running_bot.delivered(group)
    assert len(group.channel.posts) == before + 1


async def test_a_long_backlog_in_one_game_goes_out_as_one_post_with_one_ping(server, running_bot, group):
    before = len(group.channel.posts)
    server.deny(group.home, "send_messages_in_threads")
    for _ in range(8):
        await running_bot.turn(group)
    await running_bot.settle()
    running_bot.skip(DAY)
    server.deny(group.home)
    await running_bot.delivered(group)
    (post,) = group.channel.posts[before:]
    assert post.pings == [(await running_bot.mover(group)).id]
    assert int(re.search(r"In (\d+) turns", post.content)[1]) >= 8
    assert (await running_bot.session(group)).progress.clocks[0].deadline > running_bot.service.now() + 150
    assert post.controls


async def test_a_backlog_in_many_games_keeps_under_the_rate_limit_and_behind_new_posts(
    server, running_bot, group
):
    lobbies = [PlayerGroup.gather(server, 1, group.home.guild) for _ in range(60)]
    await asyncio.gather(*(lobby.open("hubs") for lobby in lobbies))
    await running_bot.settle()
    async with running_bot.service.db.transaction() as db:
        await db.execute_fetchall(
            """INSERT INTO outbox (lane, game_id, created_at, post) SELECT id, id, created_at,
            '{"kind": "notice", "notes": [{"text": "Old news"}]}' FROM games WHERE kind = 'hubs'"""
        )
    await running_bot.stop()
    server.per_second, sent = 30, server.count(SENDING)
    await running_bot.start(request_limit=20)
    await running_bot.turn(group)
    await server.until(lambda: server.count(SENDING, 200) == sent + 61)
    order = [call.path for call in server.calls if call.path.endswith("/messages")][sent:]
    assert order.index(f"/channels/{group.channel.id}/messages") <= 20 + 2 * worker.BACKLOG_AT_ONCE
    assert not server.statuses[429]


async def test_commands_are_synced_only_when_ours_or_discords_have_changed(server, running_bot, monkeypatch):
    async def syncs_after_a_restart():
        await running_bot.stop()
        await running_bot.start()
        return server.count("PUT .*/commands")

    assert await syncs_after_a_restart() == 1
    del server.commands["help"]
    assert await syncs_after_a_restart() == 2
    assert "help" in server.commands
    monkeypatch.setattr(Help.help, "description", "Reworded")
    assert await syncs_after_a_restart() == 3
    assert server.commands["help"]["description"] == "Reworded"


async def test_a_failed_sync_leaves_the_old_commands_working(server, running_bot, errors):
    await running_bot.stop()
    del server.commands["help"]
    server.fail("PUT .*/commands", 400, code=30034)
    await running_bot.start()
    assert "old form" in errors.take()[0]
    await running_bot.start_game()


async def test_a_bot_that_keeps_restarting_spreads_out_its_last_connections(server, running_bot, caplog):
    await running_bot.stop()
    server.starts = {"remaining": 150, "reset_after": 30_000}
    await running_bot.start()
    asked = [call.at for call in server.calls if call.path == "/gateway/bot"][-2:]
    assert all(later - earlier >= 0.3 for earlier, later in itertools.pairwise(asked))
    assert "started very often" in caplog.text
