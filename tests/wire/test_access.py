"""The bot is shut out of a game's channel, or the channel is gone."""

import pytest

from fake_discord.users import User

WEEK = 7 * 24 * 3600

LOCKOUTS = {
    "cannot send": (
        lambda server, group: server.deny(group.home, "send_messages_in_threads"),
        lambda server, group: server.deny(group.home),
    ),
    "cannot see": (
        lambda server, group: server.deny(group.home, "view_channel"),
        lambda server, group: server.deny(group.home),
    ),
    "locked": (
        lambda server, group: server.set_thread(group.channel, archived=True, locked=True),
        lambda server, group: server.set_thread(group.channel),
    ),
    "removed": (
        lambda server, group: server.remove_bot(group.home.guild),
        lambda server, group: server.invite_bot(group.home.guild),
    ),
}


def refusals(server):
    return server.statuses[403] + server.statuses[404]


@pytest.mark.parametrize("lockout", LOCKOUTS)
async def test_a_refused_post_waits_without_a_loop_and_goes_when_access_returns(
    server, running_bot, group, lockout
):
    shut_out, let_in = LOCKOUTS[lockout]
    before = len(group.channel.posts)
    shut_out(server, group)
    await running_bot.settle()
    await running_bot.turn(group)
    await running_bot.settle()
    await running_bot.settle()
    assert refusals(server) <= 3

    running_bot.skip(WEEK)
    let_in(server, group)
    await running_bot.delivered(group)
    assert len(group.channel.posts) == before + 1
    assert (await running_bot.session(group)).progress.clocks[0].deadline > running_bot.service.now() + 150
    assert "⚠️" not in group.lobby.content
    await group.play(moves=2)


async def test_changes_that_do_not_let_the_bot_in_are_tried_less_and_less_often(
    server, running_bot, group, monkeypatch
):
    monkeypatch.setattr("cogs.delivery.worker.RETRIES", (60,))
    server.deny(group.home, "view_channel")
    await running_bot.settle()
    for extra in ("attach_files", "embed_links") * 3:
        server.deny(group.home, "view_channel", extra)
        await running_bot.settle()
    assert server.count(f"/channels/{group.channel.id}$", 403) == 2


async def test_an_archived_thread_is_reopened_by_the_next_post(server, running_bot, group):
    server.set_thread(group.channel, archived=True)
    await running_bot.stop()
    await running_bot.start()
    await running_bot.turn(group)
    await running_bot.delivered(group)
    assert not group.channel.archived
    assert not refusals(server)


async def test_without_attach_files_the_game_goes_on_in_text_until_it_is_given_back(
    server, running_bot, group
):
    server.deny(group.home, "attach_files")
    await running_bot.settle()
    before = len(group.channel.posts)
    for _ in range(3):
        await running_bot.turn(group)
    await running_bot.delivered(group)
    assert refusals(server) == 1
    for post in group.channel.posts[before:]:
        position = next(line for line in post.content.splitlines() if line.startswith("> "))
        assert all(user.name in position for user in group.users)
        assert "Attach Files" in post.content
    await group.play(moves=2)

    server.deny(group.home)
    await running_bot.settle()
    await running_bot.turn(group)
    await running_bot.delivered(group)
    assert "board.png" in group.post.files


async def test_board_brings_back_a_deleted_turn_post_and_a_deleted_lobby(server, running_bot, group):
    group.channel.posts.clear()
    await group.users[0].ask(group.channel, "game board")
    assert "board.png" in group.post.files
    await group.play(moves=1)

    host = group.users[0]
    lobby = await host.slash(group.home, "game new", game="hubs").answer()
    await running_bot.settle()
    group.home.posts.remove(lobby)
    await host.ask(group.home, "game board")
    group.users[1].press(group.home.posts[-1], "Join")
    await server.until(lambda: group.users[1].name in group.home.posts[-1].content)


