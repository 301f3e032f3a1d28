"""Discord fails, for a moment or for long."""

import itertools
from math import inf

import pytest

from bot import client
from cogs.delivery import worker
from tests.wire.party import Party
from tests.wire.server import SENDING

ACK, ANSWER = "POST /interactions/", "/webhooks/"


def sending(party):
    return f"POST /channels/{party.table.id}/messages"


async def test_whatever_goes_wrong_with_a_request_each_turn_is_posted_once(server, stage, party, monkeypatch):
    monkeypatch.setattr(client, "REQUEST_SECONDS", 1)
    await stage.stop()
    await stage.start()
    before = len(party.table.posts)
    faults = [
        (429, False),
        (500, True),
        (503, False),
        (503, True),
        ("reset", False),
        ("reset", True),
        ("hang", True),
    ]
    for count, (what, after) in enumerate(faults, 1):
        fault = server.fail(SENDING, what, after=after)
        await stage.turn(party)
        await stage.delivered(party)
        assert (fault.hits, len(party.table.posts)) == (1, before + count), (what, after)


async def test_attempts_back_off_and_end_while_other_channels_carry_on(server, stage, party, monkeypatch):
    monkeypatch.setattr(worker, "RETRIES", (0.02, 0.05, 0.1, 0.2))
    monkeypatch.setattr(worker, "MOST_FAILURES", 4)
    other = await stage.party()
    down = server.fail(sending(party), 503, inf)
    await stage.turn(party)
    await stage.turn(other)
    await stage.delivered(other)
    await server.until(lambda: down.hits == 4)
    await server.wait(lambda: down.hits > 4, 0.4)
    times = [call.at for call in server.calls if call.status == 503]
    gaps = [later - earlier for earlier, later in itertools.pairwise(times)]
    assert all(gap >= 0.8 * delay for gap, delay in zip(gaps, (0.02, 0.05, 0.1), strict=True))

    down.times = 0
    assert "Posted" in await party.people[0].ask(party.table, "game board")
    assert await stage.waiting(party) == []


async def test_a_channel_that_hangs_delays_no_other(server, stage, party):
    other = await stage.party()
    hung = server.fail(sending(party), "hang")
    await stage.turn(party)
    await server.until(lambda: hung.hits)
    await stage.turn(other)
    await stage.delivered(other)
    assert await stage.waiting(party) == ["turn"]


async def test_a_picture_that_discord_keeps_failing_on_is_left_out_in_the_end(server, stage, party, errors):
    server.fail(SENDING, 503, len(worker.RETRIES) + 1)
    await stage.turn(party)
    await stage.delivered(party)
    assert "No picture" in party.post.content
    assert len(errors.take()) == 1


async def test_a_status_message_that_cannot_be_edited_holds_up_no_turn(server, stage):
    party = Party.gather(server)
    await party.open("aeropoly", pace="live", thread=False)
    await stage.delivered(party)
    down = server.fail("PATCH /channels/", 503, inf)
    party.people[0].press(party.lobby, "Start")
    await server.until(lambda: "your turn" in party.post.content)
    down.times = 0
    await stage.delivered(party)
    assert "In play" in party.lobby.content


async def test_a_dropped_gateway_is_resumed_and_a_press_made_meanwhile_counts_once(server, stage, party):
    mover, post = await stage.mover(party), party.post
    server.gateway.drop()
    asked = mover.press(post, "Roll")
    await server.until(lambda: asked.reply or party.post is not post)
    assert (server.gateway.resumes, server.gateway.identifies) == (1, 1)
    assert await stage.moves(party) == 1
    await party.play(moves=2)


async def test_an_interaction_that_expired_unacknowledged_changes_nothing(server, stage, party):
    (await stage.mover(party)).press(party.post, "Roll").expired = True
    await server.until(lambda: server.count(ACK, 404))
    await stage.rest()
    assert (server.count(ACK, 404), server.count(ANSWER, 404), await stage.moves(party)) == (1, 0, 0)


@pytest.mark.parametrize("request_for", [ACK, ANSWER])
async def test_an_answer_outlasts_a_lost_connection(server, stage, party, request_for):
    for after in (False, True):
        fault = server.fail(request_for, "reset", after=after)
        assert "Aeropoly" in await party.people[0].ask(party.home, "game list")
        await stage.rest()
        assert fault.hits == 1


async def test_a_move_whose_reply_cannot_be_sent_is_kept(server, stage, party):
    mover = await stage.mover(party)
    expired = server.fail(ANSWER, 401, inf, code=50027)
    mover.slash(party.table, "aeropoly roll")
    await server.until(lambda: expired.hits)
    await stage.rest()
    assert (expired.hits, await stage.moves(party)) == (1, 1)


async def test_a_lobby_whose_first_response_is_lost_is_posted_all_the_same(server, stage):
    party = Party.gather(server)
    server.fail(ACK, "reset")
    party.people[0].slash(party.home, "game new", game="airport")
    (lobby,) = await server.until(lambda: party.home.posts)
    assert "Join" in [control.get("label") for control in lobby.controls]
