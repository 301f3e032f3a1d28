import json
import re

import discord
import pytest

from bot.service.moderation import bans
from tests.cogs.commands.player.games import HOUR, airport, labels, roll, say
from tests.cogs.simulator import press, reply


@pytest.fixture
def mo(sim):
    return sim.member("Mo", manage_messages=True)


async def test_a_ban_offers_the_seat_shuts_every_door_and_runs_out_across_a_restart(sim, mo):
    first, *_ = await airport(sim, 3)
    said = await say(sim, mo, "moderate ban", player=first, length="2 h")
    assert "is banned until" in said.content
    offer = sim.post
    assert "was banned by a moderator" in offer.content
    assert first.id in sim.pings()[-1][1]
    await sim.restart()
    elsewhere = sim.guild.create_text_channel("elsewhere")
    for refused in (
        await press(first, offer, "Take this seat"),
        await first.slash(elsewhere, "game new", game="hubs"),
        await first.slash(elsewhere, "hubs daily"),
    ):
        assert reply(refused).content == "You are banned from games in this server for another 2 hours."
    assert "A ban took your seat" in (await say(sim, first, "airport roll")).content
    await sim.env.advance_time(2 * HOUR + 1)
    assert not await sim.service.db.reader.execute_fetchall("SELECT * FROM bans")
    assert "The seat is yours" in reply(await press(first, offer, "Take this seat")).content


async def test_a_substitute_takes_a_banned_seat_but_its_moderator_may_not(sim, mo):
    first, *_ = await airport(sim, 3)
    await say(sim, mo, "moderate ban", player=first)
    offer = sim.post
    assert "cannot be a substitute" in reply(await press(mo, offer, "Take this seat")).content
    await press(sim.dee, offer, "Take this seat")
    session = await sim.session()
    assert session.seat_of(first.id) is None
    assert session.seats[session.seat_of(sim.dee.id)].playing


async def test_a_banned_host_leaves_the_lobby_and_finds_out_in_turns(sim, mo):
    lobby = await sim.lobby("airport")
    await say(sim, mo, "moderate ban", player=sim.ada, length="forever")
    assert [(seat.name, seat.host) for seat in (await sim.session()).seats] == [("Ben", True)]
    assert "banned you" in (await say(sim, sim.ada, "turns")).content
    assert "until a moderator lifts" in reply(await press(sim.ada, lobby, "Join")).content
    await say(sim, mo, "moderate unban", player=sim.ada)
    await press(sim.ada, lobby, "Join")
    assert len((await sim.session()).seats) == 2


async def test_a_ban_outlives_an_erasure_with_no_id_or_name(sim, mo):
    await say(sim, mo, "moderate ban", player=sim.ada)
    exported = json.loads(await sim.download(await say(sim, sim.ada, "privacy", action="export")))
    assert exported["bans"] == [{"server": str(sim.guild.id), "until": None}]
    assert [(entry["measure"], entry["part"]) for entry in exported["moderation"]] == [("ban", "player")]
    erased = reply(
        await press(sim.ada, await say(sim, sim.ada, "privacy", action="erase"), "Erase everything")
    )
    assert "to uphold 1 ban" in erased.content
    assert "banned" in (await say(sim, sim.ada, "game new", game="airport")).content
    assert await sim.service.privacy.summary(sim.ada.id) is None
    log = await say(sim, mo, "moderate log")
    assert "**Mo** banned someone who has erased their data for good." in log.content
    await press(mo, reply(await press(mo, log, "Bans")), "1: someone")
    assert "I store nothing about you." in (await say(sim, sim.ada, "privacy")).content


async def test_who_may_moderate(sim, mo):
    boss, role = sim.member("Boss", manage_guild=True), sim.guild.create_role("Organisers")
    olga = sim.guild.add_member(sim.env.create_user("Olga"), roles=[role])
    for command, options in (("ban", {"player": sim.ben}), ("pause", {}), ("resume", {}), ("log", {})):
        assert (
            "You need the **Manage Messages**"
            in (await say(sim, olga, f"moderate {command}", **options)).content
        )
    await say(sim, boss, "server", organisers_role=role)
    assert "banned for good" in (await say(sim, olga, "moderate ban", player=mo)).content
    assert "cannot moderate" in (await say(sim, mo, "moderate unban", player=mo)).content
    assert "Only a server manager" in (await say(sim, olga, "moderate ban", player=boss)).content
    assert "cannot ban yourself" in (await say(sim, olga, "moderate ban", player=olga)).content
    assert "is not banned" in (await say(sim, olga, "moderate unban", player=sim.ben)).content
    own = sim.guild.create_text_channel(
        "own", overwrites={sim.cy: discord.PermissionOverwrite(manage_messages=True)}
    )
    assert "whole server" in reply(await sim.cy.slash(own, "moderate ban", player=sim.ben)).content


