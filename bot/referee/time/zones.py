"""Parses and formats time zones. The first call loads the names, which takes about a second."""

import re
from collections import Counter, defaultdict
from datetime import UTC, datetime, timedelta
from functools import cache
from importlib.resources import files
from zoneinfo import ZoneInfo

from babel.dates import get_timezone_name

from bot.referee.time import places
from games.formatting import listed
from games.language import tr
from games.reading import Ambiguous, Unreadable, bilingual, quoted, squash, tidy

COMMON_ZONES = (
    "UTC", "America/Los_Angeles", "America/Denver", "America/Chicago", "America/New_York",
    "America/Sao_Paulo", "Europe/London", "Europe/Berlin", "Europe/Athens", "Europe/Moscow", "Asia/Kolkata",
    "Asia/Shanghai", "Asia/Singapore", "Asia/Tokyo", "Asia/Seoul", "Australia/Perth", "Australia/Sydney",
    "Pacific/Auckland", "Pacific/Honolulu", "America/Anchorage", "Europe/Madrid", "Europe/Lisbon",
)  # fmt: skip
"""Suggested first. The first of these to go by a name such as EST is what that name means."""
MOST_CANDIDATES = 6
SMALL_TOWN = 50_000
"""A smaller place is offered but never assumed, since its name may mean something else: Asia is a town."""
DOMINANCE = 10
"""A place wins over its namesakes if it has this many times their people, as London does."""

# What neither Babel nor the time zone database calls these zones.
_NICKNAMES = {
    "UTC": "GMT, Z, Zulu, Etc/UTC, Etc/GMT, Greenwich Mean Time",
    "America/Los_Angeles": "Pacific, PT, LA, SF, West Coast",
    "America/Denver": "Mountain, MT",
    "America/Chicago": "Central, CT",
    "America/New_York": "Eastern, ET, NY, NYC, DC, East Coast",
    "America/Toronto": "Ontario",
    "America/Vancouver": "British Columbia, BC",
    "America/Sao_Paulo": "BRT",
    "America/Argentina/Buenos_Aires": "ART",
    "Europe/Berlin": "MET, MEST, MEZ, MESZ",
    "Asia/Riyadh": "AST",
    "Asia/Kolkata": "Indian Standard Time",
    "Asia/Makassar": "Bali",
    "Asia/Bangkok": "ICT",
    "Asia/Manila": "PHT",
    "Australia/Sydney": "AET",
    "Pacific/Auckland": "Wellington",
}
# Each has abbreviations for the zones near it.
_ABBREVIATING_LOCALES = ("en", "en_GB", "en_SG")
_OFFSET = re.compile(r"(?:utc|gmt)?([-+])(\d{1,2}?)(?:[:.h]?([034][05])|[.,](0|5|50|75))?(?:h|hrs?|hours?)?")
_FIXED = re.compile(r"Etc/GMT([-+]\d+)")
_SUFFIX = re.compile(r"(?:standard|summer|daylight(?:savings?)?)?(?:time(?:zone)?)?$")


class UnclearZone(Ambiguous):
    """Typed text could mean any of `candidates`, the likeliest first."""

    def __init__(self, text: str, candidates: list[str]) -> None:
        self.candidates = candidates[:MOST_CANDIDATES]
        names = listed(map(format_zone, self.candidates), "or")
        super().__init__(
            tr(
                "{text} could be {zones}. Choose one, or name a large city near you.",
                text=quoted(text),
                zones=names,
            )
        )


@bilingual
def parse_zone(text: str, now: float) -> str:
    """Return the zone that a name, a place, an abbreviation or an offset such as `UTC+2` means."""
    year = datetime.fromtimestamp(now, UTC).year
    zones = _meanings(text, year)
    if len({_offsets(zone, year) for zone in zones}) == 1:
        return zones[0]
    if zones:
        # One zone of each clock goes first, so that a short list covers them all.
        clocks = {_offsets(zone, year): zone for zone in reversed(zones)}
        raise UnclearZone(text, sorted(zones, key=lambda zone: zone not in clocks.values()))
    if len(squash(text)) > 1 and (zones := find_zones(text, now)):
        raise UnclearZone(text, zones)
    raise Unreadable(
        tr("I do not know the time zone {text}. Try a city, such as `London`, or `UTC-5`.", text=quoted(text))
    )


def find_zones(text: str, now: float) -> list[str]:
    """Return the zones that `text` names or begins to name, the likeliest first."""
    year, typed = datetime.fromtimestamp(now, UTC).year, squash(text)
    if not typed:
        return list(_zones())
    found = _meanings(text, year)
    if _parse_offset(text) is None:
        names = _zone_names(year) | _zone_cities()
        begun = {zone for name in names if name.startswith(typed) for zone in names[name]}
        found += _zone_names(year).get(typed, [])
        found += [zone for zone in COMMON_ZONES if zone in begun]
        found += [*places.zones_of_places_starting(typed), *(zone for zone in _zones() if zone in begun)]
        # Such as "London, Ontario": GeoNames has the names of no provinces, so every London is offered.
        if not found and (city := squash(tidy(text).rpartition("," if "," in text else " ")[0])):
            found = [zone for zone, _ in places.zones_of_place(city).most_common()]
    return list(dict.fromkeys(found))


def format_zone(zone: str) -> str:
    """Return a zone's name for people to read. It parses back to the same zone."""
    # The database writes these offsets with the sign reversed.
    return f"UTC{-int(fixed[1]):+}" if (fixed := _FIXED.fullmatch(zone)) else zone.replace("_", " ")


