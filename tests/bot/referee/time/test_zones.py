from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import pytest

from bot.referee.time.zones import UnclearZone, find_zones, format_zone, parse_zone
from games.model import Refusal

NOW = datetime(2026, 7, 1, tzinfo=UTC).timestamp()
ZONES = {
    "Europe/London": ["Europe/London", " europe / LONDON ", "london", "Lond", "UK", "BST"],
    "America/New_York": ["new york", "New_York", "America/New York", "NYC", "EST", "Eastern Standard Time"],
    "America/Los_Angeles": ["pacific time", "PT", "pdt"],
    "America/Sao_Paulo": ["São Paulo"],
    "Europe/Paris": ["France", "paris"],
    "Asia/Kolkata": ["India", "UTC+5:30", "+0530", "gmt +05.30"],
    "Asia/Calcutta": ["Asia/Calcutta"],
    "Etc/GMT-2": ["UTC+2", "utc + 02:00", "GMT+2", "+2", "+0200"],
    "Etc/GMT+10": ["UTC-10", "UTC−10"],
    "UTC": ["utc", "GMT", "UTC+0", "Etc/UTC"],
}
NAMES_AND_PLACES = {
    "America/New_York": ["Eastern Daylight Time", "Washington DC", "Washington, D.C.", "Cambridge, MA",
                         "Philadelphia", "Ohio", "(UTC-05:00) Eastern Time (US & Canada)"],
    "America/Chicago": ["CST", "Central", "Texas", "Paris Texas"],
    "America/St_Johns": ["UTC-3:30", "UTC-3.5"],
    "Europe/London": ["British Summer Time", "Cambridge UK", "Scotland", "UK time",
                      "Europe/London (14:05 now)"],
    "Europe/Berlin": ["Munich", "München", "Munich, Germany", "MET", "CEST", "central european"],
    "Europe/Athens": ["Athens", "EET"],
    "Asia/Yerevan": ["Armenia"],
    "Asia/Hong_Kong": ["HKT"],
    "Asia/Kolkata": ["UTC+5.5", "UTC+5,5", "IST", "Bombay"],
    "Asia/Kathmandu": ["UTC+5.75", "UTC+5:45"],
}  # fmt: skip


@pytest.mark.parametrize(("zone", "spellings"), [*ZONES.items(), *NAMES_AND_PLACES.items()])
def test_a_zone_reads_however_it_is_spelled(zone, spellings):
    assert [parse_zone(typed, NOW) for typed in spellings] == [zone] * len(spellings)


def test_every_zone_on_offer_exists_and_reads_back_as_it_is_shown():
    zones = find_zones("", NOW)
    assert len(zones) > 400
    assert [ZoneInfo(parse_zone(format_zone(zone), NOW)).key for zone in zones] == zones


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("Australia", "could be Australia/"),
        ("USA", "could be America/"),
        ("Narnia", "do not know"),
        ("UTC+15", "do not know"),
        ("../../x", "do not know"),
        ("?", "do not know"),
        ("x" * 300, "too long"),
    ],
)
def test_a_zone_that_is_unclear_is_refused(typed, message):
    with pytest.raises(Refusal, match=message):
        parse_zone(typed, NOW)


@pytest.mark.parametrize(
    ("typed", "candidates"),
    [
        ("AST", {"America/Halifax", "America/Puerto_Rico", "Asia/Riyadh"}),
        ("Cambridge", {"Europe/London", "America/New_York", "America/Toronto"}),
        ("Washington", {"America/Los_Angeles", "America/New_York"}),
        ("Georgia", {"Asia/Tbilisi", "America/New_York"}),
        ("Cordoba", {"America/Argentina/Cordoba", "Europe/Madrid"}),
        ("London, Ontario", {"America/Toronto"}),
        ("UTC+10:30", {"Australia/Adelaide", "Australia/Lord_Howe"}),
        ("Astrak", {"Europe/Astrakhan"}),
    ],
)
def test_a_shared_name_or_part_of_one_offers_its_candidates(typed, candidates):
    with pytest.raises(UnclearZone) as raised:
        parse_zone(typed, NOW)
    assert candidates <= set(raised.value.candidates)


def test_cat_is_central_africa_and_not_catamarca():
    assert datetime.fromtimestamp(NOW, ZoneInfo(parse_zone("CAT", NOW))).strftime("%Z%z") == "CAT+0200"


def test_suggestions_start_with_the_likeliest_and_include_other_meanings():
    assert find_zones("mun", NOW)[0] == "Europe/Berlin"
    assert find_zones("IST", NOW)[:3] == ["Asia/Kolkata", "Asia/Jerusalem", "Europe/Dublin"]
