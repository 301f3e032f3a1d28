"""Parses when someone will be back: a length of time, a day or a date."""

import re
from contextlib import suppress
from datetime import datetime, time, timedelta
from zoneinfo import ZoneInfo

from games.language import ENGLISH, current, locale, tr
from games.reading import Unreadable, bilingual, parse_duration, quoted, tidy, with_digits

_LEADING_WORDS = re.compile(r"^(?:(?:i'?m|i’m|away|back|for|in|until|untill|'?till?|to|on|the|this)\b ?)+")
_DATE_WORDS = {
    r"^(?:end of the )?weekend$": "monday",
    r"^(?:tmrw?|tomm?orr?ow)\b": "tomorrow",
    r"^(?:through|thru|end of) (.+)": r"\1 23:59",
    r"(?<=[a-z]) to (?=\d)": " at ",
    r"^(\d\d?)\.(\d\d?)\.$": r"\1/\2",
    r"(?<= )(\d\d?) ?h$": r"\1:00",
    r"(?<= )(\d\d?) ?h ?(\d\d)$": r"\1:\2",
    r"^today$": "today 23:59",
    r"morning$": "9:00",
    r"afternoon$": "15:00",
    r"evening$": "19:00",
    r"\b(?:to)?night$": "21:00",
}
"""What dateparser does not know, in words that it does."""
_WEEKDAYS = ("mon", "tue", "wed", "thu", "fri", "sat", "sun")
_WEEKDAY = re.compile(r"\b(mon|tues?|wed(?:nes|s)?|thu(?:rs?)?|fri|sat(?:ur)?|sun)(?:day)?\b")
_BARE_HOUR = re.compile(r"\bat (\d{1,2})$")
_DAY_OF_MONTH = re.compile(rf"(?:(?:{'|'.join(_WEEKDAYS)}),? (?:the )?)?(\d\d?)(?:st|nd|rd|th)?")


@bilingual
def parse_return(text: str, now: float, zone: str) -> int:
    """Return the seconds from `now` to the end of `3 days`, `until Monday`, `3 Jan` or `Friday 5pm`.

    A bare number is days. A day without a time means that day, at the present time of day in `zone`.
    """
    typed = with_digits(_LEADING_WORDS.sub("", tidy(text)).removesuffix(" from now"))
    is_date = re.search(r"\b(?:until+|till?|to|on|the)\b", tidy(text))
    with suppress(Unreadable):
        return parse_duration(f"{typed} d" if re.fullmatch(r"\d+([.,]\d)?", typed) and not is_date else typed)
    if typed.startswith(("from ", "starting ")):
        raise Unreadable(tr("Time away starts at once. Say when you will be back, such as `until Monday`."))
    if back := _parse_date(typed, datetime.fromtimestamp(now, ZoneInfo(zone))):
        return round(back.timestamp() - now)
    raise Unreadable(
        tr(
            "I cannot read {text} as a length of time or a day. Try `3 days`, `until Monday` or `3 Jan`.",
            text=quoted(text),
        )
    )


def _parse_date(typed: str, now: datetime) -> datetime | None:
    for words, known in _DATE_WORDS.items():
        typed = re.sub(words, known, typed)
    typed = _WEEKDAY.sub(lambda day: day[1][:3], _BARE_HOUR.sub(_format_hour, typed))
    weekday = _WEEKDAY.search(typed)
    if day := _DAY_OF_MONTH.fullmatch(typed):
        readings = [at for days in range(1, 63) if (at := now + timedelta(days)).day == int(day[1])]
    else:
        orders = ["YMD"] if re.match(r"\d{4}\b", typed) else _date_orders()
        readings = list(filter(None, (_read_with_dateparser(typed, now, order) for order in orders)))
    back = min(readings, key=lambda at: abs(at - now), default=None)
    if back and weekday and weekday[1] != _WEEKDAYS[back.weekday()]:
        return None
    return back


def _date_orders() -> list[str]:
    """Return how to read 3/1. English has both ways, and only the nearer is within the longest absence."""
    if current() == ENGLISH:
        return ["MDY", "DMY"]
    pattern = locale().date_formats["short"].pattern
    return ["DMY" if pattern.index("d") < pattern.index("M") else "MDY"]


def _format_hour(found: re.Match[str]) -> str:
    """Return "at 5" as 17:00 and "at 9" as 9:00, since nobody is back at five in the morning."""
    hour = int(found[1])
    return f"{hour + 12 if 1 <= hour <= 6 else hour}:00"


def _read_with_dateparser(typed: str, now: datetime, order: str) -> datetime | None:
    from dateparser.date import DateDataParser  # It is slow to import, and few absences need it.

    # dateparser is given the wall clock as if it were UTC, so that the host's own zone plays no part.
    parser = DateDataParser(
        languages=["en"],
        settings={
            "RELATIVE_BASE": now.replace(tzinfo=None),
            "TIMEZONE": "UTC",
            "PREFER_DATES_FROM": "future",
            "DATE_ORDER": order,
            "RETURN_TIME_AS_PERIOD": True,
        },
    )
    with suppress(ValueError, OverflowError):
        found = parser.get_date_data(typed)
        if (at := found.date_obj) and found.period in ("time", "day", "week"):
            if found.period != "time" and at.time() == time():
                return datetime.combine(at.date(), now.timetz())
            return at if at.tzinfo else at.replace(tzinfo=now.tzinfo)
    return None
