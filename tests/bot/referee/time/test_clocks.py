"""Every game here starts at hour 12, on A's turn."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.model.clocks import Calendar
from bot.referee import moves
from bot.referee.time import calendar
from games.airport import actions as do
from tests.bot.driver import HOUR, MONDAY, A, B, C

NIGHT = (22 * 60, 8 * 60)


async def test_quiet_hours_hold_the_ping_and_do_not_count(driver):
    await driver.start()
    await driver.prefer(B, quiet=NIGHT)
    await driver.until(23)
    await driver.roll(A)
    await driver.until(66)
    # Tuesday has 14 hours that count, from 8 to 22, and the other 10 are Wednesday's.
    assert driver.pings == [(32, "B", "ping"), (60, "B", "reminder"), (66, "C", "ping")]


async def test_quiet_hours_are_in_the_players_own_zone(driver):
    await driver.start()
    await driver.prefer(B, quiet=NIGHT, zone="Asia/Tokyo")
    await driver.until(14)
    await driver.roll(A)
    await driver.until(24)
    assert driver.pings == [(23, "B", "ping")]


async def test_a_player_who_moves_in_their_quiet_hours_is_not_pinged_afterwards(driver):
    await driver.start()
    await driver.prefer(B, quiet=NIGHT)
    await driver.until(23)
    await driver.roll(A)
    await driver.do(moves.act, B, do.BORROW)
    await driver.until(40)
    assert driver.pings == []


async def test_quiet_hours_and_days_away_mean_nothing_at_live_pace(driver):
    await driver.start(pace="live")
    await driver.prefer(B, quiet=(11 * 60, 14 * 60))
    await driver.leave(B, 3, "captain")
    await driver.roll(A)
    assert (driver.pings, await driver.waiting()) == ([(12, "B", "ping")], [("B", 12.05)])


async def test_new_quiet_hours_move_a_running_deadline_once(driver):
    await driver.start()
    await driver.prefer(A, quiet=NIGHT)
    assert await driver.waiting() == [("A", 46)]
    await driver.prefer(A, quiet=(9 * 60, 21 * 60))
    assert await driver.waiting() == [("A", 46)]
    await driver.until(45.5)
    assert driver.pings == [(45, "A", "reminder")]


def test_a_night_keeps_its_hours_when_the_clocks_change():
    london = ZoneInfo("Europe/London")
    evening = datetime(2026, 3, 28, 21, tzinfo=london).timestamp()
    due = calendar.after(Calendar(zone="Europe/London", quiet=NIGHT), evening, 2 * HOUR)
    assert due == datetime(2026, 3, 29, 9, tzinfo=london).timestamp() == evening + 11 * HOUR


@settings(max_examples=60, deadline=None, derandomize=True)
@given(
    begins=st.integers(0, 1439),
    length=st.integers(1, 720),
    start=st.integers(0, 365 * 24 * HOUR),
    away=st.integers(0, 14 * 24 * HOUR),
    seconds=st.integers(0, 7 * 24 * HOUR),
)
def test_a_deadline_always_leaves_exactly_the_time_allowed(begins, length, start, away, seconds):
    start += MONDAY
    quiet = (begins, (begins + length) % 1440)
    own = Calendar(zone="America/New_York", quiet=quiet, away=(start + HOUR, start + HOUR + away))
    assert calendar.between(own, start, calendar.after(own, start, seconds)) == seconds


async def test_going_away_stops_the_clock_and_tells_the_table_once(driver):
    await driver.start()
    await driver.until(16)
    await driver.leave(A, 5)
    await driver.prefer(A, notify="channel")
    await driver.until(156)
    assert driver.pings == [(150, "A", "reminder"), (156, "B", "ping")]
    assert driver.said("is away") == 1


async def test_a_turn_that_comes_during_a_holiday_pings_at_its_end(driver):
    await driver.start()
    await driver.leave(B, 14)
    await driver.roll(A)
    await driver.until(350)
    assert (driver.pings, await driver.waiting()) == ([(348, "B", "ping")], [("B", 372)])


async def test_coming_back_early_starts_the_clock(driver):
    await driver.start()
    await driver.leave(A, 14)
    await driver.until(60)
    await driver.come_back(A)
    assert (await driver.waiting(), driver.said("back early")) == ([("A", 84)], 1)


async def test_the_captain_flies_for_a_player_who_chose_that_until_they_are_back(driver):
    await driver.start(2)
    await driver.leave(A, 1, "captain")
    await driver.until(20)
    await driver.roll(B)
    assert (await driver.waiting(), set(await driver.agents(A))) == ([("B", 44)], {"cover"})
    await driver.until(37)
    await driver.roll(B)
    assert (await driver.waiting(), (await driver.seat_record(A)).misses) == ([("A", 61)], 0)


async def test_the_captain_does_not_finish_a_game_that_everyone_is_away_from(driver):
    await driver.start(2)
    await driver.leave(B, 2, "captain")
    await driver.leave(A, 3, "captain")
    await driver.until(59)
    assert await driver.agents(A) == await driver.agents(B) == []


async def test_the_captain_takes_over_as_soon_as_one_of_an_absent_table_is_back(driver):
    await driver.start(2)
    await driver.leave(B, 2, "captain")
    await driver.leave(A, 10, "captain")
    await driver.until(61)
    assert driver.pings == [(60, "B", "ping")]


async def test_time_that_the_bot_was_down_counts_against_nobody_and_brings_no_flood(driver):
    await driver.start()
    await driver.until(16)
    await driver.down_until(200)
    assert (driver.posts, await driver.waiting()) == ([], [("A", 220)])
    await driver.until(220)
    assert driver.pings == [(214, "A", "reminder"), (220, "B", "ping")]


async def test_an_outage_over_quiet_hours_gives_back_only_the_time_that_counted(driver):
    await driver.start()
    await driver.prefer(A, quiet=NIGHT)
    await driver.until(21)
    await driver.down_until(33)
    # Nine hours had gone. Tuesday has 13 left, and Wednesday gives the last two.
    assert await driver.waiting() == [("A", 58)]


async def test_an_outage_does_not_expire_a_lobby(driver):
    await driver.open()
    await driver.down_until(112)
    await driver.until(183)
    assert (await driver.session()).status == "lobby"
    await driver.until(184)
    assert (await driver.session()).ending == "expired"


async def test_an_outage_does_not_close_a_silent_game(driver):
    await driver.start(2)
    await driver.until(84)
    await driver.down_until(500)
    await driver.until(500 + 7 * 24 - 1)
    assert (await driver.session()).status == "paused"


async def test_a_turn_that_could_not_be_posted_has_its_whole_time_once_it_is(driver):
    await driver.start()
    driver.blocked = True
    await driver.roll(A)
    await driver.until(300)
    driver.blocked = False
    await driver.deliver()
    await driver.until(324)
    assert driver.pings == [(300, "B", "ping"), (318, "B", "reminder"), (324, "C", "ping")]


@pytest.mark.parametrize(("posted", "pinged"), [(47, 56), (58, 58)])
async def test_a_late_post_pings_once_and_never_in_quiet_hours(driver, posted, pinged):
    await driver.start()
    await driver.prefer(B, quiet=NIGHT)
    driver.blocked = True
    await driver.roll(A)
    await driver.until(posted)
    driver.blocked = False
    await driver.deliver()
    await driver.until(70)
    assert driver.pings == [(pinged, "B", "ping")]


@pytest.mark.parametrize(
    ("way", "pings"),
    [
        ("channel", [(12, "B", "ping"), (30, "B", "reminder")]),
        ("dm", [(12, "B", "ping by DM"), (30, "B", "reminder by DM")]),
        ("digest", [(33, "B", "digest")]),
        ("none", []),
    ],
)
async def test_a_wait_is_told_in_the_way_that_its_player_chose(driver, way, pings):
    await driver.start()
    await driver.prefer(B, notify=way)
    await driver.roll(A)
    await driver.until(35)
    assert driver.pings == pings


async def test_no_digest_comes_when_nothing_waits_or_after_it_is_switched_off(driver):
    await driver.start(numbers={"deadline": 7 * 24 * HOUR})
    await driver.prefer(B, notify="digest")
    await driver.until(40)
    await driver.roll(A)
    await driver.until(90)
    await driver.prefer(B, notify="none")
    await driver.until(130)
    assert driver.pings == [(57, "B", "digest"), (81, "B", "digest")]


async def test_a_deadline_that_the_digest_would_miss_gets_its_reminder(driver):
    await driver.start(numbers={"deadline": 4 * HOUR})
    await driver.prefer(B, notify="digest")
    await driver.roll(A)
    await driver.until(15.5)
    assert driver.pings == [(15, "B", "reminder by DM")]


async def test_a_live_game_cannot_wait_for_the_digest(driver):
    await driver.start(pace="live")
    await driver.prefer(B, notify="digest")
    await driver.roll(A)
    assert driver.pings == [(12, "B", "ping")]


async def test_after_an_outage_one_digest_comes_and_not_in_quiet_hours(driver):
    await driver.start()
    await driver.prefer(A, notify="digest", quiet=NIGHT, digest_at=18 * 60)
    await driver.down_until(5 * 24 + 2)
    await driver.until(5 * 24 + 17)
    assert driver.pings == [(5 * 24 + 8, "A", "digest")]


async def test_nobody_is_pinged_for_a_turn_that_their_own_move_brings_back(driver):
    await driver.start()
    await driver.leave(B, 1, "captain")
    await driver.leave(C, 1, "captain")
    await driver.roll(A)
    assert (driver.pings, await driver.waiting()) == ([], [("A", 36)])
