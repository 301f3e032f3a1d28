import asyncio
from datetime import UTC, datetime

import pytest

from bot.store import people
from bot.store.records import Person, ServerSettings
from cogs import components
from games.chance import Chance
from games.hubs.actions import Play
from games.hubs.captain import best_play
from games.hubs.cards import CARDS
from tests.cogs.club import controls, offered, press, reply
from tests.games.hubs.deals import EXAMPLE_ORDER, EXAMPLE_PLAYS, GAME, StackedChance, action, order

HOUR, DAY = 3600, 24 * 3600
QUICK = "LGA DCA BOS DTW SFO LHR"
QUICK_PLAYS = "LGA DCA BOS>LGA DTW>LGA SFO>DCA LHR>DCA"
"""Piles of 10 + 10 + 4 and 10 + 5 + 5, and 44 cards in the deck: 88."""
WASTEFUL_PLAYS = "LGA DCA BOS>LGA DTW>LGA -SFO LHR>DCA PIT>DCA"
"""Piles of 24 and 10 + 5 + 4, 43 cards in the deck and one discard: 85."""


@pytest.fixture
def stack(monkeypatch):
    """Makes every deal begin with these cards."""

    def stack(top):
        pick = StackedChance(order(top)).pick
        monkeypatch.setattr(Chance, "pick", lambda _, *args, **kwargs: pick(*args, **kwargs))

    return stack


@pytest.fixture(autouse=True)
def _unpainted(unpainted):
    """Painting every tap would take most of these tests' time, and the painter has tests of its own."""


async def wait_for_noon(club):
    await club.env.advance_time((12 * HOUR - club.service.now()) % DAY)


async def hubs(club, person, command, **options):
    return reply(await person.slash(club.channel, f"hubs {command}", **options))


async def tap(person, message, wanted):
    (button,) = [button for _, target, button in offered(message, GAME) if target == wanted]
    return reply(await button(person))


async def taps(person, message, words):
    for word in words.split():
        message = await tap(person, message, action(word))
    return message


async def click(person, message, label):
    return reply(await press(person, message, label))


async def daily(club, person, words=QUICK_PLAYS):
    return await taps(person, await hubs(club, person, "daily"), words)


async def deal_in(club, message):
    game_id = components.parse(controls(message)[0]["custom_id"]).game_id
    return await club.service.desk.ask(game_id, lambda sitting: sitting.table.state.deal(0))


def labels(message):
    return [control["label"] for control in controls(message)]


async def set_zone(club, zone):
    async with club.service.db.transaction() as db:
        await people.save_server_settings(db, club.guild.id, ServerSettings(zone=zone))


async def test_the_printed_example_is_one_tap_a_card_in_one_private_message(club, stack):
    stack(EXAMPLE_ORDER)
    first = await hubs(club, club.ada, "play")
    assert labels(first)[:2] == ["PIT · 5 gates · +4", "CLE · 5 gates · +6"]
    words = EXAMPLE_PLAYS.split()
    message = await taps(club.ada, first, " ".join(words[:16]))
    assert labels(message)[:3] == ["PIT +10", "CLE +5", "Discard −2"]
    message = await taps(club.ada, message, " ".join(words[16:]))
    assert message.id == first.id
    assert [file.filename for file in message.attachments] == ["board.png"]
    for line in ("Game over: 91 points", "Shake-up", "+46", "+29", "+27", "−11", "6 + 6 + 27 + 11 = 50"):
        assert line in message.content
    assert club.posts() == []

    again = await click(club.ada, message, "Deal again")
    assert (again.id, labels(again)[0]) == (first.id, "PIT · 5 gates · +4")


async def test_a_practice_deal_survives_a_restart_and_a_week_and_leaves_the_channel_free(club):
    message = await hubs(club, club.ada, "play")
    for _ in range(3):
        message = await tap(club.ada, message, best_play(await deal_in(club, message)))
    before = await deal_in(club, message)
    await club.restart(down_for=7 * DAY)
    await club.start("hubs", [club.ben, club.cy])
    message = await hubs(club, club.ada, "play")
    assert await deal_in(club, message) == before
    while "Game over" not in message.content:
        message = await tap(club.ada, message, best_play(await deal_in(club, message)))
    assert "Every decision was as good" in (await click(club.ada, message, "Coach")).content


