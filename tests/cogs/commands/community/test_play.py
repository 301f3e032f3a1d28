"""`/play`, the avoid list, and tables that start by themselves."""

import json

import discord

from bot.service.matchmaking import avoids, matchmaker
from bot.service.running import limits
from tests.cogs.commands.community.tables import DAY, HOUR, play, said, wait
from tests.cogs.simulator import offered, press, reply


async def seated(sim):
    return [seat.name for seat in (await sim.session()).seats]


async def test_play_opens_a_table_with_no_host_that_starts_ten_minutes_after_it_fills(sim):
    assert "I opened" in (await play(sim, sim.ada, game="airport")).content
    assert "already waiting" in (await play(sim, sim.ada)).content
    for person in (sim.ben, sim.cy, sim.dee):
        assert "You have a seat" in (await play(sim, person)).content
    session = await sim.session()
    assert (session.hosted, session.requires_plans) == (False, True)
    assert [set(ids) for _, ids, _ in sim.pings()] == [{sim.ada.id, sim.ben.id, sim.cy.id}]
    assert "has no host" in reply(await sim.ada.slash(sim.channel, "game cancel")).content
    await wait(sim, 9 * 60)
    await sim.restart()
    assert (await sim.session()).status == "lobby"
    await wait(sim, 61)
    (thread,) = sim.channel.threads
    assert (await sim.session()).channel_id == thread.id
    assert sim.pings()[-1][:2] == (thread.id, [(await sim.mover()).id])


async def test_two_people_start_after_twelve_hours_or_five_minutes_live(sim):
    for pace, seconds in (("async", 12 * HOUR), ("live", 300)):
        for person in (sim.ada, sim.ben):
            await play(sim, person, game="aeropoly", pace=pace)
        await wait(sim, seconds - 10)
        assert (await sim.session()).status == "lobby"
        await wait(sim, 10)
        assert (await sim.session()).status == "playing"


async def test_someone_left_alone_is_offered_computers_and_a_late_second_player_starts_the_game(sim):
    await play(sim, sim.ada, game="jumbojet")
    await wait(sim, 12 * HOUR)
    offer = sim.post
    assert [ids for _, ids, _ in sim.pings()] == [[sim.ada.id]]
    await play(sim, sim.ben)
    assert "Someone has joined" in reply(await press(sim.ada, offer, "Play with computers")).content
    await wait(sim, 600)
    assert (await sim.session()).status == "playing"


async def test_computers_can_be_had_at_once_but_only_by_the_one_who_waits(sim):
    answer = await play(sim, sim.ada, game="jumbojet")
    assert "no seat" in reply(await press(sim.ben, sim.post, "Play with computers")).content
    await press(sim.ada, answer, "Play with computers")
    session = await sim.session()
    assert (session.status, [bool(seat.pilot) for seat in session.seats]) == (
        "playing",
        [False, True, True, True],
    )
    assert len(sim.channel.threads) == 1


async def test_a_table_that_nobody_joins_closes_with_notice(sim):
    for pace, life in (("live", 1800), ("async", 3 * DAY)):
        await play(sim, sim.ada, pace=pace)
        await wait(sim, life)
        assert (await sim.session()).ending == "expired"
        assert sim.pings()[-1][1] == [sim.ada.id]
        assert f"game {sim.session_id}" in sim.post.content
    assert not sim.channel.threads


async def test_a_member_who_has_left_the_server_is_not_dealt_in(sim):
    for person in (sim.ada, sim.ben):
        await play(sim, person)
    sim.guild.remove_member(sim.ben)
    await wait(sim, 12 * HOUR)
    assert ((await sim.session()).status, await seated(sim)) == ("lobby", ["Ada"])


async def test_play_keeps_to_the_game_and_pace_asked_for_and_can_switch(sim):
    await play(sim, sim.ada, game="airport", pace="live")
    await play(sim, sim.ben, game="aeropoly")
    answer = await play(sim, sim.cy, game="airport")
    assert await seated(sim) == ["Cy"]
    await press(sim.cy, answer, "Aeropoly")
    assert (await sim.session()).ending == "cancelled"
    await play(sim, sim.dee)
    assert await seated(sim) == ["Ben", "Cy", "Dee"]


