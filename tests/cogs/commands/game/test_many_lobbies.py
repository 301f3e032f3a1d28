"""Several lobbies in one channel, a table's size, and starting by itself."""

import discord

from cogs.interactions import which
from tests.cogs.commands.community.tables import DAY, wait
from tests.cogs.simulator import press, reply


async def test_each_lobby_in_a_channel_starts_in_a_thread_of_its_own(sim):
    await sim.start("airport")
    lobbies = [await sim.lobby("aeropoly", 2, seats=2) for _ in range(2)]
    await press(sim.ada, lobbies[0], "Start")
    assert len(sim.channel.threads) == 1
    await wait(sim, 600)
    assert len({s.channel_id for s in await sim.service.finder.in_server(sim.guild.id)}) == 3


async def test_a_command_that_could_mean_several_asks_which_and_keeps_its_options(sim, monkeypatch):
    await sim.lobby("airport", 1)
    await sim.lobby("aeropoly", 1)
    question = reply(await sim.ben.slash(sim.channel, "game join"))
    forgotten = reply(await sim.ada.slash(sim.channel, "game options", pace="live"))
    await sim.restart()
    monkeypatch.setattr(which, "_options", {})
    await press(sim.ben, question, "Aeropoly")
    assert "`/game options` again" in reply(await press(sim.ada, forgotten, "Aeropoly")).content
    await press(sim.ada, reply(await sim.ada.slash(sim.channel, "game options", seats=3)), "Aeropoly")
    await press(sim.ada, reply(await sim.ada.slash(sim.channel, "game invite", player=sim.cy)), "Aeropoly")
    session = await sim.session()
    assert (session.seat_of(sim.ben.id), session.capacity, session.invited) == (1, 3, [sim.cy.id])
    await sim.ben.slash(sim.channel, "game leave")
    assert (await sim.session()).seat_of(sim.ben.id) is None


async def test_seats_sets_the_size_within_the_games_own_and_those_seated(sim):
    assert "2 to 4" in reply(await sim.ada.slash(sim.channel, "game new", game="airport", seats=5)).content
    lobby = await sim.lobby("airport", 3, seats=3)
    assert "full" in reply(await press(sim.dee, lobby, "Join")).content
    assert "3 seats are taken" in reply(await sim.ada.slash(sim.channel, "game options", seats=2)).content


async def test_a_live_table_starts_two_minutes_after_it_fills_and_a_leaver_stops_the_count(sim):
    lobby = await sim.lobby("aeropoly", 2, seats=2, pace="live")
    assert [ids for _, ids, _ in sim.pings()] == [[sim.ada.id]]
    await press(sim.ben, lobby, "Leave")
    await wait(sim, 300)
    await press(sim.cy, lobby, "Join")
    await wait(sim, 110)
    assert (await sim.session()).status == "lobby"
    await wait(sim, 10)
    assert (await sim.session()).status == "playing"


async def test_a_full_table_waits_for_a_fresh_yes_to_harsher_terms(sim):
    lobby = await sim.lobby("aeropoly", 2, seats=2)
    await sim.ada.slash(sim.channel, "game options", deadline="1 h")
    await wait(sim, 3 * DAY - 60)
    await press(sim.ben, lobby, "Join")
    await wait(sim, 600)
    assert (await sim.session()).status == "playing"


async def test_a_table_whose_lobby_message_was_deleted_still_gets_its_thread(sim):
    await sim.lobby("aeropoly", 2, seats=2)
    await sim.posts()[0].delete()
    await wait(sim, 600)
    assert (await sim.session()).channel_id == sim.channel.threads[0].id


async def test_a_table_whose_thread_is_refused_plays_in_the_channel(sim):
    await sim.lobby("aeropoly", 2, seats=2)
    sim.env.inject_error("POST", "/channels/*/messages/*/threads", status=403, code=50013)
    await wait(sim, 600)
    assert (await sim.session()).channel_id == sim.channel.id


async def test_without_threads_a_channel_holds_one_game(sim):
    barred = {sim.guild.default_role: discord.PermissionOverwrite(create_public_threads=False)}
    plain = sim.guild.create_text_channel("plain", overwrites=barred)
    await sim.lobby("airport", 1, plain)
    assert "already a game here" in reply(await sim.ben.slash(plain, "game new", game="hubs")).content
    await sim.start("airport")
    await sim.lobby("hubs", 1)
    assert (
        "already a game here" in reply(await sim.ada.slash(sim.channel, "game options", thread=False)).content
    )


async def test_rematch_takes_no_seat_in_a_strangers_lobby(sim):
    await sim.start("hubs")
    await sim.finish()
    finale = sim.post
    await sim.lobby("hubs", [sim.cy], thread=False)
    await sim.cy.slash(sim.channel, "game invite", player=sim.ben)
    assert "already a game here" in reply(await press(sim.ada, finale, "Rematch")).content
