from datetime import UTC, datetime

import pytest

from bot.referee.time.local_time import parse_quiet
from bot.referee.time.return_time import parse_return
from bot.referee.time.zones import parse_zone
from games.language import call_in

TUESDAY = datetime(2027, 3, 2, 12, tzinfo=UTC).timestamp()


@pytest.mark.parametrize(
    ("code", "typed", "days"),
    [
        ("de", "bis Montag", 6),
        ("de", "until Monday", 6),
        ("de", "bis zum 10. März", 8),
        ("de", "10.3.", 8),
        ("de", "3/4", 32),
        ("en-GB", "3/4", 2),
        ("es-ES", "hasta el 10 de marzo", 8),
        ("es-ES", "mañana a las 18:00", 1.25),
        ("fr", "jusqu’à vendredi", 3),
        ("fr", "demain à 18:00", 1.25),
        ("fr", "vendredi 18h", 3.25),
        ("fr", "demain à 13h30", 1.0625),
        ("pt-BR", "até sexta-feira", 3),
        ("pt-BR", "até segunda", 6),
    ],
)
def test_a_day_is_read_in_the_language(code, typed, days):
    assert call_in(code, parse_return, typed, TUESDAY, "UTC") == days * 86_400


@pytest.mark.parametrize(
    ("code", "typed"),
    [("de", "22 bis 8 Uhr"), ("es-ES", "de 22 a 8"), ("fr", "de 22h à 8h"), ("pt-BR", "das 22h às 8h")],
)
def test_quiet_hours_are_read_in_the_language(code, typed):
    assert call_in(code, parse_quiet, typed) == (22 * 60, 8 * 60)


@pytest.mark.parametrize(("code", "typed"), [("de", "München"), ("de", "Deutschland"), ("fr", "Allemagne")])
def test_a_place_is_read_in_the_language(code, typed):
    assert call_in(code, parse_zone, typed, TUESDAY) == "Europe/Berlin"
