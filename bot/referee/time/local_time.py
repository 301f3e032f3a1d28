"""Reads what people type about their own clock: a time zone, a time of day, and quiet hours."""

import re
from collections import defaultdict
from collections.abc import Mapping
from functools import cache
from importlib.resources import files

from games.formatting import listed
from games.model import Refusal
from games.reading import Ambiguous, Unreadable, quoted, squash, tidy

MOST_QUIET = 12 * 60
_DAY = 24 * 60

COMMON_ZONES = {
    "UTC": "GMT, Z, Zulu, Etc/UTC",
    "America/Los_Angeles": "Pacific, PT, PST, PDT, LA, San Francisco, Seattle, California",
    "America/Denver": "Mountain, MT, MST, MDT",
    "America/Chicago": "Central, CT, CST, CDT, Dallas, Houston, Texas",
    "America/New_York": "Eastern, ET, EST, EDT, NYC, Boston, Atlanta, Miami",
    "America/Sao_Paulo": "BRT, Brasilia, Rio de Janeiro",
    "Europe/London": "UK, BST, Britain, United Kingdom, England, Scotland, Wales",
    "Europe/Berlin": "CET, CEST, Central European, Germany",
    "Europe/Athens": "EET, EEST, Eastern European",
    "Europe/Moscow": "MSK",
    "Asia/Kolkata": "IST, Delhi, New Delhi, Mumbai, Bengaluru, Bangalore",
    "Asia/Shanghai": "China, Beijing",
    "Asia/Singapore": "SGT",
    "Asia/Tokyo": "JST",
    "Asia/Seoul": "KST, South Korea",
    "Australia/Perth": "AWST",
    "Australia/Sydney": "AET, AEST, AEDT, Canberra",
    "Pacific/Auckland": "NZ, NZST, NZDT, New Zealand, Wellington",
    "Pacific/Honolulu": "HST, Hawaii",
    "America/Anchorage": "AKST, AKDT, Alaska",
    "Europe/Madrid": "Spain",
    "Europe/Lisbon": "WET, Portugal",
}
"""With other names for them. An abbreviation means the place, so that summer time is followed."""

# The time zone database has fixed offsets only in whole hours. These places keep the others all year.
_ODD_OFFSETS = {
    -570: "Pacific/Marquesas",
    210: "Asia/Tehran",
    270: "Asia/Kabul",
    330: "Asia/Kolkata",
    345: "Asia/Kathmandu",
    390: "Asia/Yangon",
    525: "Australia/Eucla",
    570: "Australia/Darwin",
}
_OFFSET = re.compile(r"(?:utc|gmt)?([-+])(\d{1,2}?)(?:[:.]?([034][05]))?h?")
_FIXED = re.compile(r"Etc/GMT([-+]\d+)")
_TIME = re.compile(r"(\d{1,2}?)(?:[:.h]?([0-5]\d))?h?(?:([ap])\.?m?\.?)?")
_RANGE = re.compile(r"(?:from )?(.+?) ?(?:[-–—−~,]|\bto\b|\buntil\b|\btill?\b) ?(.+)")


def parse_zone(text: str) -> str:
    """The zone's own name, from that or a city, a country, an abbreviation or an offset such as `UTC+2`."""
    if fixed := _parse_offset(text):
        return fixed
    typed = squash(text).removesuffix("time").removesuffix("standard")
    named = _by_name().get(typed, [])
    found = named or find_zones(text)
    if typed and len(found) == 1:
        return found[0]
    if typed and found:
        some = listed([*map(format_zone, found[:5]), *["others"] * (len(found) > 5)], "or")
        raise Ambiguous(f"{quoted(text)} could be {some}. Pick one from the list, or name a city.")
    raise Unreadable(f"I do not know the time zone {quoted(text)}. Try a city, such as `London`, or `UTC-5`.")


def find_zones(text: str) -> list[str]:
    """The zones that `text` names or begins to name, the likeliest first."""
    if fixed := _parse_offset(text):
        return [fixed]
    typed, names = squash(text), _by_name()
    begun = [zone for name, zones in names.items() if name.startswith(typed) for zone in zones]
    return list(dict.fromkeys([*names.get(typed, ()), *begun]))


