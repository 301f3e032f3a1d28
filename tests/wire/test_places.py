"""The kinds of place that a game can be in, and what happens when one is lost."""

from unittest.mock import AsyncMock

import pytest

from bot.service.people.servers import SERVER_GRACE
from bot.store.queries import timers
from fake_discord.objects import BOT_ID
from fake_discord.player_group import PlayerGroup
from fake_discord.users import User
from tests.wire.test_access import LOCKOUTS, WEEK

LOSSES = LOCKOUTS | {
    "unavailable": (
        lambda server, group: server.set_available(group.home.guild, False),
        lambda server, group: server.set_available(group.home.guild, True),
    ),
}


async def time_left(running_bot, group):
    return (await running_bot.session(group)).progress.clocks[0].deadline - running_bot.service.now()


async def held(running_bot, group):
    await running_bot.eventually(lambda: running_bot.waiting(group))
    await running_bot.settle()
    assert "hold" in await running_bot.waiting(group)


async def test_clocks_stop_as_soon_as_the_channel_is_lost_and_start_when_it_is_back(server, running_bot):
    # At live pace, a long outage would also lengthen the deadline to 12 hours.
    group = await running_bot.start_game(pace="async")
    for loss, (shut_out, let_in) in LOSSES.items():
        before, left = len(group.channel.posts), await time_left(running_bot, group)
        shut_out(server, group)
        await held(running_bot, group)
        running_bot.skip(WEEK)
        assert await time_left(running_bot, group) == pytest.approx(left, abs=30), loss
        let_in(server, group)
        await running_bot.delivered(group)
        (board,) = group.channel.posts[before:]
        assert "your turn" in board.content
        running_bot.skip(60)
        assert await time_left(running_bot, group) == pytest.approx(left - 60, abs=30), loss


async def test_a_short_outage_of_a_server_stops_even_a_near_deadline_and_posts_no_board(
    server, running_bot, group
):
    before = len(group.channel.posts)
    running_bot.skip(await time_left(running_bot, group) - 8)
    server.set_available(group.home.guild, False)
    await held(running_bot, group)
    running_bot.skip(10)
    assert await time_left(running_bot, group) > 0
    server.set_available(group.home.guild, True)
    await running_bot.delivered(group)
    # The reminder fell due in the time that was skipped.
    assert all("is waiting" in post.content for post in group.channel.posts[before:])


async def test_what_was_lost_while_the_bot_was_down_is_noticed(server, running_bot, group):
    manager = User(server, group.home.guild, "Mo", moderator=True)
    only = server.channel(group.home.guild)
    await manager.ask(group.home, "server", add_channel=only)
    await running_bot.stop()
    server.set_thread(group.channel, archived=True, locked=True)
    server.delete(only)
    await running_bot.start()
    await held(running_bot, group)
    assert "**Game channels:** any" in await manager.ask(group.home, "server")


async def test_a_removal_during_a_disconnect_starts_the_erasure_and_stops_the_clocks(
    server, running_bot, group
):
    other, guild, db = await running_bot.start_game(), group.home.guild, running_bot.service.db
    running_bot.client.before_identify_hook = AsyncMock()  # It would pause for five seconds.
    server.gateway.end_session()
    server.remove_bot(guild)
    await running_bot.eventually(lambda: timers.is_set(db.reader, "server", guild.id))
    await held(running_bot, group)
    assert server.gateway.identifies == 2
    assert not await timers.is_set(db.reader, "server", other.home.guild.id)

    running_bot.skip(SERVER_GRACE)
    await running_bot.service.servers.forget_server(guild.id)
    assert not await running_bot.service.finder.in_server(guild.id)
    server.invite_bot(guild)
    await server.until(lambda: running_bot.client.is_in_server(guild.id))


async def test_without_a_bot_user_a_game_is_refused_with_the_invite_link(server, running_bot):
    group = PlayerGroup.gather(server, guild=server.guild(has_bot=False))
    refusal = await group.users[0].slash(group.home, "game new", game="aeropoly").answer()
    assert refusal.private
    assert f"authorize?client_id={BOT_ID}&scope=bot+applications.commands" in refusal.content
    server.invite_bot(group.home.guild)
    await group.open("aeropoly")


async def test_a_private_thread_is_refused_until_the_bot_is_added(server, running_bot):
    group = PlayerGroup.gather(server)
    group.home = server.thread(group.home, members=[user.id for user in group.users])
    assert "mentions @Hold Short" in await group.users[0].ask(group.home, "game new", game="aeropoly")
    assert not group.home.posts
    server.add_to_thread(group.home, BOT_ID)
    await group.start("aeropoly", pace="live")
    assert "board.png" in group.post.files


async def test_no_game_is_moved_into_a_private_thread_that_a_rival_cannot_see(server, running_bot, group):
    ada, ben = group.users
    den = server.thread(group.home, members=[ada.id, BOT_ID])
    for ada.moderator in (False, True):
        assert "**Ben** cannot see this private thread" in await ada.ask(den, "game move")
    server.add_to_thread(den, ben.id)
    assert "goes on here" in await ada.ask(den, "game move")


async def test_a_voice_channel_can_be_the_only_game_channel_and_deleting_it_blocks_nothing(
    server, running_bot
):
    group = PlayerGroup.gather(server)
    text, host = group.home, group.users[0]
    group.home, host.moderator = server.channel(text.guild, voice=True), True
    assert f"<#{group.home.id}>" in await host.ask(text, "server", add_channel=group.home)
    assert "cannot be opened" in await host.ask(text, "game new", game="aeropoly")
    await group.start("aeropoly", pace="live")
    assert group.channel is group.home

    server.delete(group.home)
    await held(running_bot, group)
    assert not (await host.slash(text, "game new", game="aeropoly").answer()).private


@pytest.mark.parametrize("command", ["turns", "game list"])
async def test_a_list_offers_to_move_a_game_whose_thread_was_deleted(server, running_bot, group, command):
    ada = await running_bot.mover(group)
    server.delete(group.channel)
    await held(running_bot, group)
    listing = await ada.slash(group.home, command).answer()
    assert "its channel was deleted" in listing.content
    assert str(group.channel.id) not in listing.content
    assert "goes on here" in (await ada.press(listing, "Move game").answer()).content
    await running_bot.delivered(group)
    assert "board.png" in group.home.posts[-1].files
    assert "deleted" not in await ada.ask(group.home, command)


async def test_an_onlooker_replays_a_game_in_an_archived_thread_unless_it_is_private(server, running_bot):
    for private in (False, True):
        group = PlayerGroup.gather(server)
        parent, onlooker = group.home, User(server, group.home.guild, "Flo")
        group.home = server.thread(parent, [BOT_ID] if private else None)
        await group.start("aeropoly", pace="live")
        moderator = User(server, parent.guild, "Mo", moderator=True)
        assert "two minutes" in await moderator.ask(group.home, "game end")
        assert "has ended" in await moderator.ask(group.home, "game end")
        await running_bot.delivered(group)
        server.set_thread(group.home, archived=True)
        said = await onlooker.ask(parent, "game replay", number=str(group.session_id))
        assert ("There is no game" if private else "the start") in said