async def test_play_fills_a_hosted_lobby_unless_it_is_private_reserved_or_on_harsher_terms(sim):
    hidden = sim.guild.create_text_channel(
        "staff", overwrites={sim.dee: discord.PermissionOverwrite(view_channel=False)}
    )
    await sim.lobby("airport", 1, hidden)
    await sim.lobby("airport", 1, invite_only=True)
    await sim.lobby("airport", 1, deadline="1 h")
    await sim.lobby("airport", [sim.ben], seats=2)
    await sim.ben.slash(sim.channel, "game invite", player=sim.cy)
    await sim.lobby("airport", [sim.cy])
    await play(sim, sim.dee)
    assert await seated(sim) == ["Cy", "Dee"]


async def test_a_new_table_goes_to_a_game_channel_or_says_what_permission_is_missing(sim, boss):
    mute = {sim.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    lounge = sim.guild.create_text_channel("lounge", overwrites=mute)
    assert "**Attach Files**" in reply(await sim.ada.slash(lounge, "play")).content
    await boss.slash(lounge, "server", add_channel=sim.channel)
    await play(sim, sim.ada, lounge)
    assert (len(said(sim, sim.channel)), said(sim, lounge)) == (1, [])


async def test_nobody_is_matched_with_someone_whom_either_avoids(sim):
    panel = reply(await press(sim.ada, await play(sim, sim.ada), "Avoid list"))
    lobby = sim.post
    assert "**Ben**" in reply(await sim.ada.select(panel, [sim.ben])).content
    await sim.cy.slash(sim.channel, "avoid", player=sim.ada)
    assert "cannot seat you" in reply(await press(sim.ben, lobby, "Join")).content
    for person in (sim.ben, sim.cy):
        await play(sim, person)
    assert await seated(sim) == ["Ben", "Cy"]
    await press(sim.ada, reply(await sim.ada.slash(sim.channel, "avoid")), "Ben")
    assert reply(await press(sim.ben, lobby, "Join")) is None


async def test_an_avoid_list_is_its_owners_data_alone_and_goes_with_either_erasure(sim):
    async def exported(person):
        data = await sim.download(reply(await person.slash(sim.channel, "privacy", action="export")))
        return [row["name"] for row in json.loads(data)["avoided"]]

    async def erase(person):
        await press(person, reply(await person.slash(sim.channel, "privacy", action="erase")), "Erase")

    for avoided in (sim.ben, sim.cy):
        await sim.ada.slash(sim.channel, "avoid", player=avoided)
    assert (await exported(sim.ada), await exported(sim.ben)) == (["Ben", "Cy"], [])
    await erase(sim.ben)
    assert await exported(sim.ada) == ["Cy"]
    await erase(sim.ada)
    assert not await sim.service.db.reader.execute_fetchall("SELECT * FROM avoids")


async def test_a_banned_member_is_told_so_by_play_and_takes_no_seat(sim, boss):
    await play(sim, sim.ada)
    await boss.slash(sim.channel, "moderate ban", player=sim.ben)
    assert "banned" in reply(await sim.ben.slash(sim.channel, "play")).content
    assert [len(table.seats) for table in await sim.service.finder.in_server(sim.guild.id)] == [1]


async def test_limits_are_refused_by_name(sim, monkeypatch):
    monkeypatch.setattr(avoids, "MOST_AVOIDED", 1)
    monkeypatch.setattr(matchmaker, "MOST_GAMES", 1)
    monkeypatch.setattr(limits, "CHANNEL_LOBBIES", 1)

    async def answer(person, command, **options):
        return reply(await person.slash(sim.channel, command, **options)).content

    assert "yourself" in await answer(sim.ada, "avoid", player=sim.ada)
    await answer(sim.ada, "avoid", player=sim.dee)
    assert "1 people at most" in await answer(sim.ada, "avoid", player=sim.cy)
    await play(sim, sim.ada, game="airport")
    assert "You are in 1 games" in await answer(sim.ada, "play", game="hubs")
    assert "already has 1 lobbies" in await answer(sim.ben, "game new", game="hubs")
    assert not offered(reply(await sim.ben.slash(sim.channel, "play", game="hubs")))


async def test_someone_who_is_seated_by_play_can_name_their_airline(sim):
    popup = await press(sim.ada, await play(sim, sim.ada, game="airport"), "Name my airline")
    assert "**Tailwind**" in reply(await sim.ada.submit_modal(popup, {"name": "Tailwind"})).content
