import asyncio
from datetime import UTC, datetime

import pytest

from bot.model.actors import User
from bot.model.preferences import ServerSettings
from bot.store.queries import people
from cogs.games.hubs import formatting
from cogs.ui import components
from games.chance import Chance
from games.hubs.actions import Play
from games.hubs.captain import best_play
from games.hubs.cards import CARDS
from tests.cogs.simulator import controls, offered, press, reply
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


async def wait_for_noon(sim):
    await sim.env.advance_time((12 * HOUR - sim.service.now()) % DAY)


async def hubs(sim, person, command, **options):
    return reply(await person.slash(sim.channel, f"hubs {command}", **options))


async def tap(person, message, wanted):
    (button,) = [button for _, target, button in offered(message, GAME) if target == wanted]
    return reply(await button(person))


async def taps(person, message, words):
    for word in words.split():
        message = await tap(person, message, action(word))
    return message


async def click(person, message, label):
    return reply(await press(person, message, label))


async def daily(sim, person, words=QUICK_PLAYS):
    return await taps(person, await hubs(sim, person, "daily"), words)


async def deal_in(sim, message):
    session_id = components.parse(controls(message)[0]["custom_id"]).session_id
    return await sim.service.runner.ask(session_id, lambda change: change.table.state.deal(0))


def labels(message):
    return [control["label"] for control in controls(message)]


async def set_zone(sim, zone):
    async with sim.service.db.transaction() as db:
        await people.save_server_settings(db, sim.guild.id, ServerSettings(zone=zone))


async def test_the_printed_example_is_one_tap_a_card_in_one_private_message(sim, stack):
    stack(EXAMPLE_ORDER)
    first = await hubs(sim, sim.ada, "play")
    assert labels(first)[:2] == ["PIT · 5 gates · +4", "CLE · 5 gates · +6"]
    words = EXAMPLE_PLAYS.split()
    message = await taps(sim.ada, first, " ".join(words[:16]))
    assert labels(message)[:3] == ["PIT +10", "CLE +5", "Discard −2"]
    message = await taps(sim.ada, message, " ".join(words[16:]))
    assert message.id == first.id
    assert [file.filename for file in message.attachments] == ["board.png"]
    for line in ("Game over: 91 points", "Shake-up", "+46", "+29", "+27", "−11", "6 + 6 + 27 + 11 = 50"):
        assert line in message.content
    assert sim.posts() == []

    again = await click(sim.ada, message, "Deal again")
    assert (again.id, labels(again)[0]) == (first.id, "PIT · 5 gates · +4")


async def test_a_practice_deal_survives_a_restart_and_a_week_and_leaves_the_channel_free(sim):
    message = await hubs(sim, sim.ada, "play")
    for _ in range(3):
        message = await tap(sim.ada, message, best_play(await deal_in(sim, message)))
    before = await deal_in(sim, message)
    await sim.restart(down_for=7 * DAY)
    await sim.start("hubs", [sim.ben, sim.cy])
    message = await hubs(sim, sim.ada, "play")
    assert await deal_in(sim, message) == before
    while "Game over" not in message.content:
        message = await tap(sim.ada, message, best_play(await deal_in(sim, message)))
    assert "Every decision was as good" in (await click(sim.ada, message, "Coach")).content


async def test_every_action_has_a_subcommand_that_reads_codes_and_names(sim, stack):
    stack(QUICK)
    assert "no deal under way" in (await hubs(sim, sim.ada, "discard")).content
    await hubs(sim, sim.ada, "play")
    assert "hubs first" in (await hubs(sim, sim.ada, "spoke", hub="LGA")).content
    assert "not in your hand" in (await hubs(sim, sim.ada, "hub", card="LAX")).content
    suggested = await sim.ada.autocomplete(sim.channel, "hubs hub", "card", "bost")
    assert [choice["name"] for choice in suggested] == ["BOS Boston · East · 3 gates · +10"]
    await hubs(sim, sim.ada, "hub", card=" lga ")
    await hubs(sim, sim.ada, "hub", card="washington")
    assert "Say which" in (await hubs(sim, sim.ada, "discard")).content
    await hubs(sim, sim.ada, "spoke", hub="new york", card="Boston")
    await hubs(sim, sim.ada, "spoke", hub="LGA", card="dtw")
    suggested = await sim.ada.autocomplete(sim.channel, "hubs spoke", "hub", "")
    assert [choice["name"] for choice in suggested] == ["DCA Washington National · East · 2 open · SFO +5"]
    assert "Every gate at LGA" in (await hubs(sim, sim.ada, "spoke", hub="LGA")).content
    await hubs(sim, sim.ada, "discard")
    await hubs(sim, sim.ada, "spoke", hub="DCA")
    assert "Game over: 85" in (await hubs(sim, sim.ada, "spoke", hub="DCA")).content
    assert "discarding SFO, rather than adding SFO to DCA" in (await hubs(sim, sim.ada, "coach")).content


