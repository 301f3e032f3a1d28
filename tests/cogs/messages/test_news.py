"""Everyone is told of what matters to them, in the way and at the hours that they chose."""

import pytest

from tests.cogs.games.airport.tables import in_play
from tests.cogs.simulator import press, reply

HOUR, DAY = 3600, 24 * 3600


def pinged(sim, person, words):
    """Return the channels in which a person was pinged by a message with these words."""
    return [channel for channel, ids, content in sim.pings() if person.id in ids and words in content]


async def turns(sim, person):
    return reply(await person.slash(sim.channel, "turns")).content


@pytest.mark.parametrize("game", ["aeropoly", "hubs"])
async def test_whoever_is_absent_at_the_end_is_pinged_and_finds_it_in_turns_for_three_days(sim, game):
    await sim.start(game, 2)
    await sim.finish()
    assert pinged(sim, sim.ben, "Game over") == [sim.table.id]
    assert "The game is over" in await turns(sim, sim.ben)
    await sim.env.advance_time(3 * DAY + 1)
    assert "The game is over" not in await turns(sim, sim.ben)


async def test_news_follows_each_ping_setting_and_waits_out_quiet_hours_and_a_restart(sim):
    await sim.ada.slash(sim.channel, "settings", pings="dm")
    await sim.ben.slash(sim.channel, "settings", pings="digest")
    await sim.cy.slash(sim.channel, "settings", pings="none")
    await sim.dee.slash(sim.channel, "settings", quiet_hours="22-8")
    await sim.start("aeropoly", 4, length="quick")
    await sim.finish()
    assert "The game is over" in sim.posts(sim.ada.user.dm_channel)[-1].content
    assert not [ids for _, ids, content in sim.pings() if "Game over" in content]
    await sim.restart()
    await sim.env.advance_time(7 * HOUR)
    assert pinged(sim, sim.dee, "is over") == []
    await sim.env.advance_time(2 * DAY)
    assert pinged(sim, sim.dee, "is over") == [sim.table.id]
    (digest,) = sim.posts(sim.ben.user.dm_channel)
    assert "The game is over" in digest.content
    assert pinged(sim, sim.cy, "") == []


async def test_a_player_is_pinged_when_the_captain_keeps_their_seat(sim):
    await sim.start("airport", 2)
    while not (await sim.session()).seats[1].covered:
        if await sim.mover() is sim.ada:
            await sim.ada.slash(sim.table, "orders", decision="place", answer="captain", times=1)
        else:
            await sim.env.advance_time(DAY)
    assert pinged(sim, sim.ben, "keeps the seat") == [sim.table.id]


@pytest.mark.parametrize(
    ("command", "options"), [("game pause", {}), ("game end", {}), ("game pace", {"pace": "live"})]
)
async def test_a_vote_pings_its_voters_and_its_lapse_pings_whoever_asked(sim, command, options):
    await sim.start("airport", 2, deadline="7d")
    await sim.ada.slash(sim.table, command, **options)
    assert (pinged(sim, sim.ben, "asks to"), pinged(sim, sim.ada, "asks to")) == ([sim.table.id], [])
    await sim.env.advance_time(2 * DAY + 1)
    assert pinged(sim, sim.ada, "Not everyone agreed") == [sim.table.id]


async def test_a_held_ping_for_a_vote_that_has_closed_is_never_sent(sim):
    await sim.cy.slash(sim.channel, "settings", quiet_hours="22-8")
    await sim.start("airport", 3)
    await sim.ada.slash(sim.table, "game pause")
    await sim.ben.click(sim.post, label="No")
    await sim.env.advance_time(9 * HOUR)
    assert pinged(sim, sim.cy, "asks to") == []


