import pytest

from bot.model.preferences import Preferences
from bot.service.feed.subscriptions import reminder_at

HOUR = 3600
MIDNIGHT = 1_800_000_000 // 86400 * 86400


@pytest.mark.parametrize(
    ("quiet", "now", "hour"),
    [
        (None, 0, 21),
        ((22, 8), 0, 19),
        ((15, 23), 0, 13),
        ((15, 23), 16, 23),
        ((22, 8), 20, 20),
        ((22, 8), 23, None),
    ],
)
def test_a_streaks_reminder_leaves_three_waking_hours_and_never_comes_in_quiet_ones(quiet, now, hour):
    preferences = Preferences(quiet=quiet and (quiet[0] * 60, quiet[1] * 60))
    due = reminder_at(preferences, MIDNIGHT + now * HOUR, MIDNIGHT + 24 * HOUR)
    assert due == (hour and MIDNIGHT + hour * HOUR)
