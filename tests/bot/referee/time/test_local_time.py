from zoneinfo import ZoneInfo

import pytest

from bot.referee.time.local_time import find_zones, format_zone, parse_quiet, parse_time, parse_zone
from games.model import Refusal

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


@pytest.mark.parametrize(("zone", "spellings"), ZONES.items())
def test_a_zone_reads_however_it_is_spelled(zone, spellings):
    assert [parse_zone(typed) for typed in spellings] == [zone] * len(spellings)


def test_every_zone_on_offer_exists_and_reads_back_as_it_is_shown():
    zones = find_zones("")
    assert len(zones) > 400
    assert [ZoneInfo(parse_zone(format_zone(zone))).key for zone in zones] == zones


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
        parse_zone(typed)


@pytest.mark.parametrize(
    "typed",
    ["22-8", "22:00 – 08:00", "10pm to 8am", "from 10 PM until 8 a.m.", "2200-0800", "22h-8h", "22.00-8"],
)
def test_quiet_hours_read_however_they_are_spelled(typed):
    assert parse_quiet(typed) == (22 * 60, 8 * 60)


def test_noon_and_midnight():
    typed = ("12am", "12pm", "noon", "midnight", "24:00", "12:30am", "730")
    assert [parse_time(time) for time in typed] == [0, 720, 720, 0, 0, 30, 450]


def test_quiet_hours_last_12_a_day_at_most():
    assert (parse_quiet("20-8"), parse_quiet("Off")) == ((20 * 60, 8 * 60), None)
    for typed in ("20-8:01", "8-8", "10-8"):
        with pytest.raises(Refusal, match="12 hours a day at most"):
            parse_quiet(typed)


@pytest.mark.parametrize("typed", ["night", "25-3", "13pm-2", "22:75-3", "22"])
def test_unreadable_quiet_hours_are_refused(typed):
    with pytest.raises(Refusal, match="cannot read"):
        parse_quiet(typed)
