import pytest

from bot.model.preferences import Preferences
from bot.referee.time.absences import allowance_left, come_back, leave
from games.model import Refusal
from games.time_units import DAY


@pytest.mark.parametrize("mode", ["clock", "captain"])
@pytest.mark.parametrize("seconds", [0, 60, 14 * DAY + 1])
def test_an_absence_lasts_from_an_hour_to_14_days(mode, seconds):
    with pytest.raises(Refusal, match="1 hour to 14 days"):
        leave(Preferences(), 0, seconds, mode)


def test_the_clock_stops_for_30_days_a_year_and_the_captain_flies_without_limit():
    chosen = Preferences()
    leave(chosen, 0, 14 * DAY, "clock")
    leave(chosen, 20 * DAY, 14 * DAY, "clock")
    with pytest.raises(Refusal, match="2 days left of the 30 days"):
        leave(chosen, 40 * DAY, 3 * DAY, "clock")
    leave(chosen, 40 * DAY, 14 * DAY, "captain")
    assert allowance_left(chosen, 60 * DAY) == 2 * DAY


def test_each_day_comes_back_a_year_later():
    chosen = Preferences()
    leave(chosen, 0, 10 * DAY, "clock")
    assert [allowance_left(chosen, day * DAY) / DAY for day in (365, 369, 375)] == [20, 24, 30]
    leave(chosen, 400 * DAY, DAY, "captain")
    assert chosen.holidays == []


def test_only_the_days_that_were_used_count():
    chosen = Preferences()
    leave(chosen, 0, 14 * DAY, "clock")
    leave(chosen, 2 * DAY, 14 * DAY, "clock")
    come_back(chosen, 5 * DAY)
    assert (allowance_left(chosen, 5 * DAY), chosen.away_at(5 * DAY)) == (25 * DAY, None)