async def test_a_full_lobby_is_told_and_listed_as_full(sim):
    await sim.lobby("airport", 3, seats=3)
    assert pinged(sim, sim.ada, "full") == [sim.channel.id]
    assert "full" in await turns(sim, sim.ada)
    assert "lobby" in await turns(sim, sim.ben)
    assert "open to join" not in reply(await sim.ada.slash(sim.channel, "game list")).content


async def test_a_lobby_warns_its_host_before_it_expires_and_tells_everyone_when_it_has(sim):
    await sim.lobby("airport", 2)
    await sim.env.advance_time(3 * DAY - HOUR)
    assert pinged(sim, sim.ada, "expires") == [sim.channel.id]
    await sim.env.advance_time(2 * HOUR)
    assert pinged(sim, sim.ben, "has expired") == [sim.channel.id]


@pytest.mark.parametrize("away_first", [True, False])
async def test_the_host_hears_of_a_player_who_is_away(sim, away_first):
    if away_first:
        await sim.ben.slash(sim.channel, "away", length="10 days")
    await sim.lobby("airport", 2)
    await sim.ben.slash(sim.channel, "away", length="10 days")
    assert pinged(sim, sim.ada, "is away") == [sim.channel.id]
    assert "**Ben** · newcomer · 🏖️ away" in sim.posts()[0].content


async def test_a_voided_games_posts_say_so_and_its_players_are_told(sim):
    manager = sim.member("Manager", manage_guild=True)
    await sim.start("aeropoly", 2, length="quick")
    await sim.finish()
    assert "rating" in sim.post.content
    await press(manager, reply(await manager.slash(sim.table, "game void")), "Void it")
    posts = [post.content for post in sim.posts()]
    assert not [post for post in posts if "Won by" in post or "· rating" in post]
    assert pinged(sim, sim.ada, "voided") == pinged(sim, sim.ben, "voided") == [sim.table.id]
    assert "voided" in await turns(sim, sim.ben)


async def test_an_offer_that_replaces_one_of_moments_ago_pings_no_more(sim):
    seller, buyer = await in_play(sim, {"NYC-LAX": [0, 0]})
    before = len(sim.pings())
    for price, wait, pings in (("25k", 0, 1), ("24k", 90, 1), ("23k", 11 * 60, 2)):
        await sim.env.advance_time(wait)
        await seller.slash(sim.table, "airport offer", player=buyer.name, jet="NYC-LAX", price=price)
        assert (len(sim.pings()) - before, price[:2] in sim.post.content) == (pings, True)


async def test_a_question_that_has_just_failed_pings_no_more_when_it_is_put_again(sim):
    await sim.start("airport")
    for wait, pinged in ((0, True), (90, False), (11 * 60, True)):
        await sim.env.advance_time(wait)
        await sim.ada.slash(sim.table, "game end")
        assert (f"<@{sim.ben.id}>" in sim.post.content) == pinged
        await sim.ben.click(sim.post, label="No")


async def test_the_buttons_in_a_direct_message_are_answered(sim):
    await sim.ben.slash(sim.channel, "settings", pings="dm")
    await sim.start("airport")
    for topic, label, answer in (("end", "No", "goes on"), ("pause", "Agree", "Done")):
        await sim.ada.slash(sim.table, f"game {topic}")
        asked = sim.posts(sim.ben.user.dm_channel)[-1]
        assert answer in reply(await press(sim.ben.user, asked, label)).content


@pytest.mark.parametrize("by_menu", [False, True])
async def test_someone_who_is_removed_from_a_lobby_is_told_in_private(sim, by_menu):
    await sim.lobby("airport", 2)
    if by_menu:
        await press(sim.ada, reply(await sim.ada.slash(sim.channel, "game options")), "Ben")
    else:
        await sim.ada.slash(sim.channel, "game remove", player="Ben")
    await sim.env.advance_time(1)
    (told,) = sim.posts(sim.ben.user.dm_channel)
    assert all(words in told.content for words in ("You were removed", "game 1"))
    assert "You were removed" in await turns(sim, sim.ben)
