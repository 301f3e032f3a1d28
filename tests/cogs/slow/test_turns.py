import re

from tests.cogs.club import press, reply
from tests.cogs.slow.games import HOUR, airport, labels, roll, say


async def waiting_for_ada(club, **options):
    first, _ = await airport(club, **options)
    if first is not club.ada:
        await roll(club, first)
    return club.table


async def test_turns_lists_turns_and_offers_most_urgent_first_with_links_and_deals_last(club):
    await club.ada.slash(club.channel, "hubs play")
    slow = await waiting_for_ada(club, deadline="2d", thread=True)
    urgent = await waiting_for_ada(club, deadline="3 h", thread=True)
    offering = await waiting_for_ada(club, thread=True)
    await roll(club, club.ada)
    jet = (await club.ben.autocomplete(offering, "airport offer", "jet", ""))[0]["value"]
    await club.ben.slash(offering, "airport offer", player="Ada", jet=jet, price="20k")
    lines = (await say(club, club.ada, "turns")).content.splitlines()[1:]
    links = [f"https://discord.com/channels/{club.guild.id}/{table.id}" for table in (urgent, offering, slow)]
    assert [re.search(r"<(https.*?)>", line)[1] for line in lines[:3]] == links
    assert [
        round((int(re.search(r"<t:(\d+)", line)[1]) - club.service.now()) / HOUR) for line in lines[:3]
    ] == [3, 24, 48]
    assert "answer the offer" in lines[1]
    assert lines[3:] == ["🃏 Hubs and Spokes practice: unfinished"]


async def test_another_servers_games_show_only_in_direct_messages(club):
    await waiting_for_ada(club)
    other = club.env.create_guild("Elsewhere")
    lounge, ada = other.create_text_channel("lounge"), other.add_member(club.ada.user)
    there = reply(await ada.slash(lounge, "turns"))
    assert ("Airport" in there.content, "1 more in other servers" in there.content) == (False, True)
    assert labels(there) == []
    private = reply(await club.ada.user.slash("turns"))
    assert "Airport · game 1" in private.content
    panel = reply(await press(club.ada.user, private, "My panel"))
    turn = (await club.peek()).state.turn
    await press(club.ada.user, panel, "Roll")
    state = (await club.peek()).state
    assert (state.turn, state.phase) != (turn, "turn")


async def test_turns_says_when_nothing_waits(club):
    assert "You are not in a game" in (await say(club, club.ada, "turns")).content
    _, second = await airport(club)
    shown = (await say(club, second, "turns")).content
    assert shown.startswith("Nothing is waiting for you.\n-# Waiting for others: [Airport")


async def test_turns_shows_a_vote_and_then_the_pause(club):
    first, second = await airport(club)
    await say(club, first, "game pause")
    assert "do you agree to pause the game?" in (await say(club, second, "turns")).content
    await press(second, club.post, "Agree")
    assert "paused, and goes on" in (await say(club, first, "turns")).content


async def test_a_player_whose_seat_the_captain_kept_finds_the_way_back(club):
    first, second = await airport(club)
    for _ in range(3):
        await club.env.advance_time(24 * HOUR + 1)
        await roll(club, second)
    assert "captain has your seat after 3 missed deadlines" in (await say(club, first, "turns")).content
    assert labels(club.posts()[0]) == [f"Substitute for {first.name}"]
    await press(first, await say(club, first, "airport roll"), "Take my seat back")
    assert labels(club.posts()[0]) == []
    await roll(club, second)
    assert await club.mover() is first


async def test_a_long_list_fits_one_message(club, monkeypatch):
    await waiting_for_ada(club)
    session = await club.session()

    async def many(_):
        return [session.model_copy(update={"id": number}) for number in range(1, 41)]

    monkeypatch.setattr(club.service.directory, "of_person", many)
    shown = (await say(club, club.ada, "turns")).content
    assert shown.count("your turn") + int(re.search(r"And (\d+) more", shown)[1]) == 40


async def test_the_recap_tells_what_changed_for_its_reader_since_their_own_last_turn(club):
    first, second, third = await airport(club, 3)
    await roll(club, first)
    seat = (await club.session()).seat_of(first.id)
    before = (await club.peek()).state.airlines[seat].cash
    jet = (await first.autocomplete(club.table, "airport sell", "jet", ""))[0]["value"]
    await say(club, first, "airport sell", jet=jet)
    await roll(club, second)
    await roll(club, third)
    now = (await club.peek()).state.airlines[seat].cash
    recap = reply(await press(first, club.post, "Since your last turn")).content
    assert f"**Cash** ${before:,} → ${now:,}" in recap
    assert "sale +$10,000" in recap
    assert f"**Your fares** {jet} $" in recap
    assert "2 turns played since" in recap
    assert recap == reply(await press(first, await say(club, first, "turns"), "Since your last")).content
    assert "Nothing has happened" in reply(await press(third, club.post, "Since your last turn")).content
    assert "not playing" in reply(await press(club.dee, club.post, "Since your last turn")).content


async def test_the_digest_lists_what_waits_and_can_be_played_from(club):
    await waiting_for_ada(club, deadline="3 days")
    await club.ada.user.slash("settings", pings="digest", digest_time="7am", time_zone="Tokyo")
    await club.env.advance_time(24 * HOUR)
    (digest,) = club.posts(club.ada.user.dm_channel)
    assert digest.created_at.hour == 22
    assert "Airport · game 1" in digest.content
    assert "Your turn to" in reply(await press(club.ada.user, digest, "My panel")).content
