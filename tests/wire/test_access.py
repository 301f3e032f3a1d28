"""The bot is shut out of a game's channel, or the channel is gone."""

import pytest

from tests.wire.people import Person
from tests.wire.server import SENDING

WEEK = 7 * 24 * 3600

LOCKOUTS = {
    "cannot send": (
        lambda server, party: server.deny(party.home, "send_messages_in_threads"),
        lambda server, party: server.deny(party.home),
    ),
    "cannot see": (
        lambda server, party: server.deny(party.home, "view_channel"),
        lambda server, party: server.deny(party.home),
    ),
    "locked": (
        lambda server, party: server.set_thread(party.table, archived=True, locked=True),
        lambda server, party: server.set_thread(party.table),
    ),
    "removed": (
        lambda server, party: server.remove_bot(party.home.guild),
        lambda server, party: server.invite_bot(party.home.guild),
    ),
}


def refusals(server):
    return server.statuses[403] + server.statuses[404]


@pytest.mark.parametrize("lockout", LOCKOUTS)
async def test_a_refused_post_waits_without_a_loop_and_goes_when_access_returns(
    server, stage, party, lockout
):
    shut_out, let_in = LOCKOUTS[lockout]
    before = len(party.table.posts)
    shut_out(server, party)
    await stage.rest()
    await stage.turn(party)
    await stage.rest()
    await stage.rest()
    assert 1 <= refusals(server) <= 2

    stage.skip(WEEK)
    let_in(server, party)
    await stage.delivered(party)
    assert len(party.table.posts) == before + 1
    assert (await stage.session(party)).progress.clocks[0].deadline > stage.service.now() + 150
    assert "⚠️" not in party.lobby.content
    await party.play(moves=2)


async def test_changes_that_do_not_let_the_bot_in_are_tried_less_and_less_often(
    server, stage, party, monkeypatch
):
    monkeypatch.setattr("cogs.delivery.worker.RETRIES", (60,))
    server.deny(party.home, "view_channel")
    await stage.turn(party)
    for extra in ("attach_files", "embed_links") * 3:
        server.deny(party.home, "view_channel", extra)
        await stage.rest()
    assert server.count(SENDING, 403) == 2


async def test_an_archived_thread_is_reopened_by_the_next_post(server, stage, party):
    server.set_thread(party.table, archived=True)
    await stage.stop()
    await stage.start()
    await stage.turn(party)
    await stage.delivered(party)
    assert not party.table.archived
    assert not refusals(server)


async def test_without_attach_files_the_game_goes_on_in_text_until_it_is_given_back(server, stage, party):
    server.deny(party.home, "attach_files")
    await stage.rest()
    before = len(party.table.posts)
    for _ in range(3):
        await stage.turn(party)
    await stage.delivered(party)
    assert refusals(server) == 1
    for post in party.table.posts[before:]:
        position = next(line for line in post.content.splitlines() if line.startswith("> "))
        assert all(person.name in position for person in party.people)
        assert "Attach Files" in post.content
    await party.play(moves=2)

    server.deny(party.home)
    await stage.rest()
    await stage.turn(party)
    await stage.delivered(party)
    assert "board.png" in party.post.files


async def test_board_brings_back_a_deleted_turn_post_and_a_deleted_lobby(server, stage, party):
    party.table.posts.clear()
    await party.people[0].ask(party.table, "game board")
    assert "board.png" in party.post.files
    await party.play(moves=1)

    host = party.people[0]
    lobby = await host.slash(party.home, "game new", game="hubs").answer()
    await stage.rest()
    party.home.posts.remove(lobby)
    await host.ask(party.home, "game board")
    party.people[1].press(party.home.posts[-1], "Join")
    await server.until(lambda: party.people[1].name in party.home.posts[-1].content)


async def test_board_on_a_parked_game_says_why_gives_the_controls_and_piles_up_nothing(server, stage, party):
    before, mover = len(party.table.posts), await stage.mover(party)
    server.set_thread(party.table, locked=True)
    for _ in range(4):
        panel = await mover.slash(party.home, "game board").answer()
    assert "until a moderator unlocks it" in panel.content
    assert "until a moderator unlocks it" in party.lobby.content
    assert "Roll" in [control.get("label") for control in panel.controls]
    server.set_thread(party.table)
    await stage.delivered(party)
    assert len(party.table.posts) == before + 1


async def test_a_game_whose_thread_is_deleted_says_so_at_home_and_is_moved_there(server, stage, party):
    server.delete(party.table)
    await server.until(lambda: "has been deleted" in party.lobby.content)
    stage.skip(WEEK)
    assert "goes on here" in await party.people[1].ask(party.home, "game move")
    await stage.delivered(party)
    party.table = party.home
    assert [bool(post.files) for post in party.home.posts] == [False, True]
    assert "deleted" not in party.lobby.content
    assert (await stage.session(party)).progress.clocks[0].deadline > stage.service.now() + 150
    await party.play(moves=2)


async def test_a_game_whose_channel_is_deleted_is_listed_and_moved_with_its_unposted_turns(
    server, stage, party
):
    ada, elsewhere = party.people[0], server.channel(party.home.guild)
    await stage.stop()
    server.delete(party.home)
    await stage.start()
    await stage.turn(party)
    await stage.turn(party)
    assert "Aeropoly" in await ada.ask(elsewhere, "game list")
    (choice,) = (await ada.slash(elsewhere, "game move", typing="game", game="aero").answer())["choices"]
    await ada.ask(elsewhere, "game move", game=choice["value"])
    await stage.delivered(party)
    party.table = elsewhere
    assert sum(bool(post.files) for post in elsewhere.posts) == 2
    await party.play(moves=2)


async def test_a_moderator_ends_a_game_whose_channel_is_deleted_and_nothing_is_left_waiting(
    server, stage, party
):
    guild = party.home.guild
    elsewhere, outsider = server.channel(guild), Person(server, guild, "Flo")
    server.delete(party.home)
    await stage.rest()
    assert "not one of your open games" in await outsider.ask(
        elsewhere, "game end", game=str(party.session_id)
    )
    outsider.moderator = True
    assert "has ended" in await outsider.ask(elsewhere, "game end", game=f" Game #{party.session_id}")
    await stage.delivered(party)


async def test_a_healthy_game_is_moved_by_a_player_and_leaves_word(server, stage, party):
    guild, thread, ada = party.home.guild, party.table, party.people[0]
    busy, hidden, free = (
        await stage.party(guild=guild, thread=False),
        server.channel(guild),
        server.channel(guild),
    )
    server.hide(hidden, party.people[1])
    assert "already here" in await ada.ask(thread, "game move")
    assert "already a game here" in await ada.ask(busy.table, "game move")
    assert "**Ben** cannot see this channel" in await ada.ask(hidden, "game move")
    assert "no open game" in await Person(server, guild, "Flo").ask(free, "game move")

    await ada.ask(free, "game move")
    await server.until(lambda: f"moved to <#{free.id}>" in thread.posts[-1].content)
    assert f"moved to <#{free.id}>" in party.lobby.content
    party.table = free
    await party.play(moves=2)


async def test_a_ping_for_closed_direct_messages_goes_to_the_channel(server, stage, party):
    for person in party.people:
        person.takes_dms = False
        await person.ask(party.home, "settings", pings="dm")
    await stage.turn(party)
    mover = await stage.mover(party)
    await server.until(lambda: mover.id in party.post.pings)
    assert refusals(server) == 1
