import pytest

from bot.referee.time.local_time import format_time, parse_quiet, parse_time
from games.model import Refusal


@pytest.mark.parametrize(
    "typed",
    ["22-8", "22:00 – 08:00", "10pm to 8am", "from 10 PM until 8 a.m.", "2200-0800", "22h-8h", "22.00-8"],
)
def test_quiet_hours_read_however_they_are_spelled(typed):
    assert parse_quiet(typed) == (22 * 60, 8 * 60)


@pytest.mark.parametrize(
    ("hours", "spellings"),
    {
        "23:00-07:00": ["11-7", "11-7am", "11pm-7", "eleven to seven", "between 11 and 7", "11pm 7am",
                        "11 at night to 7 in the morning", "11p-7a", "11 o'clock till 7", "23:00 -> 07:00"],
        "20:00-23:00": ["8-11pm", "8pm-11"],
        "00:00-08:00": ["12-8", "12-8am", "midnight to 8"],
        "22:30-06:30": ["10:30-6:30"],
        "09:00-17:00": ["9am-5", "9-5pm", "9-17"],
        "01:00-07:00": ["1-7", "1 at night to 7"],
    }.items(),
)  # fmt: skip
def test_quiet_hours_may_leave_out_am_and_pm(hours, spellings):
    assert {"-".join(map(format_time, parse_quiet(typed))) for typed in spellings} == {hours}


def test_noon_and_midnight():
    typed = ("12am", "12pm", "noon", "midnight", "24:00", "12:30am", "730")
    assert [parse_time(time) for time in typed] == [0, 720, 720, 0, 0, 30, 450]


def test_quiet_hours_last_12_a_day_at_most():
    assert (parse_quiet("20-8"), parse_quiet("Off")) == ((20 * 60, 8 * 60), None)
    for typed in ("20-8:01", "8-8", "10:00-08:00", "10am-8am", "22-11"):
        with pytest.raises(Refusal, match="12 hours a day at most"):
            parse_quiet(typed)


@pytest.mark.parametrize("typed", ["night", "25-3", "13pm-2", "22:75-3", "22"])
def test_unreadable_quiet_hours_are_refused(typed):
    with pytest.raises(Refusal, match="cannot read"):
        parse_quiet(typed)