async def test_a_ban_has_limits_and_holds_in_its_own_server_only(sim, mo, monkeypatch):
    monkeypatch.setattr(bans, "MOST_BANS", 1)
    for length, refusal in (
        ("0 min", "from 1 minute to 365 days"),
        ("400d", "from 1 minute"),
        ("soon", "cannot read"),
    ):
        assert refusal in (await say(sim, mo, "moderate ban", player=sim.ada, length=length)).content
    await say(sim, mo, "moderate ban", player=sim.ada)
    assert "the most that one may" in (await say(sim, mo, "moderate ban", player=sim.ben)).content
    assert "banned until" in (await say(sim, mo, "moderate ban", player=sim.ada, length="1d")).content
    assert await sim.service.bans.on(sim.guild.id, sim.ben.id) is None
    assert await sim.service.bans.on(sim.guild.id + 1, sim.ada.id) is None


async def test_a_moderator_who_is_playing_has_no_powers_over_that_game(sim, mo):
    await sim.start("airport", [mo, sim.ben])
    for command, options in (("pause", {}), ("resume", {}), ("deadline", {"length": "1 min"})):
        assert "who is not playing" in (await say(sim, mo, f"moderate {command}", **options)).content
    assert "They keep their seat" in (await say(sim, mo, "moderate ban", player=sim.ben)).content
    assert all(seat.playing for seat in (await sim.session()).seats)


async def test_a_pause_binds_the_players_and_the_log_tells_it_all_by_the_page(sim, mo):
    first, second = await airport(sim)
    paused = await say(sim, mo, "moderate pause")
    assert re.search(r"Otherwise it goes on by itself <t:\d+:R>\.", sim.post.content)
    assert sorted(sim.pings()[-1][1]) == sorted([first.id, second.id])
    await sim.restart()
    for command in ("game resume", "airport roll", "game pause"):
        assert "A moderator has paused" in (await say(sim, first, command)).content
    await press(mo, paused, "Resume")
    await roll(sim, first)
    assert await sim.mover() is second
    for hours in range(1, 8):
        await say(sim, mo, "moderate deadline", length=f"{hours} h")
    await say(sim, mo, "game remove", player=f"<@{first.id}>")
    await say(sim, mo, "game end")
    log = await say(sim, mo, "moderate log")
    latest = [line.partition(" · ")[2] for line in log.content.splitlines()[1:4]]
    assert latest == [
        "**Mo** ended game 1.",
        f"**Mo** removed **{first.name}** from game 1.",
        "**Mo** set the deadline of game 1 to 7 hours.",
    ]
    older = reply(await press(mo, log, "Older"))
    assert "**Mo** paused game 1." in older.content
    assert labels(older) == ["Newer", "Bans"]


async def test_a_lobby_shows_reliability_and_keeps_out_those_below_its_level(sim):
    first, second = await airport(sim)
    await roll(sim, first)
    for _ in range(2):
        await sim.env.advance_time(24 * HOUR + 1)
        await roll(sim, first)
    assert (
        "Reliability 0%: 0 of the last 2 decisions"
        in (await say(sim, first, "profile", player=second)).content
    )
    channel = sim.guild.create_text_channel("strict")
    lobby = await sim.lobby("airport", [sim.cy, first], channel, reliability="80%")
    assert "reliability 80% or more" in lobby.content
    assert "80%, and yours is 0%" in reply(await press(second, lobby, "Join")).content
    await say(sim, sim.cy, "game options", reliability="0")
    await press(second, lobby, "Join")
    shown = sim.posts()[0].content
    assert f"**{second.name}** · reliability 0%" in shown
    assert "**Cy** · host · newcomer" in shown


