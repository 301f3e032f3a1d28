import re

from tests.cogs.commands.player.games import HOUR, airport, labels, roll, say
from tests.cogs.simulator import press, press_in_panel, reply


async def waiting_for_ada(sim, **options):
    first, _ = await airport(sim, **options)
    if first is not sim.ada:
        await roll(sim, first)
    return sim.table


async def test_turns_lists_turns_and_offers_most_urgent_first_with_links_and_deals_last(sim):
    await sim.ada.slash(sim.channel, "hubs play")
    slow = await waiting_for_ada(sim, deadline="2d", thread=True)
    urgent = await waiting_for_ada(sim, deadline="3 h", thread=True)
    offering = await waiting_for_ada(sim, thread=True)
    await roll(sim, sim.ada)
    jet = (await sim.ben.autocomplete(offering, "airport offer", "jet", ""))[0]["value"]
    await sim.ben.slash(offering, "airport offer", player="Ada", jet=jet, price="20k")
    lines = (await say(sim, sim.ada, "turns")).content.splitlines()[1:]
    links = [f"https://discord.com/channels/{sim.guild.id}/{table.id}" for table in (urgent, offering, slow)]
    assert [re.search(r"<(https.*?)>", line)[1] for line in lines[:3]] == links
    assert [
        round((int(re.search(r"<t:(\d+)", line)[1]) - sim.service.now()) / HOUR) for line in lines[:3]
    ] == [3, 24, 48]
    assert "answer the offer" in lines[1]
    assert lines[3:] == ["🃏 Hubs and Spokes practice: unfinished"]


async def test_another_servers_games_show_only_in_direct_messages(sim):
    await waiting_for_ada(sim)
    other = sim.env.create_guild("Elsewhere")
    lounge, ada = other.create_text_channel("lounge"), other.add_member(sim.ada.user)
    there = reply(await ada.slash(lounge, "turns"))
    assert ("Airport" in there.content, "1 more in other servers" in there.content) == (False, True)
    assert labels(there) == []
    private = reply(await sim.ada.user.slash("turns"))
    assert "Airport · game 1" in private.content
    panel = reply(await press(sim.ada.user, private, "My panel"))
    turn = (await sim.peek()).state.turn
    await press(sim.ada.user, panel, "Roll")
    state = (await sim.peek()).state
    assert (state.turn, state.phase) != (turn, "turn")


async def test_turns_says_when_nothing_waits(sim):
    assert "You are not in a game" in (await say(sim, sim.ada, "turns")).content
    _, second = await airport(sim, pace="live")
    shown = (await say(sim, second, "turns")).content
    assert shown.startswith("Nothing is waiting for you.\n-# Waiting for others: [Airport")


async def test_turns_shows_a_vote_and_then_the_pause(sim):
    first, second = await airport(sim)
    await say(sim, first, "game pause")
    assert "do you agree to pause the game?" in (await say(sim, second, "turns")).content
    await press(second, sim.post, "Agree")
    assert "paused, and goes on" in (await say(sim, first, "turns")).content


async def test_a_player_whose_seat_the_captain_kept_finds_the_way_back(sim):
    first, second = await airport(sim)
    for _ in range(3):
        await sim.env.advance_time(24 * HOUR + 1)
        await roll(sim, second)
    assert "captain has your seat after 3 missed deadlines" in (await say(sim, first, "turns")).content
    assert labels(sim.posts()[0]) == [f"Substitute for {first.name}"]
    await press(first, await say(sim, first, "airport roll"), "Take my seat back")
    assert labels(sim.posts()[0]) == []
    await roll(sim, second)
    assert await sim.mover() is first


async def test_a_long_list_fits_one_message(sim, monkeypatch):
    await waiting_for_ada(sim)
    session = await sim.session()

    async def many(_, lobbies):
        return [session.model_copy(update={"id": number}) for number in range(1, 41)]

    monkeypatch.setattr(sim.service.finder, "of_user", many)
    shown = (await say(sim, sim.ada, "turns")).content
    assert shown.count("your turn") + int(re.search(r"And (\d+) more", shown)[1]) == 40


async def test_the_recap_tells_what_changed_for_its_reader_since_their_own_last_turn(sim):
    first, second, third = await airport(sim, 3)
    await roll(sim, first)
    seat = (await sim.session()).seat_of(first.id)
    before = (await sim.peek()).state.airlines[seat].cash
    jet = (await first.autocomplete(sim.table, "airport sell", "jet", ""))[0]["value"]
    await say(sim, first, "airport sell", jet=jet)
    await roll(sim, second)
    await roll(sim, third)
    now = (await sim.peek()).state.airlines[seat].cash
    recap = reply(await press_in_panel(first, sim.post, "Since your last turn")).content
    assert f"**Cash** ${before:,} → ${now:,}" in recap
    assert "sale +$10,000" in recap
    assert f"**Your fares** {jet} $" in recap
    assert "2 turns played since" in recap
    assert recap == reply(await press(first, await say(sim, first, "turns"), "Since your last")).content
    assert (
        "Nothing has happened" in reply(await press_in_panel(third, sim.post, "Since your last turn")).content
    )
    assert "not playing" in reply(await press(sim.dee, sim.post, "My panel")).content


async def test_the_digest_lists_what_waits_and_can_be_played_from(sim):
    await waiting_for_ada(sim, deadline="3 days")
    await sim.ada.user.slash("settings", pings="digest", digest_time="7am", time_zone="Tokyo")
    await sim.env.advance_time(24 * HOUR)
    (digest,) = sim.posts(sim.ada.user.dm_channel)
    assert digest.created_at.hour == 22
    assert "Airport · game 1" in digest.content
    assert "Your turn to" in reply(await press(sim.ada.user, digest, "My panel")).content


async def test_turns_invites_a_flight_plan_off_turn_until_one_is_filed(sim):
    _, second = await airport(sim)
    listed = await say(sim, second, "turns")
    assert "top up your flight plan" in listed.content
    await press(second, reply(await press(second, listed, "My panel")), "File 3 turns")
    assert "flight plan" not in (await say(sim, second, "turns")).content


async def test_a_short_flight_plan_is_in_a_digest_but_causes_none(sim):
    _, second = await airport(sim, deadline="7 days")
    await second.user.slash("settings", pings="digest")
    await sim.env.advance_time(24 * HOUR)
    assert not sim.posts(second.user.dm_channel)
    await sim.start("hubs", [sim.cy, second], sim.guild.create_text_channel("cards"), deadline="7 days")
    await sim.env.advance_time(24 * HOUR)
    (digest,) = sim.posts(second.user.dm_channel)
    assert "top up your flight plan" in digest.content


async def test_turns_leads_to_play_and_then_says_when_that_table_starts(sim):
    await press(sim.ada, await say(sim, sim.ada, "turns"), "Play")
    assert "It starts by itself once others have joined" in (await say(sim, sim.ada, "turns")).content
    seat = await say(sim, sim.ben, "play")
    assert "It starts when it is full, or else <t:" in (await say(sim, sim.ada, "turns")).content
    assert "opening" in reply(await press(sim.ben, seat, "My opening")).content
