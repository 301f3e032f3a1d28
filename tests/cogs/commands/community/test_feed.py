"""The feed: open tables, results, pings for a new table, and champions."""

from datetime import UTC, datetime

import discord
import pytest

from cogs.ui import text
from tests.cogs.commands.community.tables import DAY, HOUR, play, role_pings, said, wait, wait_until
from tests.cogs.simulator import offered, press, reply


@pytest.fixture
async def role(sim, boss, feed):
    role = sim.guild.create_role("Players", mentionable=True)
    await boss.slash(sim.channel, "server", players_role=role)
    return role


async def test_there_is_no_feed_until_it_is_set_and_a_quiet_server_gets_no_filler(sim, boss):
    await sim.lobby("hubs", 1, invite_only=True)
    assert len(sim.posts()) == 1
    feed = sim.guild.create_text_channel("feed")
    await boss.slash(sim.channel, "server", feed=feed)
    await wait(sim, 10 * DAY)
    (board,) = said(sim, feed)
    assert "Nobody is waiting" in board


async def test_one_message_follows_a_table_from_open_to_a_substitute_to_its_result(sim, feed):
    await sim.lobby("aeropoly", 1, seats=3, length="quick")
    assert "2 seats free" in said(sim, feed)[0]
    for person in (sim.ben, sim.cy):
        await press(person, sim.posts(feed)[0], "Join Aeropoly")
    await wait(sim, 600)
    assert "Nobody is waiting" in said(sim, feed)[0]
    await sim.service.runner.change(
        sim.session_id, lambda change: setattr(change.session.seats[2], "covered", True)
    )
    await sim.settle()
    await sim.restart()
    assert "wants a substitute for **Cy**" in said(sim, feed)[0]
    await press(sim.dee, sim.posts(feed)[0], "Substitute")
    session = await sim.finish()
    await wait(sim, 1)
    board, result = said(sim, feed)
    assert "Nobody is waiting" in board
    assert result.startswith(f"🏁 **{session.seats[session.progress.ranks.index(1)].name}** won")


async def test_deleting_the_feeds_channel_turns_it_off(sim, feed):
    sim.env.backend.delete_channel(feed.id)
    await sim.env.settle()
    assert (await sim.service.preferences.of_server(sim.guild.id)).feed is None


async def test_the_feed_says_nothing_of_a_private_channel(sim, feed):
    shut, open_ = (discord.PermissionOverwrite(view_channel=allowed) for allowed in (False, True))
    rights = {sim.guild.default_role: shut, sim.ada: open_, sim.ben: open_, sim.guild.me: open_}
    lobby = await sim.lobby("hubs", 2, sim.guild.create_text_channel("staff", overwrites=rights))
    assert "Nobody is waiting" in said(sim, feed)[0]
    await sim.begin(lobby)
    await sim.finish()
    await wait(sim, 1)
    assert len(said(sim, feed)) == 1


async def test_a_long_list_fits_and_every_line_has_its_button(sim, feed):
    crowd = [sim.member(f"{n}" + "_*" * 15) for n in range(7)]
    for _ in range(4):
        await sim.lobby("hubs", crowd)
    (board,) = sim.posts(feed)
    joins = [label for label, _, _ in offered(board) if label.startswith("Join")]
    assert text.size(board.content) <= 2000
    assert 0 < len(joins) == board.content.count("1 seat free") < 4
    assert f"And {4 - len(joins)} more" in board.content


async def test_the_role_is_pinged_once_an_hour_and_never_over_someones_quiet_hours(sim, feed, role):
    await wait_until(sim, 20)
    for person in (sim.cy, sim.dee):
        assert "will ping you" in reply(await press(person, sim.posts(feed)[0], "Ping me")).content
    await sim.dee.slash(sim.channel, "settings", quiet_hours="22-8")
    await play(sim, sim.ada, game="airport")
    await wait(sim, HOUR - 60)
    await play(sim, sim.ada, game="hubs")
    assert (role_pings(sim), sim.pings()) == ([role.id], [])
    await wait(sim, 2 * HOUR)
    await play(sim, sim.ada, game="jumbojet")
    assert (role_pings(sim), [ids for _, ids, _ in sim.pings()]) == ([role.id], [[sim.cy.id]])
    assert len(sim.posts(feed)) == 1


async def test_ping_me_gives_and_takes_the_role_or_says_who_can(sim, feed, role):
    held = sim.env.backend.get_member(sim.guild.id, sim.cy.id).role_ids
    answer = reply(await press(sim.cy, sim.posts(feed)[0], "Ping me"))
    assert role.id in held
    await press(sim.cy, answer, "Stop")
    assert role.id not in sim.env.backend.get_member(sim.guild.id, sim.cy.id).role_ids
    sim.env.inject_error("PUT", "/guilds/*/members/*/roles/*", status=403, code=50013)
    assert "**Manage Roles**" in reply(await press(sim.cy, sim.posts(feed)[0], "Ping me")).content
    assert await sim.service.subscriptions.wanting_tables(sim.guild.id) == ([], [])


async def test_a_seasons_champions_are_posted_once_with_a_picture(sim, feed, boss):
    await sim.start("hubs")
    session = await sim.finish()
    winner = session.seats[session.progress.ranks.index(1)]
    await wait(sim, 1)
    sim.guild.remove_member(sim.actor(winner.discord_id))
    await sim.restart(down_for=8 * DAY)
    assert winner.name not in reply(await boss.slash(sim.channel, "leaderboard")).content
    now = sim.env.now()
    months = now.year * 12 + (now.month + 2) // 3 * 3
    ends = datetime(months // 12, months % 12 + 1, 1, tzinfo=UTC)
    await sim.restart(down_for=(ends - now).total_seconds() + HOUR)
    await wait(sim, 2 * DAY)
    (post,) = [message for message in sim.posts(feed) if "champions" in message.content]
    assert f"{now.year} Q{(now.month + 2) // 3}" in post.content
    assert f"Hubs and Spokes: **{winner.name}**" in post.content
    assert (await sim.download(post)).startswith(b"\x89PNG")


async def test_a_covered_seat_that_goes_bankrupt_is_offered_no_more(sim, feed):
    await sim.start("airport", 3)
    await sim.service.runner.change(
        sim.session_id, lambda change: setattr(change.session.seats[2], "covered", True)
    )
    await sim.rig(lambda state: setattr(state.airlines[2], "out", 1))
    assert "Nobody is waiting" in said(sim, feed)[0]
    assert not offered(sim.posts()[0])
    assert "captain has your seat" not in reply(await sim.cy.slash(sim.channel, "turns")).content
    assert await sim.service.digests.sessions(sim.cy.id) == []


async def test_the_feed_stops_naming_a_private_channel_that_is_unlisted(sim, feed, boss):
    shut, open_ = (discord.PermissionOverwrite(view_channel=allowed) for allowed in (False, True))
    rights = {sim.guild.default_role: shut, sim.ada: open_, boss: open_, sim.guild.me: open_}
    await sim.lobby("hubs", 1, staff := sim.guild.create_text_channel("staff", overwrites=rights))
    panel = reply(await boss.slash(sim.channel, "server", add_channel=staff))
    assert "seats free" in said(sim, feed)[0]
    await press(boss, panel, "#staff")
    assert "Nobody is waiting" in said(sim, feed)[0]
