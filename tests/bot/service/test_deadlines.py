"""Every game here starts at hour 12, on A's turn."""

import pytest

from bot.service import endings, motions, orders, play, seating
from bot.store import timers
from games import offers
from games.airport import actions as do
from games.airport.plans import NextTurns
from games.model import Refusal
from tests.bot.service.tower import HOUR, A, B, C, D, hours


async def vanish(tower):
    """A misses three deadlines, at hours 36, 60 and 84, while B and C answer at once."""
    await tower.start()
    for hour in (36, 60, 84):
        await tower.until(hour)
        await tower.roll(B)
        await tower.roll(C)


@pytest.mark.parametrize(
    ("options", "deadline"),
    [({}, 36), ({"pace": "live"}, 12.05), ({"numbers": {"deadline": 48 * HOUR}}, 60)],
)
async def test_a_decision_has_24_hours_or_3_minutes_live_or_what_the_lobby_chose(tower, options, deadline):
    await tower.start(**options)
    assert await tower.waiting() == [("A", deadline)]


async def test_one_reminder_and_then_the_captain_plays_that_turn_alone(tower):
    await tower.start()
    await tower.until(37)
    assert tower.pings == [(30, "A", "reminder"), (36, "B", "ping")]
    assert set(await tower.agents(A)) == {"cover"}
    await tower.roll(B)
    await tower.roll(C)
    assert await tower.waiting() == [("A", 61)]


async def test_steps_inside_a_turn_neither_restart_the_clock_nor_ping(tower):
    await tower.start()
    await tower.until(20)
    await tower.do(play.act, A, do.BORROW)
    assert (await tower.waiting(), tower.pings) == ([("A", 36)], [])


async def test_after_three_misses_in_a_row_the_captain_keeps_the_seat(tower):
    await vanish(tower)
    assert (await tower.occupant(A)).covered
    assert await tower.waiting() == [("B", 108)]
    assert [hour for hour, name, _ in tower.pings if name == "A"] == [30, 36, 54, 60, 78]
    assert [post.buttons for post in tower.posts if post.buttons] == [[f"seat={await tower.seat(A)}"]]


async def test_a_move_between_misses_starts_the_count_again(tower):
    await tower.start(2)
    for hour in (36, 60):
        await tower.until(hour)
        await tower.roll(B)
    await tower.roll(A)
    await tower.roll(B)
    await tower.until(84)
    assert ((await tower.occupant(A)).misses, (await tower.occupant(A)).covered) == (1, False)


async def test_the_player_who_returns_has_the_seat_again(tower):
    await vanish(tower)
    await tower.do(motions.resume, A)
    await tower.roll(B)
    await tower.roll(C)
    assert await tower.waiting() == [("A", 108)]


async def test_a_substitute_takes_the_seat_without_its_orders(tower):
    await vanish(tower)
    seat = await tower.seat(A)
    with pytest.raises(Refusal, match="already have a seat"):
        await tower.do(seating.take_seat, B, seat)
    await tower.do(lambda sitting: setattr(sitting.orders(seat), "lone_choice", False))
    await tower.do(seating.take_seat, D, seat)
    await tower.roll(B)
    await tower.roll(C)
    assert (await tower.waiting(), (await tower.occupant(D)).orders) == ([("D", 108)], {})
    with pytest.raises(Refusal, match="no longer free"):
        await tower.do(seating.take_seat, A, seat)


async def test_a_players_own_orders_come_before_the_captain_who_covers(tower):
    await vanish(tower)
    seat = await tower.seat(A)
    plan = NextTurns(legs=[{"action": do.BORROW}, {"action": do.ROLL}])
    await tower.do(lambda sitting: sitting.orders(seat).leave(plan))
    tower.posts.clear()
    await tower.roll(B)
    await tower.roll(C)
    assert (await tower.agents(A))[:2] == ["plan", "plan"]


async def test_a_halted_plan_holds_up_one_turn_and_its_reason_is_kept(tower):
    await tower.start(2)
    await tower.do(orders.give, B, "turn", "roll")
    await tower.do(play.leave_plan, B, NextTurns(legs=[{"action": do.REPAY}, {"action": do.ROLL}]))
    await tower.roll(A)
    assert await tower.waiting() == [("B", 36)]
    await tower.until(36)
    await tower.roll(A)
    assert "order" in await tower.agents(B)
    assert "planned to repay" in orders.left_by(await tower.session(), await tower.seat(B)).stopped