def format_zone(zone: str) -> str:
    # The database writes these offsets with the sign reversed.
    return f"UTC{-int(fixed[1]):+}" if (fixed := _FIXED.fullmatch(zone)) else zone.replace("_", " ")


def parse_time(text: str) -> int:
    """Minutes after midnight in `22`, `22:30`, `2230`, `10:30 pm` or `noon`."""
    typed = tidy(text).replace(" ", "")
    if found := _TIME.fullmatch({"noon": "12", "midday": "12", "midnight": "0"}.get(typed, typed)):
        hour, minute, half = int(found[1]), int(found[2] or 0), found[3]
        if half and 1 <= hour <= 12:
            return (hour % 12 + 12 * (half == "p")) * 60 + minute
        if not half and hour * 60 + minute <= _DAY:
            return (hour * 60 + minute) % _DAY
    raise Unreadable(f"I cannot read {quoted(text)} as a time of day. Try `22:30` or `7am`.")


def parse_quiet(text: str) -> tuple[int, int] | None:
    """From and to, in `22-8` or `10pm to 7:30am`; None for `off`."""
    if squash(text) in ("off", "none", "no", "never", "0"):
        return None
    found = _RANGE.fullmatch(tidy(text))
    if found is None:
        raise Unreadable(f"I cannot read {quoted(text)} as quiet hours. Try `22-8`, `11pm to 7am` or `off`.")
    begins, ends = parse_time(found[1]), parse_time(found[2])
    if not 0 < (ends - begins) % _DAY <= MOST_QUIET:
        raise Refusal(
            f"Quiet hours last {MOST_QUIET // 60} hours a day at most, so they cannot run from"
            f" {format_time(begins)} to {format_time(ends)}. Try `22-8` or `11pm to 7am`."
        )
    return begins, ends


def format_time(minutes: int) -> str:
    return f"{minutes // 60:02}:{minutes % 60:02}"


def _parse_offset(text: str) -> str | None:
    found = _OFFSET.fullmatch(re.sub("[−–]", "-", tidy(text)).replace(" ", ""))
    if found is None:
        return None
    minutes = (int(found[2]) * 60 + int(found[3] or 0)) * (-1 if found[1] == "-" else 1)
    if minutes % 60 or not -12 * 60 <= minutes <= 14 * 60:
        return _ODD_OFFSETS.get(minutes)
    return f"Etc/GMT{-minutes // 60:+}" if minutes else "UTC"


@cache
def _by_name() -> Mapping[str, list[str]]:
    """Squashed names, the common ones first. A country may have several zones."""
    names: dict[str, list[str]] = {}
    for zone, others in COMMON_ZONES.items():
        names |= {squash(name): [zone] for name in (zone, zone.rpartition("/")[2], *others.split(", "))}
    countries, in_country = dict(_table("iso3166.tab")), defaultdict(list)
    for code, _, zone, *_ in _table("zone.tab"):
        in_country[squash(countries[code])].append(zone)
        for name in (zone, zone.rpartition("/")[2]):
            names.setdefault(squash(name), [zone])
    in_country |= dict.fromkeys(("us", "usa"), in_country["unitedstates"])
    for country, zones in in_country.items():
        names.setdefault(country, sorted(zones, key=lambda zone: zone not in COMMON_ZONES))
    # Older names that phones and other programs still show, such as Asia/Calcutta and US/Eastern.
    for zone in files("tzdata").joinpath("zones").read_text().split():
        if "/" in zone and not zone.startswith("Etc/") and squash(zone) not in names:
            names[squash(zone)] = [zone]
            names.setdefault(squash(zone.rpartition("/")[2]), [zone])
    return names


def _table(name: str) -> list[list[str]]:
    lines = files("tzdata.zoneinfo").joinpath(name).read_text(encoding="utf-8").splitlines()
    return [line.split("\t") for line in lines if not line.startswith("#")]
