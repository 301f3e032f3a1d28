"""Awkward names, full tables, long runs of automatic play, and users who do not stop."""

import asyncio
import re

import pytest

from bot.service.running import limits
from fake_discord.player_group import PlayerGroup
from fake_discord.users import User
from games.registry import GAMES

NAMES = [
    "@everyone @here",
    "<@&1> <@1000> <#2>",
    "**_`||~~[x](http://a.b)",
    "https://discord.gg/abc",
    "🛫👩‍👩‍👧‍👦" * 12,
    "مرحبا \u202eשלום",
    "空港太郎 공항",
    "*W" * 50,
]


def everything_said(server):
    bodies = (call.body.get("data", call.body) for call in server.calls if isinstance(call.body, dict))
    return [body["content"] for body in bodies if body.get("content")]


@pytest.mark.parametrize("game", GAMES)
async def test_a_full_table_of_awkward_names_stays_text_and_within_the_limits(server, running_bot, game):
    group = await running_bot.start_game(game, NAMES[-GAMES[game].players[-1] :])
    await group.play(moves=6)
    for command in ("game list", "game log", "turns"):
        await group.users[0].ask(group.channel, command)
    server.deny(group.home, "attach_files")
    await group.users[0].ask(group.channel, "game board")
    for content in everything_said(server):
        assert not re.search(
            r"@everyone|@here|(?<!\\)<@&|<@1000>|://a\.b|discord\.gg/|\u202e|(?<!\\)\|\|", content
        )
    players = {user.id for user in group.users}
    assert all(set(post.pings) <= players for post in (*group.home.posts, *group.channel.posts))


async def test_a_lobby_that_opens_full_is_posted_once(server, running_bot):
    group = PlayerGroup.gather(server, 1)
    await group.open("airport", pilots=3)
    await running_bot.delivered(group)
    assert "The table is full" in group.lobby.content
    assert group.home.posts == [group.lobby]


async def test_five_hundred_turns_of_automatic_play_are_one_post_within_the_limits(server, running_bot):
    group = await running_bot.start_game("jumbojet", NAMES[-1:], pilots=5, length="classic", pace="async")
    before = len(group.channel.posts)
    await group.users[0].ask(group.channel, "game resign")
    await running_bot.delivered(group)
    running_bot.skip(121)
    await running_bot.service.timers.handlers["game"](group.session_id)
    await server.until(lambda: group.over, 120)
    assert (
        await running_bot.service.runner.ask(group.session_id, lambda change: change.table.state.turn) >= 500
    )
    assert len(group.channel.posts) <= before + 4


async def test_spam_is_refused_for_that_person_alone_and_a_move_is_never_counted(server, running_bot, group):
    spammer, player = group.users
    running_bot.service.limits.user.most, running_bot.service.limits.user.per_second = 10, 0.01
    outsider = User(server, group.home.guild, "Flo")
    replies = await asyncio.gather(*(outsider.ask(group.home, "game list") for _ in range(14)))
    assert sum("faster than I allow one person" in reply for reply in replies) == 4
    assert "Try again in" in (await outsider.press(group.post, "My panel").answer()).content
    await group.play(moves=30)
    assert not any("faster" in move.asked.reply.content for move in group.moves if move.asked.reply)
    assert "Aeropoly" in await player.ask(group.home, "game list")
    assert "Aeropoly" in await spammer.ask(group.home, "game list")


async def test_a_crowd_is_held_to_its_servers_limit(server, running_bot):
    running_bot.service.limits.server.most, running_bot.service.limits.server.per_second = 3, 0.01
    crowd, other = PlayerGroup.gather(server, 5), PlayerGroup.gather(server, 1)
    replies = await asyncio.gather(*(user.ask(crowd.home, "game list") for user in crowd.users))
    assert sum("faster than I allow one server" in reply for reply in replies) == 2
    assert "No game" in await other.users[0].ask(other.home, "game list")


async def test_one_person_cannot_make_the_bot_post_without_end(server, running_bot, group):
    running_bot.service.limits.posts.most, before = 3, len(group.channel.posts)
    replies = [await group.users[1].ask(group.channel, "game board") for _ in range(5)]
    assert ["post a lot" in reply for reply in replies] == [False, False, False, True, True]
    assert len(group.channel.posts) == before + 3
    assert "You have left" in await group.users[1].ask(group.channel, "game resign")


async def test_open_games_are_limited_for_a_host_and_for_a_server(server, running_bot, monkeypatch):
    monkeypatch.setattr(limits, "SERVER_GAMES", limits.HOSTED_GAMES + 1)
    group = PlayerGroup.gather(server, 3)
    ada, ben, cy = group.users

    def new(user):
        return user.ask(server.channel(group.home.guild), "game new", game="hubs")

    replies = await asyncio.gather(*(new(ada) for _ in range(27)))
    assert sum("already host 25 open games" in reply for reply in replies) == 2
    assert "Hubs" in await new(ben)
    assert "already has 26 open games" in await new(cy)