def _meanings(text: str, year: int) -> list[str]:
    """Return the zones that the whole of `text` may mean."""
    # Such as "(UTC-05:00) Eastern Time (US & Canada)", or a suggestion pasted with its time.
    text = re.sub(r"\(.*?\)", "", tidy(text)).strip() or tidy(text).strip("()")
    if (offset := _parse_offset(text)) is not None:
        return _zones_at(offset, year)
    typed = squash(text)
    for name in (typed, _SUFFIX.sub("", typed), typed.removeprefix("the")):
        if zones := _zones_called(name, year) or _zones_of_place(name, year):
            return zones
    words = re.split(r"[ ,/]+", text)
    for split in range(1, len(words)):
        city, region = squash("".join(words[:split])), squash("".join(words[split:]))
        if zones := _likely(places.zones_of_city_in(city, region), year):
            return zones
    if zones := _zones_called(f"{typed}time", year):
        return zones
    # Only the best known cities may be cut short: "AST" is not Astrakhan.
    return [zone for zone in COMMON_ZONES if len(typed) > 3 and _city_of(zone).startswith(typed)]


def _zones_called(name: str, year: int) -> list[str]:
    """Return the zones with this name or abbreviation, or only the common one if there is one."""
    zones = _zone_names(year).get(name, [])
    return [zone for zone in zones if zone in COMMON_ZONES][:1] or list(zones)


def _zones_of_place(name: str, year: int) -> list[str]:
    """Return the zones of the places with this name. A zone that is named after one always counts."""
    populations = places.zones_of_place(name)
    is_well_known = places.is_country(name) or populations.total() >= SMALL_TOWN
    zones = _likely(populations, year) if is_well_known else []
    return list(dict.fromkeys([*zones, *_zone_cities().get(name, ())]))


def _likely(populations: Counter[str], year: int) -> list[str]:
    """Return the zones by population, without those whose clock few of the people keep."""
    by_clock: Counter[tuple[timedelta | None, ...]] = Counter()
    for zone, people in populations.items():
        by_clock[_offsets(zone, year)] += people
    least = max(by_clock.values(), default=0) / DOMINANCE
    return [zone for zone, _ in populations.most_common() if by_clock[_offsets(zone, year)] >= least]


def _parse_offset(text: str) -> timedelta | None:
    signed = re.sub("[−–—]|minus", "-", tidy(text)).replace("plus", "+")
    if found := _OFFSET.fullmatch(signed.replace(" ", "")):
        sign, hours, minutes, fraction = found.groups("0")
        return int(f"{sign}1") * timedelta(hours=float(f"{hours}.{fraction}"), minutes=int(minutes))
    return None


def _zones_at(offset: timedelta, year: int) -> list[str]:
    """Return the fixed zone for an offset. Those come only in whole hours, so others are given by place."""
    hours = offset / timedelta(hours=1)
    if hours.is_integer() and -12 <= hours <= 14:
        return [f"Etc/GMT{-int(hours):+}" if hours else "UTC"]
    zones = [zone for zone in _zones() if offset in _offsets(zone, year)]
    return [zone for zone in zones if set(_offsets(zone, year)) == {offset}] or zones


@cache
def _offsets(zone: str, year: int) -> tuple[timedelta | None, ...]:
    """Return a zone's offsets through a year. Zones for which these agree keep the same clock."""
    clock = ZoneInfo(zone)
    return tuple(datetime(year, month, 15, tzinfo=clock).utcoffset() for month in range(1, 13))


@cache
def _zones() -> tuple[str, ...]:
    """Return every zone under its current name: the common ones, then the rest by population."""
    lines = files("tzdata.zoneinfo").joinpath("zone.tab").read_text("utf-8").splitlines()
    zones = [line.split("\t")[2] for line in lines if not line.startswith("#")]
    people = places.zone_populations()
    return tuple(dict.fromkeys([*COMMON_ZONES, *sorted(zones, key=lambda zone: -people[zone])]))


@cache
def _zone_ids() -> list[str]:
    """Return the zones with the older names that phones still show, such as Asia/Calcutta and US/Eastern."""
    every = files("tzdata").joinpath("zones").read_text("utf-8").split()
    return list(dict.fromkeys([*_zones(), *(z for z in every if "/" in z and not z.startswith("Etc/"))]))


@cache
def _zone_cities() -> dict[str, list[str]]:
    return {_city_of(zone): [zone] for zone in reversed(_zone_ids())}


def _city_of(zone: str) -> str:
    return squash(zone.rpartition("/")[2])


@cache
def _zone_names(year: int) -> dict[str, list[str]]:
    """Return the zones that go by each squashed id, name and abbreviation."""
    names = defaultdict(list)
    for zone in _zones():
        for name in {squash(name) for name in _names_of(zone, year)}:
            names[name].append(zone)
    return {squash(zone): [zone] for zone in _zone_ids()} | names


def _names_of(zone: str, year: int) -> list[str]:
    moments = [datetime(year, month, 15, tzinfo=ZoneInfo(zone)) for month in (1, 7)]
    long = [get_timezone_name(moment, locale="en") for moment in moments]
    long.append(get_timezone_name(ZoneInfo(zone), locale="en"))
    short = [str(moment.tzname()) for moment in moments]
    short += [
        get_timezone_name(at, "short", locale=locale) for at in moments for locale in _ABBREVIATING_LOCALES
    ]
    # Where there is no name, both sources give an offset.
    names = [name for name in (*long, *short) if not re.search(r"\d", name)]
    if zone in COMMON_ZONES:
        names.append(_city_of(zone))
    return [zone, *names, *filter(None, _NICKNAMES.get(zone, "").split(", "))]
