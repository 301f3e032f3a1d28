"""Parses and formats times of day and quiet hours, as minutes after midnight."""

import re

from games.language import tr
from games.model import Refusal
from games.reading import Unreadable, bilingual, quoted, squash, tidy, with_digits

MOST_QUIET = 12 * 60
_DAY = 24 * 60

_TIME = re.compile(r"(\d{1,2}?)(?:[:.h]?([0-5]\d)(?::00)?)?(?:h|hrs)?(?:([ap])\.?m?\.?)?")
_TIME_WORDS = {
    r"o['’]?clock|^at": "",
    r"(?:12)?(?:noon|midday)": "12pm",
    r"(?:12)?midnight|12atnight": "12am",
    r"inthemorning": "am",
    r"inthe(?:afternoon|evening)": "pm",
    r"^([1-5](?::\d\d)?)atnight": r"\1am",
    r"atnight": "pm",
}
_LINK = r"-*>|[-–—−~,/→]+|\.\.+|\b(?:to|until|till?|through|thru|and)\b|(?<=[\dm])to"
_RANGE = re.compile(rf"(?:from |between )?(.+?) ?(?:{_LINK}) ?(.+)")
_TWO_TIMES = re.compile(r"(\d\S*) (\d\S*)")
_BARE_TIME = re.compile(r"(?:[1-9]|1[0-2])(?:[:.]?[0-5]\d)?")
"""A time that could be in the morning or in the evening."""


@bilingual
def parse_time(text: str) -> int:
    """Return the time in `22`, `22:30`, `2230`, `10:30 pm` or `noon`."""
    if found := _TIME.fullmatch(_shorten(text)):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if half and 1 <= hour <= 12:
            return (hour % 12 + 12 * (half == "p")) * 60 + minute
        if not half and hour * 60 + minute <= _DAY:
            return (hour * 60 + minute) % _DAY
    raise Unreadable(tr("I cannot read {text} as a time of day. Try `22:30` or `7am`.", text=quoted(text)))


@bilingual
def parse_quiet(text: str) -> tuple[int, int] | None:
    """Return the start and end of `22-8` or `10pm to 7:30am`, or None for `off`.

    Hours that are too long by the 24-hour clock are read by the 12-hour clock: `11-7` starts at 23:00.
    """
    if squash(text) in ("off", "none", "no", "never", "0"):
        return None
    found = _RANGE.fullmatch(tidy(text)) or _TWO_TIMES.fullmatch(tidy(text))
    if found is None:
        raise Unreadable(
            tr("I cannot read {text} as quiet hours. Try `22-8`, `11pm to 7am` or `off`.", text=quoted(text))
        )
    first, last = _shorten(found[1]), _shorten(found[2])
    begins, ends = parse_time(found[1]), parse_time(found[2])
    if (ends - begins) % _DAY > MOST_QUIET:
        if _BARE_TIME.fullmatch(first) and (_BARE_TIME.fullmatch(last) or re.search("[ap]", last)):
            begins = (begins + _DAY // 2) % _DAY
        elif _BARE_TIME.fullmatch(last) and re.search("[ap]", first):
            ends = (ends + _DAY // 2) % _DAY
    if not 0 < (ends - begins) % _DAY <= MOST_QUIET:
        raise Refusal(
            tr(
                "Quiet hours last {most} hours a day at most, so they cannot run from {begins} to "
                "{ends}. Try `22-8` or `11pm to 7am`.",
                most=MOST_QUIET // 60,
                begins=format_time(begins),
                ends=format_time(ends),
            )
        )
    return begins, ends


def format_time(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def _shorten(text: str) -> str:
    """Return a time without words or spaces: "seven in the morning" is "7am"."""
    typed = with_digits(tidy(text)).replace(" ", "")
    for words, short in _TIME_WORDS.items():
        typed = re.sub(words, short, typed)
    return typed
