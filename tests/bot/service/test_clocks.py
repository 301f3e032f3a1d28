"""Every game here starts at hour 12, on A's turn."""

from datetime import datetime
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.service import absences, calendar, play
from bot.store.records import Calendar
from games.airport import actions as do
from tests.bot.service.tower import HOUR, MONDAY, A, B, C

NIGHT = (22 * 60, 8 * 60)


async def test_quiet_hours_hold_the_ping_and_do_not_count(tower):
    await tower.start()
    await tower.prefer(B, quiet=NIGHT)
    await tower.until(23)
    await tower.roll(A)
    await tower.until(66)
    # Tuesday has 14 hours that count, from 8 to 22, and the other 10 are Wednesday's.
    assert tower.pings == [(32, "B", "ping"), (60, "B", "reminder"), (66, "C", "ping")]


async def test_quiet_hours_are_in_the_players_own_zone(tower):
    await tower.start()
    await tower.prefer(B, quiet=NIGHT, zone="Asia/Tokyo")
    await tower.until(14)
    await tower.roll(A)
    await tower.until(24)
    assert tower.pings == [(23, "B", "ping")]


async def test_a_player_who_moves_in_their_quiet_hours_is_not_pinged_afterwards(tower):
    await tower.start()
    await tower.prefer(B, quiet=NIGHT)
    await tower.until(23)
    await tower.roll(A)
    await tower.do(play.act, B, do.BORROW)
    await tower.until(40)
    assert tower.pings == []


async def test_quiet_hours_and_days_away_mean_nothing_at_live_pace(tower):
    await tower.start(pace="live")
    await tower.prefer(B, quiet=(11 * 60, 14 * 60))
    await tower.leave(B, 3, "captain")
    await tower.roll(A)
    assert (tower.pings, await tower.waiting()) == ([(12, "B", "ping")], [("B", 12.05)])


async def test_new_quiet_hours_move_a_running_deadline_once(tower):
    await tower.start()
    await tower.prefer(A, quiet=NIGHT)
    assert await tower.waiting() == [("A", 46)]
    await tower.prefer(A, quiet=(9 * 60, 21 * 60))
    assert await tower.waiting() == [("A", 46)]
    await tower.until(45.5)
    assert tower.pings == [(45, "A", "reminder")]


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


async def test_going_away_stops_the_clock_and_tells_the_table_once(tower):
    await tower.start()
    await tower.until(16)
    await tower.leave(A, 5)
    await tower.prefer(A, notify="channel")
    await tower.until(156)
    assert tower.pings == [(150, "A", "reminder"), (156, "B", "ping")]
    assert tower.said("is away") == 1


async def test_a_turn_that_comes_during_a_holiday_pings_at_its_end(tower):
    await tower.start()
    await tower.leave(B, 14)
    await tower.roll(A)
    await tower.until(350)
    assert (tower.pings, await tower.waiting()) == ([(348, "B", "ping")], [("B", 372)])


async def test_coming_back_early_starts_the_clock(tower):
    await tower.start()
    await tower.leave(A, 14)
    await tower.until(60)
    await tower.change(A, absences.come_back)
    assert (await tower.waiting(), tower.said("back early")) == ([("A", 84)], 1)


async def test_the_captain_flies_for_a_player_who_chose_that_until_they_are_back(tower):
    await tower.start(2)
    await tower.leave(A, 1, "captain")
    await tower.until(20)
    await tower.roll(B)
    assert (await tower.waiting(), set(await tower.agents(A))) == ([("B", 44)], {"cover"})
    await tower.until(37)
    await tower.roll(B)
    assert (await tower.waiting(), (await tower.occupant(A)).misses) == ([("A", 61)], 0)


async def test_the_captain_does_not_finish_a_game_that_everyone_is_away_from(tower):
    await tower.start(2)
    await tower.leave(B, 2, "captain")
    await tower.leave(A, 3, "captain")
    await tower.until(59)
    assert await tower.agents(A) == await tower.agents(B) == []


async def test_the_captain_takes_over_as_soon_as_one_of_an_absent_table_is_back(tower):
    await tower.start(2)
    await tower.leave(B, 2, "captain")
    await tower.leave(A, 10, "captain")
    await tower.until(61)
    assert tower.pings == [(60, "B", "ping")]


