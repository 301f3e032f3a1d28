"""Discord says no for a while: to uploads, to posts, to edits and to direct messages."""

import sqlite3
from contextlib import closing
from math import inf

import pytest

from bot.model.posts import ChannelQueue, Note, Post
from bot.store.queries import outbox
from cogs.delivery import worker
from fake_discord.player_group import PlayerGroup
from fake_discord.server import SENDING
from fake_discord.users import User

OPENING = "POST /users/@me/channels"


async def test_while_uploads_are_limited_the_game_goes_on_in_words(server, running_bot, group):
    group.home.guild.takes_uploads = False
    for _ in range(2):
        await running_bot.turn(group)
        await running_bot.delivered(group)
        assert "No picture: Discord is limiting uploads" in group.post.content
    assert server.count(SENDING, 403) == 1
    panel = await (await running_bot.mover(group)).press(group.post, "My panel").answer()
    assert "limiting uploads" in (await group.users[0].press(panel, "Look ahead").answer()).content
    assert "limiting uploads" in await group.users[0].ask(group.home, "privacy", action="export")

    group.home.guild.takes_uploads = True
    running_bot.skip(3600)
    await running_bot.turn(group)
    await running_bot.delivered(group)
    assert "board.png" in group.post.files


async def test_a_temporary_refusal_loses_no_post_and_no_picture(server, running_bot, group):
    for status, code, times in ((403, 40333, 1), (400, 40004, 1), (400, 160006, len(worker.RETRIES) + 1)):
        before = len(group.channel.posts)
        server.fail(SENDING, status, times, code=code)
        await running_bot.turn(group)
        await running_bot.turn(group)
        await running_bot.delivered(group)
        assert [bool(post.files) for post in group.channel.posts[before:]] == [True, True], code


@pytest.mark.parametrize(("status", "code"), [(403, 50001), (503, 0)])
async def test_a_queue_that_was_given_up_on_is_tried_again_without_any_event(
    server, running_bot, group, monkeypatch, status, code
):
    monkeypatch.setattr(worker, "SLOW_RETRY", 0.05)
    monkeypatch.setattr(worker, "MOST_FAILURES", 1)
    failure = server.fail(SENDING, status, 2, code=code)
    await running_bot.turn(group)
    await running_bot.delivered(group)
    assert failure.hits == 2


async def test_a_board_does_not_wait_for_a_rate_limited_status_and_the_clocks_run(server, running_bot):
    group = PlayerGroup.gather(server)
    host, guest = group.users
    group.lobby = await host.slash(
        group.home, "game new", game="aeropoly", pace="live", thread=False
    ).answer()
    group.session_id = 1
    await running_bot.settle()
    slow = server.fail("PATCH /channels/", 429, inf, code=30046, retry_after=600)
    guest.press(group.lobby, "Join")
    await server.until(lambda: slow.hits)
    host.press(group.lobby, "Start")
    await server.until(lambda: "your turn" in group.post.content)
    await running_bot.turn(group)
    await server.until(lambda: len(group.home.posts) == 3)

    async def only_the_status_waits():
        return set(await running_bot.waiting(group)) == {"status"}

    await running_bot.eventually(only_the_status_waits)
    assert (await running_bot.session(group)).unposted_since is None
    assert slow.hits == 1


async def test_a_direct_conversation_is_opened_once_and_too_fast_is_not_closed(server, running_bot, group):
    for user in group.users:
        await user.ask(group.home, "settings", pings="dm")
    server.fail(OPENING, 400, code=40003)

    async def ping():
        count = sum(len(user.dm.posts) for user in group.users)
        await running_bot.turn(group)
        await server.until(lambda: sum(len(user.dm.posts) for user in group.users) > count)
        await running_bot.delivered(group)
        assert not group.post.pings

    await ping()
    await ping()
    await running_bot.stop()
    await running_bot.start()
    await ping()
    await ping()
    assert (server.count(OPENING, 400), server.count(OPENING, 200)) == (1, 2)


async def test_digests_that_fall_due_together_open_conversations_slowly_enough(server, running_bot):
    group = await running_bot.start_game("hubs", players=3, pace="async")
    service = running_bot.service
    for user in group.users:
        await service.preferences.update(user.id, notify="digest")
    for seat in (await running_bot.session(group)).seats:
        await service.digests.queue_digest(seat.player_id)
    await server.until(lambda: all(user.dm.posts for user in group.users))
    assert not server.count(OPENING, 400)


async def test_notices_that_differ_only_outside_ascii_are_not_taken_for_one(server, running_bot, group):
    queue, service = ChannelQueue(group.session_id), running_bot.service
    notices = ["山田 is back.", "田中 is back.", "🦊 is back.", "🐼 is back."]
    for notice in notices:
        # The first attempt fails, so the channel is searched for the notice before the second.
        server.fail(SENDING, 503)
        post = Post(kind="notice", notes=[Note(text=notice)])
        async with service.db.transaction() as db:
            await outbox.add(db, group.session_id, service.now(), [(queue, post)])
        running_bot.client.post_queued(queue)
        await running_bot.delivered(group)
    assert [post.content for post in group.channel.posts[-4:]] == notices


async def test_an_erasure_during_a_backup_holds_nobody_up_and_is_completed_after_it(
    server, running_bot, group, monkeypatch
):
    monkeypatch.setattr("bot.store.sqlite.database.CHECKPOINT_RETRY", 0.05)
    leaver = User(server, group.home.guild, "Flo")
    await leaver.ask(group.home, "settings", pings="dm")

    def stored():
        return any(leaver.id.to_bytes(8) in file.read_bytes() for file in running_bot.db.parent.glob("*-wal"))

    with closing(sqlite3.connect(running_bot.db, isolation_level=None)) as backup:
        backup.execute("BEGIN")
        backup.execute("SELECT * FROM players").fetchall()
        warning = await leaver.slash(group.home, "privacy", action="erase").answer()
        assert "Erased" in (await leaver.press(warning, "Erase everything").answer()).content
        await PlayerGroup.gather(server).open("airport")
        assert stored()
    await server.until(lambda: not stored())