async def test_board_on_a_parked_game_says_why_gives_the_controls_and_piles_up_nothing(
    server, running_bot, group
):
    before, mover = len(group.channel.posts), await running_bot.mover(group)
    server.set_thread(group.channel, locked=True)
    for _ in range(4):
        panel = await mover.slash(group.home, "game board").answer()
    assert "until a moderator unlocks it" in panel.content
    assert "until a moderator unlocks it" in group.lobby.content
    assert "Roll" in [control.get("label") for control in panel.controls]
    server.set_thread(group.channel)
    await running_bot.delivered(group)
    assert len(group.channel.posts) == before + 1


async def test_a_game_whose_thread_is_deleted_says_so_at_home_and_is_moved_there(server, running_bot, group):
    server.delete(group.channel)
    await server.until(lambda: "has been deleted" in group.lobby.content)
    running_bot.skip(WEEK)
    assert "goes on here" in await group.users[1].ask(group.home, "game move")
    await running_bot.delivered(group)
    group.channel = group.home
    assert [bool(post.files) for post in group.home.posts] == [False, True]
    assert "deleted" not in group.lobby.content
    assert (await running_bot.session(group)).progress.clocks[0].deadline > running_bot.service.now() + 150
    await group.play(moves=2)


async def test_a_game_whose_channel_is_deleted_is_listed_and_moved_with_its_unposted_turns(
    server, running_bot, group
):
    ada, elsewhere = group.users[0], server.channel(group.home.guild)
    await running_bot.stop()
    server.delete(group.home)
    await running_bot.start()
    await running_bot.turn(group)
    await running_bot.turn(group)
    assert "Aeropoly" in await ada.ask(elsewhere, "game list")
    (choice,) = (await ada.slash(elsewhere, "game move", typing="game", game="aero").answer())["choices"]
    await ada.ask(elsewhere, "game move", game=choice["value"])
    await running_bot.delivered(group)
    group.channel = elsewhere
    assert sum(bool(post.files) for post in elsewhere.posts) == 2
    await group.play(moves=2)


async def test_a_moderator_ends_a_game_whose_channel_is_deleted_and_nothing_is_left_waiting(
    server, running_bot, group
):
    guild = group.home.guild
    elsewhere, outsider = server.channel(guild), User(server, guild, "Flo")
    server.delete(group.home)
    await running_bot.settle()
    assert "not one of your open games" in await outsider.ask(
        elsewhere, "game end", game=str(group.session_id)
    )
    outsider.moderator = True
    assert "two minutes" in await outsider.ask(elsewhere, "game end", game=str(group.session_id))
    assert "has ended" in await outsider.ask(elsewhere, "game end", game=f" Game #{group.session_id}")
    await running_bot.delivered(group)


async def test_a_healthy_game_is_moved_by_a_player_and_leaves_word(server, running_bot, group):
    guild, thread, ada = group.home.guild, group.channel, group.users[0]
    busy, hidden, free = (
        await running_bot.start_game(guild=guild, thread=False),
        server.channel(guild),
        server.channel(guild),
    )
    server.hide(hidden, group.users[1])
    assert "already here" in await ada.ask(thread, "game move")
    assert "already a game here" in await ada.ask(busy.channel, "game move")
    assert "**Ben** cannot see this channel" in await ada.ask(hidden, "game move")
    assert "no open game" in await User(server, guild, "Flo").ask(free, "game move")

    await ada.ask(free, "game move")
    await server.until(lambda: f"moved to <#{free.id}>" in thread.posts[-1].content)
    assert f"moved to <#{free.id}>" in group.lobby.content
    group.channel = free
    await group.play(moves=2)


async def test_a_ping_for_closed_direct_messages_goes_to_the_channel(server, running_bot, group):
    for user in group.users:
        user.takes_dms = False
        await user.ask(group.home, "settings", pings="dm")
    await running_bot.turn(group)
    mover = await running_bot.mover(group)
    await server.until(lambda: mover.id in group.post.pings)
    assert refusals(server) == 1