async def test_a_resignation_leaves_the_rest_their_game(tower):
    await tower.start()
    await tower.do(seating.resign, A)
    assert tower.pings == [(12, "B", "ping")]
    await tower.do(seating.resign, B)
    session = (await tower.do(endings.claim, C)).session
    assert [session.progress.ranks[await tower.seat(person)] for person in (C, B, A)] == [1, 2, 3]


async def test_a_member_is_looked_up_only_at_a_missed_deadline(tower):
    await tower.start()
    tower.gone.add(A.discord_id)
    await tower.until(35)
    assert tower.lookups == []
    await tower.until(36)
    assert (tower.lookups, (await tower.occupant(A)).left) == ([A.discord_id], "gone")
    await tower.roll(B)
    await tower.roll(C)
    assert await tower.waiting() == [("B", 60)]


async def test_when_all_are_silent_the_game_pauses_with_one_notice_and_closes_unrated_a_week_later(tower):
    await tower.start(2)
    await tower.until(84)
    assert (await tower.session()).status == "paused"
    tower.pings.clear()
    await tower.until(84 + 7 * 24 - 1)
    assert ((await tower.session()).status, tower.said("Nobody has played")) == ("paused", 1)
    await tower.until(84 + 7 * 24)
    session = await tower.session()
    assert (session.ending, session.progress.ranks, tower.pings) == ("silence", None, [])
    assert await timers.earliest(tower.service.db.reader, 1) == []


async def test_any_move_wakes_a_silent_game(tower):
    await tower.start(2)
    await tower.until(100)
    tower.posts.clear()
    await tower.roll(A)
    assert (await tower.waiting(), tower.pings[-1]) == ([("B", 124)], (100, "B", "ping"))
    assert tower.posts[-1].kind == "turn"


async def test_waking_a_silent_game_pings_whoever_is_to_move(tower):
    await tower.start(2)
    await tower.until(100)
    await tower.do(motions.resume, B)
    assert (await tower.waiting(), tower.pings[-1]) == ([("A", 124)], (100, "A", "ping"))


async def test_a_silent_game_waits_for_someone_who_said_they_were_away(tower):
    await tower.start(2)
    await tower.leave(B, 14, "captain")
    await tower.until(347)
    assert (await tower.session()).status == "paused"
    tower.pings.clear()
    await tower.until(372)
    assert tower.pings == [(348, "A", "ping"), (366, "A", "reminder"), (372, "B", "ping")]


@pytest.mark.parametrize(("pace", "expiry"), [("async", 84), ("live", 15)])
async def test_an_unstarted_lobby_expires(tower, pace, expiry):
    await tower.open(pace=pace)
    await tower.until(expiry - 0.1)
    assert (await tower.session()).status == "lobby"
    await tower.until(expiry)
    assert (await tower.session()).ending == "expired"


async def offer_a_jet(tower, sender, recipient):
    def make(sitting):
        seat, to = (sitting.session.seat_of(person.discord_id) for person in (sender, recipient))
        ware = sitting.game.market.wares(sitting.table.state, seat)[0]
        play.act(sitting, sender, offers.MakeOffer(to=to, give=ware, price=10_000))

    await tower.do(make)


async def test_an_offer_pings_once_and_lapses_without_counting_as_a_miss(tower):
    await tower.start()
    await offer_a_jet(tower, B, C)
    await tower.until(36)
    assert [ping for ping in tower.pings if ping[1] == "C"] == [(12, "C", "ping")]
    assert (await tower.agents(C), (await tower.occupant(C)).misses) == (["lapse"], 0)


async def test_an_offer_neither_pings_nor_waits_for_someone_who_is_away(tower):
    await tower.start()
    await tower.leave(C, 5)
    await offer_a_jet(tower, B, C)
    await tower.until(36)
    assert ([name for _, name, _ in tower.pings], await tower.agents(C)) == (["A", "B"], ["lapse"])


async def test_a_time_limit_stands_still_during_an_outage(tower):
    await tower.start(numbers={"time_limit": 10 * HOUR})
    await tower.until(15)
    await tower.down_until(40)
    await tower.do(play.act, A, do.BORROW)
    assert hours((await tower.session()).progress.time_at) == 47
    await tower.until(47)
    assert tower.said("time limit has run out") == 1


async def test_the_timer_of_a_deleted_game_is_cleared(tower):
    async with tower.service.db.transaction() as db:
        await timers.put(db, "game", 99, tower.now)
    await tower.until(13)
    assert await timers.earliest(tower.service.db.reader, 1) == []