async def test_every_action_has_a_subcommand_that_reads_codes_and_names(club, stack):
    stack(QUICK)
    assert "no deal under way" in (await hubs(club, club.ada, "discard")).content
    await hubs(club, club.ada, "play")
    assert "hubs first" in (await hubs(club, club.ada, "spoke", hub="LGA")).content
    assert "not in your hand" in (await hubs(club, club.ada, "hub", card="LAX")).content
    suggested = await club.ada.autocomplete(club.channel, "hubs hub", "card", "bost")
    assert [choice["name"] for choice in suggested] == ["BOS Boston · East · 3 gates · +10"]
    await hubs(club, club.ada, "hub", card=" lga ")
    await hubs(club, club.ada, "hub", card="washington")
    assert "Say which" in (await hubs(club, club.ada, "discard")).content
    await hubs(club, club.ada, "spoke", hub="new york", card="Boston")
    await hubs(club, club.ada, "spoke", hub="LGA", card="dtw")
    suggested = await club.ada.autocomplete(club.channel, "hubs spoke", "hub", "")
    assert [choice["name"] for choice in suggested] == ["DCA Washington National · East · 2 open · SFO +5"]
    assert "Every gate at LGA" in (await hubs(club, club.ada, "spoke", hub="LGA")).content
    await hubs(club, club.ada, "discard")
    await hubs(club, club.ada, "spoke", hub="DCA")
    assert "Game over: 85" in (await hubs(club, club.ada, "spoke", hub="DCA")).content
    assert "discarding SFO, rather than adding SFO to DCA" in (await hubs(club, club.ada, "coach")).content


async def test_a_command_that_fits_two_deals_asks_which(club, stack):
    stack(QUICK)
    practice = await hubs(club, club.ada, "play")
    await hubs(club, club.ada, "daily")
    assert "`deal:practice` or `deal:daily`" in (await hubs(club, club.ada, "give-up")).content
    assert "The captain suggests" in (await hubs(club, club.ada, "hint")).content
    assert "Game over: no score" in (await hubs(club, club.ada, "give-up", deal="daily")).content
    assert (await deal_in(club, practice)).status == "playing"


async def test_a_double_tap_plays_one_card_and_a_late_tap_shows_the_result(club, stack):
    stack(QUICK)
    old = await taps(club.ada, await hubs(club, club.ada, "play"), "LGA DCA BOS>LGA DTW>LGA")
    older = await hubs(club, club.ada, "play")
    message = await taps(club.ada, await hubs(club, club.ada, "play"), "SFO>DCA")
    assert "out of date" in (await tap(club.ada, old, action("SFO>DCA"))).content
    await taps(club.ada, message, "LHR>DCA")
    assert "Game over: 88" in (await tap(club.ada, older, action("-SFO"))).content


async def test_a_hinted_deal_sets_no_record(club, stack):
    stack(QUICK)
    await taps(club.ada, await hubs(club, club.ada, "play"), WASTEFUL_PLAYS)
    hinted = await click(club.ada, await hubs(club, club.ada, "play"), "Hint")
    assert "The captain suggests" in hinted.content
    assert "Your best here is 85" in (await taps(club.ada, hinted, QUICK_PLAYS)).content
    end = await taps(club.ada, await hubs(club, club.ada, "play"), QUICK_PLAYS)
    assert "Your best score in this server" in end.content
    await daily(club, club.ben, WASTEFUL_PLAYS)
    bests = await club.service.solo.bests(club.guild.id, "hubs")
    assert [(best.rank, best.name, best.score) for best in bests] == [(1, "Ada", 88), (2, "Ben", 85)]


async def test_a_server_shares_one_daily_deal_which_differs_by_day_and_by_server(club):
    hands = [(await deal_in(club, await hubs(club, person, "daily"))).hand for person in (club.ada, club.ben)]
    elsewhere = club.env.create_guild("Elsewhere")
    stranger, channel = club.member("Zed", elsewhere), elsewhere.create_text_channel("games")
    theirs = await deal_in(club, reply(await stranger.slash(channel, "hubs daily")))
    assert "Ada" not in reply(await stranger.slash(channel, "hubs table")).content
    await club.env.advance_time(DAY)
    tomorrow = await deal_in(club, await hubs(club, club.ada, "daily"))
    assert hands[0] == hands[1] not in (theirs.hand, tomorrow.hand)