async def test_time_that_the_bot_was_down_counts_against_nobody_and_brings_no_flood(tower):
    await tower.start()
    await tower.until(16)
    await tower.down_until(200)
    assert (tower.posts, await tower.waiting()) == ([], [("A", 220)])
    await tower.until(220)
    assert tower.pings == [(214, "A", "reminder"), (220, "B", "ping")]


async def test_an_outage_over_quiet_hours_gives_back_only_the_time_that_counted(tower):
    await tower.start()
    await tower.prefer(A, quiet=NIGHT)
    await tower.until(21)
    await tower.down_until(33)
    # Nine hours had gone. Tuesday has 13 left, and Wednesday gives the last two.
    assert await tower.waiting() == [("A", 58)]


async def test_an_outage_does_not_expire_a_lobby(tower):
    await tower.open()
    await tower.down_until(112)
    await tower.until(183)
    assert (await tower.session()).status == "lobby"
    await tower.until(184)
    assert (await tower.session()).ending == "expired"


async def test_an_outage_does_not_close_a_silent_game(tower):
    await tower.start(2)
    await tower.until(84)
    await tower.down_until(500)
    await tower.until(500 + 7 * 24 - 1)
    assert (await tower.session()).status == "paused"


async def test_a_turn_that_could_not_be_posted_has_its_whole_time_once_it_is(tower):
    await tower.start()
    tower.blocked = True
    await tower.roll(A)
    await tower.until(300)
    tower.blocked = False
    await tower.deliver()
    await tower.until(324)
    assert tower.pings == [(300, "B", "ping"), (318, "B", "reminder"), (324, "C", "ping")]


@pytest.mark.parametrize(("posted", "pinged"), [(47, 56), (58, 58)])
async def test_a_late_post_pings_once_and_never_in_quiet_hours(tower, posted, pinged):
    await tower.start()
    await tower.prefer(B, quiet=NIGHT)
    tower.blocked = True
    await tower.roll(A)
    await tower.until(posted)
    tower.blocked = False
    await tower.deliver()
    await tower.until(70)
    assert tower.pings == [(pinged, "B", "ping")]


@pytest.mark.parametrize(
    ("way", "pings"),
    [
        ("channel", [(12, "B", "ping"), (30, "B", "reminder")]),
        ("dm", [(12, "B", "ping by DM"), (30, "B", "reminder by DM")]),
        ("digest", [(33, "B", "digest")]),
        ("none", []),
    ],
)
async def test_a_wait_is_told_in_the_way_that_its_player_chose(tower, way, pings):
    await tower.start()
    await tower.prefer(B, notify=way)
    await tower.roll(A)
    await tower.until(35)
    assert tower.pings == pings


async def test_no_digest_comes_when_nothing_waits_or_after_it_is_switched_off(tower):
    await tower.start(numbers={"deadline": 7 * 24 * HOUR})
    await tower.prefer(B, notify="digest")
    await tower.until(40)
    await tower.roll(A)
    await tower.until(90)
    await tower.prefer(B, notify="none")
    await tower.until(130)
    assert tower.pings == [(57, "B", "digest"), (81, "B", "digest")]


async def test_a_deadline_that_the_digest_would_miss_gets_its_reminder(tower):
    await tower.start(numbers={"deadline": 4 * HOUR})
    await tower.prefer(B, notify="digest")
    await tower.roll(A)
    await tower.until(15.5)
    assert tower.pings == [(15, "B", "reminder by DM")]


async def test_a_live_game_cannot_wait_for_the_digest(tower):
    await tower.start(pace="live")
    await tower.prefer(B, notify="digest")
    await tower.roll(A)
    assert tower.pings == [(12, "B", "ping")]


async def test_after_an_outage_one_digest_comes_and_not_in_quiet_hours(tower):
    await tower.start()
    await tower.prefer(A, notify="digest", quiet=NIGHT, digest_at=18 * 60)
    await tower.down_until(5 * 24 + 2)
    await tower.until(5 * 24 + 17)
    assert tower.pings == [(5 * 24 + 8, "A", "digest")]


async def test_nobody_is_pinged_for_a_turn_that_their_own_move_brings_back(tower):
    await tower.start()
    await tower.leave(B, 1, "captain")
    await tower.leave(C, 1, "captain")
    await tower.roll(A)
    assert (tower.pings, await tower.waiting()) == ([], [("A", 36)])