async def test_an_organiser_hosts_a_table_without_a_seat(sim):
    boss, role = sim.member("Boss", manage_guild=True), sim.guild.create_role("Organisers")
    olga, feed = (
        sim.guild.add_member(sim.env.create_user("Olga"), roles=[role]),
        sim.guild.create_text_channel("feed"),
    )
    assert "organisers' role" in (await say(sim, olga, "game new", game="airport", sit=False)).content
    await say(sim, boss, "server", organisers_role=role, feed=feed)
    lobby = await sim.lobby("airport", [olga], sit=False, seats=4)
    assert "4 seats free" in sim.posts(feed)[-1].content
    await sim.restart()
    await press(sim.ada, lobby, "Join")
    await press(sim.ada, lobby, "Leave")
    for _ in range(2):
        await press(olga, lobby, "Add computer")
    assert "at least one person" in reply(await press(olga, lobby, "Start")).content
    await say(sim, sim.ben, "play", game="airport")
    assert "Only this game's host" in reply(await press(sim.ben, lobby, "Start")).content
    await olga.slash(sim.channel, "game invite", player=sim.cy)
    await sim.begin(lobby)
    session = await sim.session()
    assert [seat.name for seat in session.seats] == ["Captain Alfa", "Captain Bravo", "Ben"]
    assert (session.status, session.invited, session.progress.organiser) == ("playing", [sim.cy.id], None)
    assert "is paused" in (await say(sim, olga, "moderate pause")).content


async def test_an_organisers_table_starts_once_full_and_expires_if_nobody_comes(sim, mo):
    await sim.lobby("hubs", [mo, sim.ada, sim.ben], sit=False, seats=2)
    await sim.env.advance_time(601)
    assert (await sim.session()).status == "playing"
    await sim.lobby("airport", [mo], sit=False, seats=2, pilots=2)
    await sim.env.advance_time(72 * HOUR + 1)
    assert (await sim.session()).ending == "expired"


async def test_a_banned_organiser_loses_their_tables_and_cannot_open_a_tournament(sim, mo):
    boss = sim.member("Boss", manage_guild=True)
    role = sim.guild.create_role("Organisers")
    olga = sim.guild.add_member(sim.env.create_user("Olga"), roles=[role])
    await say(sim, boss, "server", organisers_role=role)
    await sim.lobby("hubs", [olga], sit=False)
    empty = sim.session_id
    lobby = await sim.lobby("airport", [olga, sim.ada, sim.ben], sit=False)
    await say(sim, mo, "moderate ban", player=olga)
    assert (await sim.service.sessions.get(empty)).ending == "cancelled"
    assert [(seat.name, seat.host) for seat in (await sim.session()).seats] == [("Ada", True), ("Ben", False)]
    assert "Only this game's host" in reply(await press(olga, lobby, "Start")).content
    assert "cannot organise" in (await say(sim, olga, "tournament new", game="hubs", format="swiss")).content


async def test_someone_banned_from_a_lobby_is_told_in_private_at_the_hours_that_they_chose(sim, mo):
    await say(sim, sim.ben, "settings", time_zone="UTC", quiet_hours="23:00-07:00")
    await say(sim, sim.cy, "settings", pings="none")
    await sim.lobby("airport", 3)
    for person in (sim.ada, sim.ben, sim.cy):
        await say(sim, mo, "moderate ban", player=person)
    await sim.env.advance_time(60)
    await sim.restart()
    await sim.env.advance_time(24 * HOUR)
    ada, ben, cy = (sim.posts(person.user.dm_channel) for person in (sim.ada, sim.ben, sim.cy))
    assert [[post.created_at.hour for post in posts] for posts in (ada, ben, cy)] == [[0], [7], []]
    assert "banned you" in ben[0].content
    assert "banned you" in (await say(sim, sim.ben, "turns")).content


async def test_the_game_commands_know_the_same_moderators_as_moderate(sim, mo):
    boss, role = sim.member("Boss", manage_guild=True), sim.guild.create_role("Organisers")
    olga = sim.guild.add_member(sim.env.create_user("Olga"), roles=[role])
    await say(sim, boss, "server", organisers_role=role)
    await say(sim, boss, "moderate ban", player=mo)
    await sim.lobby("airport")
    assert "Only this game's host" in (await say(sim, mo, "game cancel")).content
    assert "live pace" in (await say(sim, olga, "game options", pace="live")).content
    assert "is closed" in (await say(sim, olga, "game cancel")).content
    await sim.start("airport", 3)
    assert "not playing" in (await say(sim, mo, "game end")).content
    assert "Only a moderator" in (await say(sim, mo, "game remove", player="Ben")).content
    assert "are removed" in (await say(sim, olga, "game remove", player="Ben")).content
    ending = await say(sim, olga, "game end")
    assert "Taken back" in reply(await press(olga, ending, "Take it back")).content
    elsewhere = sim.guild.create_text_channel("elsewhere")
    assert "goes on here" in reply(await olga.slash(elsewhere, "game move", game="2")).content
