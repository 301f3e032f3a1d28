from datetime import datetime
from zoneinfo import ZoneInfo

import pytest

from bot.referee.time.return_time import parse_return
from games.reading import Unreadable

ZONE = ZoneInfo("America/New_York")
TUESDAY_EVENING = datetime(2026, 12, 29, 20, 5, tzinfo=ZONE)
"""It is already Wednesday in UTC."""

RETURNS = {
    "2027-01-12 20:05": ["two weeks", "a fortnight", "for 2 weeks", "14", "12 January"],
    "2027-01-04 20:05": ["until Monday", "till mon", "next monday", "I'm back on Monday", "the weekend"],
    "2026-12-30 20:05": ["tomorrow", "until tmrw", "weds", "a day", "in 24 hours"],
    "2027-01-03 20:05": ["3 Jan", "Jan 3rd", "Sun 3 Jan", "the 3rd", "until 3", "3/1", "1/3", "2027-01-03"],
    "2027-01-01 17:00": ["Friday 5pm", "friday at 5", "1 Jan 17:00", "Friday 2pm PST"],
    "2027-01-01 23:59": ["through Friday"],
    "2026-12-30 09:00": ["9am", "tomorrow at 9", "tomorrow morning"],
    "2027-01-05 20:05": ["Tuesday", "next week"],
    "2027-03-01 20:05": ["2027-03-01"],
}


def back_at(typed, now=TUESDAY_EVENING):
    seconds = parse_return(typed, now.timestamp(), ZONE.key)
    return f"{datetime.fromtimestamp(now.timestamp() + seconds, ZONE):%Y-%m-%d %H:%M}"


@pytest.mark.parametrize(("back", "spellings"), RETURNS.items())
def test_a_return_is_read_in_the_players_zone_however_it_is_spelled(back, spellings):
    assert {typed: back_at(typed) for typed in spellings} == dict.fromkeys(spellings, back)


def test_a_day_keeps_its_hour_when_the_clocks_change():
    assert back_at("Monday 9am", datetime(2027, 3, 12, 12, tzinfo=ZONE)) == "2027-03-15 09:00"


@pytest.mark.parametrize(
    "typed", ["", "soon", "January", "Mon 3 Jan", "3 Jan to 5 Jan", "the 32nd", "3 weks"]
)
def test_what_names_no_one_day_is_refused(typed):
    with pytest.raises(Unreadable, match="cannot read"):
        back_at(typed)


def test_a_later_start_is_not_taken_for_the_return():
    with pytest.raises(Unreadable, match="starts at once"):
        back_at("from Friday")
