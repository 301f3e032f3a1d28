"""Awkward names, full tables, long runs of automatic play, and people who do not stop."""

import asyncio
import re

import pytest

from bot.service.running import limits
from games.registry import GAMES
from tests.wire.party import Party
from tests.wire.people import Person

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
async def test_a_full_table_of_awkward_names_stays_text_and_within_the_limits(server, stage, game):
    party = await stage.party(game, NAMES[-GAMES[game].players[-1] :])
    await party.play(moves=6)
    for command in ("game list", "game log", "turns"):
        await party.people[0].ask(party.table, command)
    server.deny(party.home, "attach_files")
    await party.people[0].ask(party.table, "game board")
    for content in everything_said(server):
        assert not re.search(
            r"@everyone|@here|(?<!\\)<@&|<@1000>|://a\.b|discord\.gg/|\u202e|(?<!\\)\|\|", content
        )
    players = {person.id for person in party.people}
    assert all(set(post.pings) <= players for post in (*party.home.posts, *party.table.posts))


async def test_five_hundred_turns_of_automatic_play_are_one_post_within_the_limits(server, stage):
    party = await stage.party("jumbojet", NAMES[-1:], pilots=5, length="classic", pace="async")
    before = len(party.table.posts)
    await party.people[0].ask(party.table, "game resign")
    await server.until(lambda: party.over, 120)
    assert await stage.service.runner.ask(party.session_id, lambda change: change.table.state.turn) >= 500
    assert len(party.table.posts) <= before + 3


async def test_spam_is_refused_for_that_person_alone_and_a_move_is_never_counted(server, stage, party):
    spammer, player = party.people
    stage.service.limits.user.most, stage.service.limits.user.per_second = 10, 0.01
    outsider = Person(server, party.home.guild, "Flo")
    replies = await asyncio.gather(*(outsider.ask(party.home, "game list") for _ in range(14)))
    assert sum("faster than I allow one person" in reply for reply in replies) == 4
    assert "Try again in" in (await outsider.press(party.post, "My panel").answer()).content
    await party.play(moves=30)
    assert not any("faster" in move.asked.reply.content for move in party.moves if move.asked.reply)
    assert "Aeropoly" in await player.ask(party.home, "game list")
    assert "Aeropoly" in await spammer.ask(party.home, "game list")


async def test_a_crowd_is_held_to_its_servers_limit(server, stage):
    stage.service.limits.server.most, stage.service.limits.server.per_second = 3, 0.01
    crowd, other = Party.gather(server, 5), Party.gather(server, 1)
    replies = await asyncio.gather(*(person.ask(crowd.home, "game list") for person in crowd.people))
    assert sum("faster than I allow one server" in reply for reply in replies) == 2
    assert "No game" in await other.people[0].ask(other.home, "game list")


async def test_one_person_cannot_make_the_bot_post_without_end(server, stage, party):
    stage.service.limits.noise.most, before = 3, len(party.table.posts)
    replies = [await party.people[1].ask(party.table, "game board") for _ in range(5)]
    assert ["post a lot" in reply for reply in replies] == [False, False, False, True, True]
    assert len(party.table.posts) == before + 3
    assert "You have left" in await party.people[1].ask(party.table, "game resign")


async def test_open_games_are_limited_for_a_host_and_for_a_server(server, stage, monkeypatch):
    monkeypatch.setattr(limits, "SERVER_GAMES", limits.HOSTED_GAMES + 1)
    party = Party.gather(server, 3)
    ada, ben, cy = party.people

    def new(person):
        return person.ask(server.channel(party.home.guild), "game new", game="hubs")

    replies = await asyncio.gather(*(new(ada) for _ in range(27)))
    assert sum("already host 25 open games" in reply for reply in replies) == 2
    assert "Hubs" in await new(ben)
    assert "already has 26 open games" in await new(cy)
