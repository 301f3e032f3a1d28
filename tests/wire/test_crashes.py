"""A process that dies, or is away for a long time."""

import asyncio
import itertools

import pytest

from cogs.delivery import worker
from tests.wire.chaos import Chaos
from tests.wire.party import Party
from tests.wire.server import SENDING

DAY = 24 * 3600


async def test_kill_9_during_play_loses_and_repeats_nothing(tmp_path):
    tables = [{"game": "airport", "pace": pace} for pace in ("live", "async")]
    chaos = await Chaos(tmp_path, tables, seed=1).run(kills=2, moves_after=3)
    assert chaos.faults == [], chaos.process.log
    assert chaos.figures["posts sent but not recorded"] == 1
    assert chaos.figures["moves logged"] >= 6


async def stop_between_sending_and_recording(stage, party):
    held = stage.server.fail(SENDING, "hang", after=True)
    await stage.turn(party)
    await stage.server.until(lambda: held.hits)
    await stage.stop()


@pytest.mark.parametrize(
    ("outage", "denied", "copies"),
    [(DAY, [], 1), (0, ["read_message_history"], 1), (DAY, ["read_message_history"], 2)],
    ids=["history finds it", "the nonce stops it", "with neither it is repeated, not lost"],
)
async def test_a_post_that_was_sent_but_not_recorded(server, stage, party, outage, denied, copies):
    before = len(party.table.posts)
    await stop_between_sending_and_recording(stage, party)
    server.deny(party.home, *denied)
    stage.skip(outage)
    server.nonce_life -= outage
    await stage.start()
    await stage.delivered(party)
    assert len(party.table.posts) == before + copies


async def test_a_post_that_never_arrived_is_not_mistaken_for_the_one_before(server, stage, party):
    before, held = len(party.table.posts), server.fail(SENDING, "hang")
    await stage.turn(party)
    await server.until(lambda: held.hits)
    await stage.stop()
    await stage.start()
    await stage.delivered(party)
    assert len(party.table.posts) == before + 1


async def test_a_post_that_arrived_and_was_deleted_does_not_hold_up_the_next(stage, party):
    await stop_between_sending_and_recording(stage, party)
    party.table.posts.pop()
    before = len(party.table.posts)
    await stage.start()
    await stage.turn(party)
    await stage.delivered(party)
    assert len(party.table.posts) == before + 1


async def test_a_long_backlog_in_one_game_goes_out_as_one_post_with_one_ping(server, stage, party):
    before = len(party.table.posts)
    server.deny(party.home, "send_messages_in_threads")
    for _ in range(8):
        await stage.turn(party)
    await stage.rest()
    stage.skip(DAY)
    server.deny(party.home)
    await stage.delivered(party)
    (post,) = party.table.posts[before:]
    assert post.pings == [(await stage.mover(party)).id]
    assert post.content.count("rolled") + post.content.count("flew") + post.content.count("played") >= 4
    assert (await stage.session(party)).progress.clocks[0].deadline > stage.service.now() + 150
    assert post.controls


async def test_a_backlog_in_many_games_keeps_under_the_rate_limit_and_behind_new_posts(server, stage, party):
    lobbies = [Party.gather(server, 1, party.home.guild) for _ in range(60)]
    await asyncio.gather(*(lobby.open("hubs") for lobby in lobbies))
    await stage.rest()
    async with stage.service.db.transaction() as db:
        await db.execute_fetchall(
            """INSERT INTO outbox (lane, game_id, created_at, post) SELECT id, id, created_at,
            '{"kind": "notice", "notes": [{"text": "Old news"}]}' FROM games WHERE kind = 'hubs'"""
        )
    await stage.stop()
    server.per_second, sent = 30, server.count(SENDING)
    await stage.start(request_limit=20)
    await stage.turn(party)
    await server.until(lambda: server.count(SENDING, 200) == sent + 61)
    order = [call.path for call in server.calls if call.path.endswith("/messages")][sent:]
    assert order.index(f"/channels/{party.table.id}/messages") <= 20 + 2 * worker.BACKLOG_AT_ONCE
    assert not server.statuses[429]


async def test_commands_are_synced_only_when_ours_or_discords_have_changed(server, stage, monkeypatch):
    async def syncs_after_a_restart():
        await stage.stop()
        await stage.start()
        return server.count("PUT .*/commands")

    assert await syncs_after_a_restart() == 1
    del server.commands["help"]
    assert await syncs_after_a_restart() == 2
    assert "help" in server.commands
    monkeypatch.setattr("cogs.registry.GAME_COGS", ("cogs.games.hubs.commands",))
    assert await syncs_after_a_restart() == 3
    assert "airport" not in server.commands


async def test_a_failed_sync_leaves_the_old_commands_working(server, stage, errors):
    await stage.stop()
    del server.commands["help"]
    server.fail("PUT .*/commands", 400, code=30034)
    await stage.start()
    assert "old form" in errors.take()[0]
    await stage.party()


async def test_a_bot_that_keeps_restarting_spreads_out_its_last_connections(server, stage, caplog):
    await stage.stop()
    server.starts = {"remaining": 150, "reset_after": 30_000}
    await stage.start()
    asked = [call.at for call in server.calls if call.path == "/gateway/bot"][-2:]
    assert all(later - earlier >= 0.3 for earlier, later in itertools.pairwise(asked))
    assert "started very often" in caplog.text
