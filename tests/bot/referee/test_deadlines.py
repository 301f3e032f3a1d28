"""Every game here starts at hour 12, on A's turn."""

import pytest

from bot.referee import endings, moves, orders, seating, votes
from bot.store.queries import timers
from games import offers
from games.airport import actions as do
from games.airport.plans import FlightPlan
from games.model import Refusal
from tests.bot.driver import HOUR, A, B, C, D, hours


async def vanish(driver):
    """A misses three deadlines, at hours 36, 60 and 84, while B and C answer at once."""
    await driver.start()
    for hour in (36, 60, 84):
        await driver.until(hour)
        await driver.roll(B)
        await driver.roll(C)


@pytest.mark.parametrize(
    ("options", "deadline"),
    [({}, 36), ({"pace": "live"}, 12.05), ({"numbers": {"deadline": 48 * HOUR}}, 60)],
)
async def test_a_decision_has_24_hours_or_3_minutes_live_or_what_the_lobby_chose(driver, options, deadline):
    await driver.start(**options)
    assert await driver.waiting() == [("A", deadline)]


async def test_one_reminder_and_then_the_captain_plays_that_turn_alone(driver):
    await driver.start()
    await driver.until(37)
    assert driver.pings == [(30, "A", "reminder"), (36, "B", "ping")]
    assert set(await driver.agents(A)) == {"cover"}
    await driver.roll(B)
    await driver.roll(C)
    assert await driver.waiting() == [("A", 61)]


async def test_steps_inside_a_turn_neither_restart_the_clock_nor_ping(driver):
    await driver.start()
    await driver.until(20)
    await driver.do(moves.act, A, do.BORROW)
    assert (await driver.waiting(), driver.pings) == ([("A", 36)], [])


async def test_after_three_misses_in_a_row_the_captain_keeps_the_seat(driver):
    await vanish(driver)
    assert (await driver.seat_record(A)).covered
    assert await driver.waiting() == [("B", 108)]
    assert [hour for hour, name, _ in driver.pings if name == "A"] == [30, 36, 54, 60, 78]
    assert [post.buttons for post in driver.posts if post.buttons] == [[f"seat={await driver.seat(A)}"]]


async def test_a_move_between_misses_starts_the_count_again(driver):
    await driver.start(2)
    for hour in (36, 60):
        await driver.until(hour)
        await driver.roll(B)
    await driver.roll(A)
    await driver.roll(B)
    await driver.until(84)
    assert ((await driver.seat_record(A)).misses, (await driver.seat_record(A)).covered) == (1, False)


async def test_the_player_who_returns_has_the_seat_again(driver):
    await vanish(driver)
    await driver.do(votes.resume, A)
    await driver.roll(B)
    await driver.roll(C)
    assert await driver.waiting() == [("A", 108)]


async def test_a_substitute_takes_the_seat_without_its_orders(driver):
    await vanish(driver)
    seat = await driver.seat(A)
    with pytest.raises(Refusal, match="already have a seat"):
        await driver.do(seating.take_seat, B, seat)
    await driver.do(lambda change: setattr(change.orders(seat), "lone_choice", False))
    await driver.do(seating.take_seat, D, seat)
    await driver.roll(B)
    await driver.roll(C)
    assert (await driver.waiting(), (await driver.seat_record(D)).orders) == ([("D", 108)], {})
    with pytest.raises(Refusal, match="no longer free"):
        await driver.do(seating.take_seat, A, seat)


async def test_a_players_own_orders_come_before_the_captain_who_covers(driver):
    await vanish(driver)
    seat = await driver.seat(A)
    plan = FlightPlan(lines=[[{"action": do.BORROW}]])
    await driver.do(lambda change: change.orders(seat).leave(plan))
    driver.posts.clear()
    await driver.roll(B)
    await driver.roll(C)
    assert (await driver.agents(A))[:2] == ["plan", "plan"]


async def test_a_halted_plan_holds_up_one_turn_and_its_reason_is_kept(driver):
    await driver.start(2)
    await driver.do(orders.give, B, "turn", "roll")
    await driver.do(moves.leave_plan, B, FlightPlan(lines=[[{"action": do.REPAY}]], halts=True))
    await driver.roll(A)
    assert await driver.waiting() == [("B", 36)]
    await driver.until(36)
    await driver.roll(A)
    assert "order" in await driver.agents(B)
    assert "planned to repay" in (await driver.session()).orders_of(await driver.seat(B)).stopped