async def test_two_players_daily_deal_across_midnight(club, stack):
    stack(QUICK)
    await wait_for_noon(club)
    assert "**#1** of 1" in (await daily(club, club.ada)).content
    unfinished = await daily(club, club.ben, "LGA DCA")
    assert "Hint" not in labels(unfinished)
    assert "practice deals only" in (await hubs(club, club.ben, "hint")).content
    table = (await hubs(club, club.cy, "table")).content
    assert "🥇 Ada · **88**\n⏳ Ben · playing" in table

    await club.env.advance_time(12 * HOUR + 1)
    late = await tap(club.ben, unfinished, action("BOS>LGA"))
    assert "Game over: no score" in late.content
    assert "closed at midnight" in late.content
    assert "**Ada** won on" in (await hubs(club, club.cy, "table")).content
    assert "Streak: 2 days" in (await daily(club, club.ada, WASTEFUL_PLAYS)).content
    assert "Streak: 1 day" in (await daily(club, club.ben)).content
    assert "🥇 Ben · **88**\n🥈 Ada (you) · **85**" in (await hubs(club, club.ada, "table")).content


async def test_a_try_left_open_while_the_bot_is_down_over_midnight_is_unscored(club, stack):
    stack(QUICK)
    message = await daily(club, club.ada, "LGA DCA BOS>LGA DTW>LGA SFO>DCA")
    await club.restart(down_for=DAY)
    assert "Game over: no score" in (await tap(club.ada, message, action("LHR>DCA"))).content


async def test_neither_giving_up_nor_a_restart_nor_asking_twice_at_once_gives_a_second_try(club):
    ada = Person(club.ada.id, "Ada")
    both = await asyncio.gather(*(club.service.solo.daily(club.guild.id, "hubs", ada) for _ in range(2)))
    assert both[0].session.id == both[1].session.id
    asked = await click(club.ada, await hubs(club, club.ada, "daily"), "Give up")
    assert "no second try" in asked.content
    await click(club.ada, asked, "Give up")
    await club.restart()
    again = await hubs(club, club.ada, "daily")
    assert "Game over: no score" in again.content
    assert not any(isinstance(target, Play) for _, target, _ in offered(again, GAME))


async def test_streaks_count_scored_days_in_a_row(club, stack):
    stack(QUICK)

    async def streak():
        (found,) = await club.service.solo.streaks(club.guild.id, "hubs")
        return found.current, found.longest

    for _ in range(2):
        await daily(club, club.ada)
        await club.env.advance_time(DAY)
    assert await streak() == (2, 2)
    await club.env.advance_time(DAY)
    assert await streak() == (0, 2)
    await daily(club, club.ada)
    await club.env.advance_time(DAY)
    await hubs(club, club.ada, "daily")
    assert await streak() == (1, 2)
    await hubs(club, club.ada, "give-up")
    assert await streak() == (0, 2)


@pytest.mark.parametrize(("zone", "closes_at_utc_hour"), [("Etc/GMT+8", 8), ("Asia/Tokyo", 15)])
async def test_changing_the_zone_deals_nothing_twice_and_moves_the_next_midnight(
    club, stack, zone, closes_at_utc_hour
):
    stack(QUICK)
    await wait_for_noon(club)
    await daily(club, club.ada)
    first = await club.service.solo.today(club.guild.id, "hubs")
    await set_zone(club, zone)
    await club.env.advance_time(6 * HOUR)
    assert "Game over: 88" in (await hubs(club, club.ada, "daily")).content
    await club.env.advance_time(7 * HOUR)
    assert "Streak: 2 days" in (await daily(club, club.ada)).content
    second = await club.service.solo.today(club.guild.id, "hubs")
    assert (second.day - first.day).days == 1
    assert datetime.fromtimestamp(second.closes_at, UTC).hour == closes_at_utc_hour


async def test_nothing_said_of_an_open_daily_deal_names_a_card_to_others(club, stack):
    stack(QUICK)
    end = await daily(club, club.ada)
    await press(club.ada, end, "Share")
    (shared,) = club.posts()
    assert "**Ada** scored **88**" in shared.content
    assert shared.attachments == []
    for said in (shared.content, (await hubs(club, club.ben, "table")).content):
        assert not any(code in said for code in CARDS)
    glance = await club.service.solo.daily(club.guild.id, "hubs", Person(club.ada.id, "Ada"))
    assert glance.seed is None
    assert "captain's table" not in (await hubs(club, club.ada, "coach")).content
    assert "LGA · 2 gates · +10" in labels(await click(club.ben, shared, "Play today's deal"))
    await club.env.advance_time(DAY)
    assert "captain's table" in (await hubs(club, club.ada, "coach")).content


