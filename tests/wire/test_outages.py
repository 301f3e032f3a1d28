"""Discord fails, for a moment or for long."""

import itertools
from math import inf

import pytest

from bot import client
from cogs.delivery import worker
from fake_discord.player_group import PlayerGroup
from fake_discord.server import SENDING

ACK, ANSWER = "POST /interactions/", "/webhooks/"


def sending(group):
    return f"POST /channels/{group.channel.id}/messages"


async def test_whatever_goes_wrong_with_a_request_each_turn_is_posted_once(
    server, running_bot, group, monkeypatch
):
    monkeypatch.setattr(client, "REQUEST_SECONDS", 1)
    await running_bot.stop()
    await running_bot.start()
    before = len(group.channel.posts)
    failures = [
        (429, False),
        (500, True),
        (503, False),
        (503, True),
        ("reset", False),
        ("reset", True),
        ("hang", True),
    ]
    for count, (what, after) in enumerate(failures, 1):
        failure = server.fail(SENDING, what, after=after)
        await running_bot.turn(group)
        await running_bot.delivered(group)
        assert (failure.hits, len(group.channel.posts)) == (1, before + count), (what, after)


async def test_attempts_back_off_and_end_while_other_channels_carry_on(
    server, running_bot, group, monkeypatch
):
    monkeypatch.setattr(worker, "RETRIES", (0.02, 0.05, 0.1, 0.2))
    monkeypatch.setattr(worker, "MOST_FAILURES", 4)
    other = await running_bot.start_game()
    down = server.fail(sending(group), 503, inf)
    await running_bot.turn(group)
    await running_bot.turn(other)
    await running_bot.delivered(other)
    await server.until(lambda: down.hits == 4)
    await server.wait(lambda: down.hits > 4, 0.4)
    times = [call.at for call in server.calls if call.status == 503]
    gaps = [later - earlier for earlier, later in itertools.pairwise(times)]
    assert all(gap >= 0.8 * delay for gap, delay in zip(gaps, (0.02, 0.05, 0.1), strict=True))

    down.times = 0
    assert "Posted" in await group.users[0].ask(group.channel, "game board")
    assert await running_bot.waiting(group) == []


async def test_a_channel_that_hangs_delays_no_other(server, running_bot, group):
    other = await running_bot.start_game()
    hung = server.fail(sending(group), "hang")
    await running_bot.turn(group)
    await server.until(lambda: hung.hits)
    await running_bot.turn(other)
    await running_bot.delivered(other)
    assert await running_bot.waiting(group) == ["turn"]


async def test_a_picture_that_discord_keeps_failing_on_is_left_out_in_the_end(
    server, running_bot, group, errors
):
    server.fail(SENDING, 503, len(worker.RETRIES) + 1)
    await running_bot.turn(group)
    await running_bot.delivered(group)
    assert "No picture" in group.post.content
    assert len(errors.take()) == 1


async def test_a_status_message_that_cannot_be_edited_holds_up_no_turn(server, running_bot):
    group = PlayerGroup.gather(server)
    await group.open("aeropoly", pace="live", thread=False)
    await running_bot.delivered(group)
    down = server.fail("PATCH /channels/", 503, inf)
    group.users[0].press(group.lobby, "Start")
    await server.until(lambda: "your turn" in group.post.content)
    down.times = 0
    await running_bot.delivered(group)
    assert "In play" in group.lobby.content


async def test_a_dropped_gateway_is_resumed_and_a_press_made_meanwhile_counts_once(
    server, running_bot, group
):
    mover, post = await running_bot.mover(group), group.post
    server.gateway.drop()
    asked = mover.press(post, "Roll")
    await server.until(lambda: asked.reply or group.post is not post)
    assert (server.gateway.resumes, server.gateway.identifies) == (1, 1)
    assert await running_bot.moves(group) == 1
    await group.play(moves=2)


async def test_an_interaction_that_expired_unacknowledged_changes_nothing(server, running_bot, group):
    (await running_bot.mover(group)).press(group.post, "Roll").expired = True
    await server.until(lambda: server.count(ACK, 404))
    await running_bot.settle()
    assert (server.count(ACK, 404), server.count(ANSWER, 404), await running_bot.moves(group)) == (1, 0, 0)


@pytest.mark.parametrize("request_for", [ACK, ANSWER])
async def test_an_answer_outlasts_a_lost_connection(server, running_bot, group, request_for):
    for after in (False, True):
        failure = server.fail(request_for, "reset", after=after)
        assert "Aeropoly" in await group.users[0].ask(group.home, "game list")
        await running_bot.settle()
        assert failure.hits == 1


async def test_a_move_whose_reply_cannot_be_sent_is_kept(server, running_bot, group):
    mover = await running_bot.mover(group)
    expired = server.fail(ANSWER, 401, inf, code=50027)
    mover.slash(group.channel, "aeropoly roll")
    await server.until(lambda: expired.hits)
    await running_bot.settle()
    assert (expired.hits, await running_bot.moves(group)) == (1, 1)


async def test_a_lobby_whose_first_response_is_lost_is_posted_all_the_same(server, running_bot):
    group = PlayerGroup.gather(server)
    server.fail(ACK, "reset")
    group.users[0].slash(group.home, "game new", game="airport")
    (lobby,) = await server.until(lambda: group.home.posts)
    assert "Join" in [control.get("label") for control in lobby.controls]