async def test_a_resignation_leaves_the_rest_their_game(driver):
    await driver.start()
    await driver.resign(A)
    assert driver.pings == [(12.0333, "B", "ping")]
    await driver.resign(B)
    session = (await driver.do(endings.claim, C)).session
    assert [session.progress.ranks[await driver.seat(person)] for person in (C, B, A)] == [1, 2, 3]


async def test_a_member_is_looked_up_only_at_a_missed_deadline(driver):
    await driver.start()
    driver.gone.add(A.discord_id)
    await driver.until(35)
    assert driver.lookups == []
    await driver.until(36)
    assert (driver.lookups, (await driver.seat_record(A)).left) == ([A.discord_id], "gone")
    await driver.roll(B)
    await driver.roll(C)
    assert await driver.waiting() == [("B", 60)]


async def test_when_all_are_silent_the_game_pauses_with_one_notice_and_closes_unrated_a_week_later(driver):
    await driver.start(2)
    await driver.until(84)
    assert (await driver.session()).status == "paused"
    driver.pings.clear()
    await driver.until(84 + 7 * 24 - 1)
    assert ((await driver.session()).status, driver.said("Nobody has played")) == ("paused", 1)
    await driver.until(84 + 7 * 24)
    session = await driver.session()
    assert (session.ending, session.progress.ranks, driver.pings) == ("silence", None, [])
    await driver.until(84 + 10 * 24)
    assert await timers.earliest(driver.service.db.reader, 1) == []


async def test_any_move_wakes_a_silent_game(driver):
    await driver.start(2)
    await driver.until(100)
    driver.posts.clear()
    await driver.roll(A)
    assert (await driver.waiting(), driver.pings[-1]) == ([("B", 124)], (100, "B", "ping"))
    assert driver.posts[-1].kind == "turn"


async def test_waking_a_silent_game_pings_whoever_is_to_move(driver):
    await driver.start(2)
    await driver.until(100)
    await driver.do(votes.resume, B)
    assert (await driver.waiting(), driver.pings[-1]) == ([("A", 124)], (100, "A", "ping"))


async def test_a_silent_game_waits_for_someone_who_said_they_were_away(driver):
    await driver.start(2)
    await driver.leave(B, 14, "captain")
    await driver.until(347)
    assert (await driver.session()).status == "paused"
    driver.pings.clear()
    await driver.until(372)
    assert driver.pings == [(348, "A", "ping"), (366, "A", "reminder"), (372, "B", "ping")]


@pytest.mark.parametrize(("pace", "expiry"), [("async", 84), ("live", 15)])
async def test_an_unstarted_lobby_expires(driver, pace, expiry):
    await driver.open(pace=pace)
    await driver.until(expiry - 0.1)
    assert (await driver.session()).status == "lobby"
    await driver.until(expiry)
    assert (await driver.session()).ending == "expired"


async def offer_a_jet(driver, sender, recipient):
    def make(change):
        seat, to = (change.session.seat_of(person.discord_id) for person in (sender, recipient))
        ware = change.game.market.wares(change.table.state, seat)[0]
        moves.act(change, sender, offers.MakeOffer(to=to, give=ware, price=10_000))

    await driver.do(make)


async def test_an_offer_pings_once_and_lapses_without_counting_as_a_miss(driver):
    await driver.start()
    await offer_a_jet(driver, B, C)
    await driver.until(36)
    assert [ping for ping in driver.pings if ping[1] == "C"] == [(12, "C", "ping")]
    assert (await driver.agents(C), (await driver.seat_record(C)).misses) == (["lapse"], 0)


async def test_an_offer_neither_pings_nor_waits_for_someone_who_is_away(driver):
    await driver.start()
    await driver.leave(C, 5)
    await offer_a_jet(driver, B, C)
    await driver.until(36)
    assert ([name for _, name, _ in driver.pings], await driver.agents(C)) == (["A", "B"], ["lapse"])


async def test_a_time_limit_stands_still_during_an_outage(driver):
    await driver.start(numbers={"time_limit": 10 * HOUR})
    await driver.until(15)
    await driver.down_until(40)
    await driver.do(moves.act, A, do.BORROW)
    assert hours((await driver.session()).progress.time_at) == 47
    await driver.until(47)
    assert driver.said("time limit has run out") == 1


async def test_the_timer_of_a_deleted_game_is_cleared(driver):
    async with driver.service.db.transaction() as db:
        await timers.put(db, "game", 99, driver.now)
    await driver.until(13)
    assert await timers.earliest(driver.service.db.reader, 1) == []