async def test_a_command_that_fits_two_deals_asks_which(sim, stack):
    stack(QUICK)
    practice = await hubs(sim, sim.ada, "play")
    await hubs(sim, sim.ada, "daily")
    assert "`deal:practice` or `deal:daily`" in (await hubs(sim, sim.ada, "give-up")).content
    assert "The captain suggests" in (await hubs(sim, sim.ada, "hint")).content
    assert "Game over: no score" in (await hubs(sim, sim.ada, "give-up", deal="daily")).content
    assert (await deal_in(sim, practice)).status == "playing"


async def test_a_double_tap_plays_one_card_and_a_late_tap_shows_the_result(sim, stack):
    stack(QUICK)
    old = await taps(sim.ada, await hubs(sim, sim.ada, "play"), "LGA DCA BOS>LGA DTW>LGA")
    older = await hubs(sim, sim.ada, "play")
    message = await taps(sim.ada, await hubs(sim, sim.ada, "play"), "SFO>DCA")
    assert "out of date" in (await tap(sim.ada, old, action("SFO>DCA"))).content
    await taps(sim.ada, message, "LHR>DCA")
    assert "Game over: 88" in (await tap(sim.ada, older, action("-SFO"))).content


async def test_a_hinted_deal_sets_no_record(sim, stack):
    stack(QUICK)
    await taps(sim.ada, await hubs(sim, sim.ada, "play"), WASTEFUL_PLAYS)
    hinted = await click(sim.ada, await hubs(sim, sim.ada, "play"), "Hint")
    assert "The captain suggests" in hinted.content
    assert "Your best here is 85" in (await taps(sim.ada, hinted, QUICK_PLAYS)).content
    end = await taps(sim.ada, await hubs(sim, sim.ada, "play"), QUICK_PLAYS)
    assert "Your best score in this server" in end.content
    await daily(sim, sim.ben, WASTEFUL_PLAYS)
    bests = await sim.service.solo.bests(sim.guild.id, "hubs")
    assert [(best.rank, best.name, best.score) for best in bests] == [(1, "Ada", 88), (2, "Ben", 85)]


async def test_a_server_shares_one_daily_deal_which_differs_by_day_and_by_server(sim):
    hands = [(await deal_in(sim, await hubs(sim, person, "daily"))).hand for person in (sim.ada, sim.ben)]
    elsewhere = sim.env.create_guild("Elsewhere")
    stranger, channel = sim.member("Zed", elsewhere), elsewhere.create_text_channel("games")
    theirs = await deal_in(sim, reply(await stranger.slash(channel, "hubs daily")))
    assert "Ada" not in reply(await stranger.slash(channel, "hubs table")).content
    await sim.env.advance_time(DAY)
    tomorrow = await deal_in(sim, await hubs(sim, sim.ada, "daily"))
    assert hands[0] == hands[1] not in (theirs.hand, tomorrow.hand)


async def test_two_players_daily_deal_across_midnight(sim, stack):
    stack(QUICK)
    await wait_for_noon(sim)
    assert "**#1** of 1" in (await daily(sim, sim.ada)).content
    unfinished = await daily(sim, sim.ben, "LGA DCA")
    assert "Hint" not in labels(unfinished)
    assert "practice deals only" in (await hubs(sim, sim.ben, "hint")).content
    table = (await hubs(sim, sim.cy, "table")).content
    assert "🥇 Ada · **88**\n⏳ Ben · playing" in table

    await sim.env.advance_time(12 * HOUR + 1)
    late = await tap(sim.ben, unfinished, action("BOS>LGA"))
    assert "Game over: no score" in late.content
    assert "closed at midnight" in late.content
    assert "**Ada** won on" in (await hubs(sim, sim.cy, "table")).content
    assert "Streak: 2 days" in (await daily(sim, sim.ada, WASTEFUL_PLAYS)).content
    assert "Streak: 1 day" in (await daily(sim, sim.ben)).content
    assert "🥇 Ben · **88**\n🥈 Ada (you) · **85**" in (await hubs(sim, sim.ada, "table")).content


