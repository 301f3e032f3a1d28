"""Counts time as a player's deadline does: without their quiet hours and days away."""

import heapq
from collections.abc import Iterator
from datetime import datetime, time, timedelta
from itertools import count
from math import inf
from zoneinfo import ZoneInfo

from bot.model.clocks import Calendar


def after(calendar: Calendar, start: float, seconds: float) -> float:
    """Return when `seconds` that count will have passed; with 0, the first moment that counts."""
    for opens, closes in _stretches(calendar, start):
        if seconds <= closes - opens:
            return opens + seconds
        seconds -= closes - opens
    raise AssertionError("the last stretch has no end")


def between(calendar: Calendar, start: float, end: float) -> float:
    """Return the seconds that count from `start` to `end`."""
    total = 0.0
    for opens, closes in _stretches(calendar, start):
        if opens >= end:
            break
        total += min(closes, end) - opens
    return total


def daily(zone: str, minutes: int, start: float) -> Iterator[datetime]:
    """Yield one time of day, on each day from the day before `start`."""
    today = datetime.combine(datetime.fromtimestamp(start, ZoneInfo(zone)).date(), time(), ZoneInfo(zone))
    # Sums on a zoned datetime follow the wall clock, so a time keeps its hour when the clocks change.
    return (today + timedelta(days=day, minutes=minutes) for day in count(-1))


def _stretches(calendar: Calendar, start: float) -> Iterator[tuple[float, float]]:
    """Yield the periods that count, from `start` on."""
    away = [calendar.away] if calendar.away else []
    for began, ended in heapq.merge(away, _nights(calendar, start)):
        if began > start:
            yield start, began
        start = max(start, ended)
    yield start, inf


def _nights(calendar: Calendar, start: float) -> Iterator[tuple[float, float]]:
    if not calendar.quiet:
        return
    begins, ends = calendar.quiet
    for began in daily(calendar.zone, begins, start):
        yield began.timestamp(), (began + timedelta(minutes=(ends - begins) % (24 * 60))).timestamp()
