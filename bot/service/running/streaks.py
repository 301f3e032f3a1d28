"""Counts days in a row with a daily score. A day that the bot spoiled neither counts nor ends a run."""

from collections.abc import Collection, Iterable, Mapping
from datetime import date, datetime, time, timedelta
from itertools import pairwise
from math import ceil
from zoneinfo import ZoneInfo

from games.time_units import HOUR

ONE_DAY = timedelta(days=1)
SUMMER_TIME = HOUR
SPOILS_A_DAY = HOUR
"""Seconds of outage. Someone who plays at one hour each day could have met just that one."""


def spoiled_days(outages: Iterable[tuple[float, float]], zone: ZoneInfo) -> set[date]:
    """Return the days on which the bot was down for long enough to keep someone from playing."""
    lost: dict[date, float] = {}
    for began, ended in outages:
        while began < ended:
            day = datetime.fromtimestamp(began, zone).date()
            until = min(ended, datetime.combine(day + ONE_DAY, time(), zone).timestamp())
            lost[day], began = lost.get(day, 0) + until - began, until
    return {day for day, seconds in lost.items() if seconds >= SPOILS_A_DAY}


def shortened_days(deals: Iterable[tuple[date, float]]) -> set[date]:
    """Return the days that a change of time zone skipped or cut short, given each deal's day and close."""
    days = set()
    for (day, closed), (next_day, next_closed) in pairwise(deals):
        lost = (next_day - day).total_seconds() - (next_closed - closed)
        if lost > SUMMER_TIME:
            days |= {day + ONE_DAY * (n + 1) for n in range(ceil(lost / ONE_DAY.total_seconds()))}
    return days


def count(tries: Mapping[date, bool], spoiled: Collection[date], today: date) -> tuple[int, int]:
    """Return the current run and the longest. `tries` says of each day whether it scored or was given up."""
    run = longest = 0
    day = min(tries, default=today)
    while day <= today:
        if tries.get(day):
            run += 1
        elif day in tries or (day < today and day not in spoiled):
            run = 0
        longest, day = max(longest, run), day + ONE_DAY
    return run, longest