async def test_a_try_left_open_while_the_bot_is_down_over_midnight_is_unscored(sim, stack):
    stack(QUICK)
    message = await daily(sim, sim.ada, "LGA DCA BOS>LGA DTW>LGA SFO>DCA")
    await sim.restart(down_for=DAY)
    assert "Game over: no score" in (await tap(sim.ada, message, action("LHR>DCA"))).content


async def test_neither_giving_up_nor_a_restart_nor_asking_twice_at_once_gives_a_second_try(sim):
    ada = User(sim.ada.id, "Ada")
    both = await asyncio.gather(*(sim.service.solo.daily(sim.guild.id, "hubs", ada) for _ in range(2)))
    assert both[0].session.id == both[1].session.id
    asked = await click(sim.ada, await hubs(sim, sim.ada, "daily"), "Give up")
    assert "no second try" in asked.content
    await click(sim.ada, asked, "Give up")
    await sim.restart()
    again = await hubs(sim, sim.ada, "daily")
    assert "Game over: no score" in again.content
    assert not any(isinstance(target, Play) for _, target, _ in offered(again, GAME))


async def test_streaks_count_scored_days_in_a_row(sim, stack):
    stack(QUICK)

    async def streak():
        (found,) = await sim.service.solo.streaks(sim.guild.id, "hubs")
        return found.current, found.longest

    for _ in range(2):
        await daily(sim, sim.ada)
        await sim.env.advance_time(DAY)
    assert await streak() == (2, 2)
    await sim.env.advance_time(DAY)
    assert await streak() == (0, 2)
    await daily(sim, sim.ada)
    await sim.env.advance_time(DAY)
    await hubs(sim, sim.ada, "daily")
    assert await streak() == (1, 2)
    await hubs(sim, sim.ada, "give-up")
    assert await streak() == (0, 2)


@pytest.mark.parametrize(("zone", "closes_at_utc_hour"), [("Etc/GMT+8", 8), ("Asia/Tokyo", 15)])
async def test_changing_the_zone_deals_nothing_twice_and_moves_the_next_midnight(
    sim, stack, zone, closes_at_utc_hour
):
    stack(QUICK)
    await wait_for_noon(sim)
    await daily(sim, sim.ada)
    first = await sim.service.solo.today(sim.guild.id, "hubs")
    await set_zone(sim, zone)
    await sim.env.advance_time(6 * HOUR)
    assert "Game over: 88" in (await hubs(sim, sim.ada, "daily")).content
    await sim.env.advance_time(7 * HOUR)
    assert "Streak: 2 days" in (await daily(sim, sim.ada)).content
    second = await sim.service.solo.today(sim.guild.id, "hubs")
    assert (second.day - first.day).days == 1
    assert datetime.fromtimestamp(second.closes_at, UTC).hour == closes_at_utc_hour


async def test_nothing_said_of_an_open_daily_deal_names_a_card_to_others(sim, stack):
    stack(QUICK)
    end = await daily(sim, sim.ada)
    await press(sim.ada, end, "Share")
    (shared,) = sim.posts()
    assert "**Ada** scored **88**" in shared.content
    assert shared.attachments == []
    for said in (shared.content, (await hubs(sim, sim.ben, "table")).content):
        assert not any(code in said for code in CARDS)
    glance = await sim.service.solo.daily(sim.guild.id, "hubs", User(sim.ada.id, "Ada"))
    assert glance.seed is None
    assert "Captain's table" not in labels(await hubs(sim, sim.ada, "coach"))
    assert "LGA · 2 gates · +10" in labels(await click(sim.ben, shared, "Play today's deal"))
    await sim.env.advance_time(DAY)
    table = await click(sim.ada, await hubs(sim, sim.ada, "coach"), "Captain's table")
    assert "captain scores **102**" in table.content


async def test_a_shared_practice_deal_shows_its_picture(sim, stack):
    stack(QUICK)
    await press(sim.ada, await taps(sim.ada, await hubs(sim, sim.ada, "play"), QUICK_PLAYS), "Share")
    assert [file.filename for file in sim.post.attachments] == ["board.png"]


async def test_the_table_shows_ten_rows_and_your_own_and_keeps_names_as_text(sim):
    rivals = [sim.member(f"**@everyone {number}") for number in range(12)]
    for person in (*rivals, sim.ada):
        await sim.service.solo.daily(sim.guild.id, "hubs", User(person.id, person.name))
    table = (await hubs(sim, sim.ada, "table")).content
    assert table.count("playing") == 11
    assert "Ada (you)" in table
    assert "And 2 others" in table
    assert "@everyone" not in table