async def test_a_shared_practice_deal_shows_its_picture(club, stack):
    stack(QUICK)
    await press(club.ada, await taps(club.ada, await hubs(club, club.ada, "play"), QUICK_PLAYS), "Share")
    assert [file.filename for file in club.post.attachments] == ["board.png"]


async def test_the_table_shows_ten_rows_and_your_own_and_keeps_names_as_text(club):
    rivals = [club.member(f"**@everyone {number}") for number in range(12)]
    for person in (*rivals, club.ada):
        await club.service.solo.daily(club.guild.id, "hubs", Person(person.id, person.name))
    table = (await hubs(club, club.ada, "table")).content
    assert table.count("playing") == 11
    assert "Ada (you)" in table
    assert "And 2 others" in table
    assert "@everyone" not in table


async def test_a_match_is_played_in_private_under_one_deadline_and_revealed_together(club, stack):
    stack(QUICK)
    await club.start("hubs", 3)
    opening, count = club.post, len(club.posts())
    done = await taps(club.ada, await click(club.ada, opening, "Play"), QUICK_PLAYS)
    assert "Game over" not in done.content
    assert [label for label, _, _ in offered(done)] == ["Practice deal"]
    await club.env.advance_time(HOUR)
    await taps(club.ben, await hubs(club, club.ben, "play"), WASTEFUL_PLAYS)
    await taps(club.cy, await click(club.cy, opening, "Play"), "LGA")
    assert len(club.posts()) == count
    log = reply(await club.cy.slash(club.channel, "game log")).content
    assert "88" not in log
    assert "DCA to" not in log

    await club.env.advance_time(23 * HOUR + 60)
    end = club.post.content
    assert "Game over: **Ada** wins" in end
    assert end.index("88 points") < end.index("85 points") < end.index("· no score")
    assert "You scored **85**" in (await click(club.ben, club.post, "Coach")).content


@pytest.mark.parametrize("leaves", ["before the start", "in mid-deal"])
async def test_the_captain_never_plays_a_match_for_someone_away_and_it_ends_on_time(club, stack, leaves):
    stack(QUICK)
    if leaves == "before the start":
        await club.ben.slash(club.channel, "away", length="7 days", mode="captain")
    await club.start("hubs", 2)
    opening = club.post
    if leaves == "in mid-deal":
        await club.ben.slash(club.channel, "away", length="7 days", mode="captain")
    assert "captain" not in (await taps(club.ben, await click(club.ben, opening, "Play"), "LGA")).content
    await club.env.advance_time(HOUR)
    await taps(club.ada, await click(club.ada, opening, "Play"), WASTEFUL_PLAYS)
    assert (await club.peek()).state.deal(1).played == ["LGA"]
    assert not any("captain flies" in post.content for post in club.posts())
    await club.env.advance_time(23 * HOUR + 60)
    assert "Game over: **Ada** wins" in club.post.content
    assert "**Ben** · no score" in club.post.content


async def test_a_match_in_which_nobody_scores_has_no_winner_and_is_not_rated(club):
    await club.start("hubs", 2)
    await club.env.advance_time(DAY + 60)
    assert "no result and is not rated" in club.post.content
    assert "🥇" not in club.post.content


async def test_a_match_takes_no_standing_orders(club):
    await club.start("hubs", 2)
    assert "no standing orders" in reply(await club.ben.slash(club.channel, "orders")).content


async def test_a_match_against_the_captain_ends_with_the_last_card(club, stack):
    stack(QUICK)
    await club.start("hubs", 1, pilots=1)
    assert (
        "Game over: 88"
        in (await taps(club.ada, await click(club.ada, club.post, "Play"), QUICK_PLAYS)).content
    )
    assert "Game over" in club.post.content


async def test_the_rules_are_a_tap_away_from_a_deal_and_in_the_rules_command(club):
    page = await click(club.ada, await hubs(club, club.ada, "play"), "How to play")
    assert "Choose two of these five" in (await click(club.ada, page, "Back")).content
    rules = reply(await club.ada.slash(club.channel, "rules", game="hubs"))
    scoring = await click(club.ada, rules, "Scoring")
    assert "96 to 99: **Near miss.**" in scoring.content
    assert "80 or less" in scoring.content