async def test_a_match_is_played_in_private_under_one_deadline_and_revealed_together(sim, stack):
    stack(QUICK)
    await sim.start("hubs", 3)
    opening, count = sim.post, len(sim.posts())
    done = await taps(sim.ada, await click(sim.ada, opening, "Play"), QUICK_PLAYS)
    assert "Game over" not in done.content
    assert [label for label, _, _ in offered(done)] == ["Practice deal"]
    await sim.env.advance_time(HOUR)
    await taps(sim.ben, await hubs(sim, sim.ben, "play"), WASTEFUL_PLAYS)
    await taps(sim.cy, await click(sim.cy, opening, "Play"), "LGA")
    assert len(sim.posts()) == count
    log = reply(await sim.cy.slash(sim.channel, "game log")).content
    assert "88" not in log
    assert "DCA to" not in log

    await sim.env.advance_time(23 * HOUR + 60)
    end = sim.post.content
    assert "Game over: **Ada** wins" in end
    assert end.index("88 points") < end.index("85 points") < end.index("· no score")
    assert "You scored **85**" in (await click(sim.ben, sim.post, "Review")).content


@pytest.mark.parametrize("leaves", ["before the start", "in mid-deal"])
async def test_the_captain_never_plays_a_match_for_someone_away_and_it_ends_on_time(sim, stack, leaves):
    stack(QUICK)
    if leaves == "before the start":
        await sim.ben.slash(sim.channel, "away", length="7 days", mode="captain")
    await sim.start("hubs", 2)
    opening = sim.post
    if leaves == "in mid-deal":
        await sim.ben.slash(sim.channel, "away", length="7 days", mode="captain")
    assert "captain" not in (await taps(sim.ben, await click(sim.ben, opening, "Play"), "LGA")).content
    await sim.env.advance_time(HOUR)
    await taps(sim.ada, await click(sim.ada, opening, "Play"), WASTEFUL_PLAYS)
    assert (await sim.peek()).state.deal(1).played == ["LGA"]
    assert not any("captain flies" in post.content for post in sim.posts())
    await sim.env.advance_time(23 * HOUR + 60)
    assert "Game over: **Ada** wins" in sim.post.content
    assert "**Ben** · no score" in sim.post.content


async def test_a_match_in_which_nobody_scores_has_no_winner_and_is_not_rated(sim):
    await sim.start("hubs", 2)
    await sim.env.advance_time(DAY + 60)
    assert "no result and is not rated" in sim.post.content
    assert "🥇" not in sim.post.content


async def test_a_match_takes_no_standing_orders(sim):
    await sim.start("hubs", 2)
    assert "no standing orders" in reply(await sim.ben.slash(sim.channel, "orders")).content


async def test_a_match_against_the_captain_ends_with_the_last_card(sim, stack):
    stack(QUICK)
    await sim.start("hubs", 1, pilots=1)
    assert (
        "Game over: 88" in (await taps(sim.ada, await click(sim.ada, sim.post, "Play"), QUICK_PLAYS)).content
    )
    assert "Game over" in sim.post.content


async def test_the_rules_are_a_tap_away_from_a_deal_and_in_the_rules_command(sim):
    page = await click(sim.ada, await hubs(sim, sim.ada, "play"), "Rules")
    assert "Choose two of these five" in (await click(sim.ada, page, "Back")).content
    rules = reply(await sim.ada.slash(sim.channel, "rules", game="hubs"))
    scoring = await click(sim.ada, rules, "Scoring")
    assert "96 to 99: **Near miss.**" in scoring.content
    assert "80 or less" in scoring.content


@pytest.mark.parametrize(
    ("score", "captain", "best", "words"),
    [
        (101, 95, 104, "You win!"),
        (90, 88, 90, "**Perfect.**"),
        (88, 88, 90, "**Well flown:** the captain does no better."),
        (85, 88, 90, "**Coach** shows where you lost points."),
        (97, 99, 102, "These cards allowed a win, which is 100."),
    ],
)
def test_a_score_is_judged_against_what_its_deal_allowed(score, captain, best, words):
    assert words in formatting.verdict(score, captain, best)


async def test_a_result_counts_the_deals_played_and_says_what_the_deal_allowed(sim, stack):
    stack(QUICK)
    for count in ("1 deal", "2 deals"):
        result = await taps(sim.ada, await hubs(sim, sim.ada, "play"), QUICK_PLAYS)
        assert f"You have played {count} here." in result.content
    assert "These cards allowed a win" in result.content
