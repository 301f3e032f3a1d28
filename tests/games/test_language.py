import pickle
import re

import pytest

from games import language
from games.formatting import format_duration, format_money, format_percent, lazy_list, lazy_money, listed
from games.language import PSEUDO, lazy, nearest, pseudo, speaking, tr, trc, trn
from games.orders import Orders, Skip
from games.reading import Unreadable, parse_duration, parse_sum

GERMAN = """
msgid ""
msgstr "Content-Type: text/plain; charset=utf-8\\nPlural-Forms: nplurals=2; plural=(n != 1);\\n"

msgid "You owe {amount}."
msgstr "Du schuldest {amount}."

msgid "{count} jet"
msgid_plural "{count} jets"
msgstr[0] "{count} Flugzeug"
msgstr[1] "{count} Flugzeuge"

msgctxt "button"
msgid "Pass"
msgstr "Passen"

msgid "Hello, {player}."
msgstr "Hallo, {spieler}."
"""


@pytest.fixture
def german(tmp_path, monkeypatch):
    (tmp_path / "de.po").write_text(GERMAN, "utf-8")
    monkeypatch.setattr(language, "CATALOGUES", tmp_path)
    monkeypatch.setattr(language, "_catalogue", language._catalogue.__wrapped__)
    with speaking("de"):
        yield


def test_a_message_takes_its_plural_and_its_context(german):
    assert [trn("{count} jet", "{count} jets", n) for n in (1, 2000)] == ["1 Flugzeug", "2.000 Flugzeuge"]
    assert (trc("button", "Pass"), tr("Pass")) == ("Passen", "Pass")


def test_a_missing_or_broken_translation_falls_back_to_english(german):
    assert tr("Hello, {player}.", player="{Ada}") == "Hello, {Ada}."
    assert trn("{count} card", "{count} cards", 2) == "2 cards"


def test_a_discord_locale_gets_the_nearest_language():
    assert [nearest(code) for code in ("es-419", "de", "en-US", "ja", None)] == [
        "es-ES",
        "de",
        *["en-GB"] * 3,
    ]


def test_a_stored_reason_holds_no_translation_and_reads_in_any_language(german):
    reason = lazy("You owe {amount}.", amount=lazy_money(5000))
    stored = Orders(halted=reason, skipped=[Skip(reason, 3)]).model_dump_json()
    assert "schuldest" not in stored
    loaded = Orders.model_validate_json(stored)
    for text in (loaded.halted, loaded.skipped[0].reason, pickle.loads(pickle.dumps(reason))):
        assert f"{text}" == "Du schuldest 5.000\xa0$."
        assert language.call_in(language.ENGLISH, str, text) == "You owe $5,000."


def test_a_reason_that_was_stored_in_english_still_shows(german):
    assert str(Orders.model_validate({"halted": "A {jet} waits."}).halted) == "A {jet} waits."


def test_figures_and_lists_follow_the_language():
    cities = lazy_list(["A", "B"])
    with speaking("de"):
        assert (format_money(-5000), format_percent(0.625, 1)) == ("−5.000\xa0$", "62,5\xa0%")
        assert (str(cities), listed("AB", "or")) == ("A und B", "A oder B")
        assert format_duration(2 * 86_400).split() == ["2", "Tage"]


def test_the_pseudo_language_is_longer_and_has_no_plain_letter():
    assert len(pseudo("Roll a die")) == 14
    with speaking(PSEUDO):
        said = tr("Ask {player} to use `/game`.", player="Ada")
    assert re.findall("[A-Za-z]+", said) == ["Ada", "game"]


@pytest.mark.parametrize(
    ("code", "typed", "hours"),
    [
        ("de", "2 Tage", 48),
        ("de", "2 days", 48),
        ("de", "eine halbe Stunde", 0.5),
        ("de", "1,5 Std.", 1.5),
        ("es-ES", "dos días y 3 horas", 51),
        ("fr", "une demi-heure", 0.5),
        ("fr", "2j", 48),
        ("pt-BR", "uma semana", 168),
    ],
)
def test_a_length_of_time_is_read_in_the_language_and_in_english(code, typed, hours):
    assert language.call_in(code, parse_duration, typed) == hours * 3600


@pytest.mark.parametrize(
    ("code", "typed", "amount"),
    [
        ("en-GB", "1.500k", 1500),
        ("de", "1.500k", 1_500_000),
        ("de", "1,500k", 1500),
        ("de", "1.500", 1500),
        ("de", "20 Tsd.", 20_000),
        ("en-GB", "2 mil", 2_000_000),
        ("es-ES", "2 mil", 2000),
        ("fr", "20\u202f000\xa0$", 20_000),
    ],
)
def test_the_language_settles_an_ambiguous_sum(code, typed, amount):
    assert language.call_in(code, parse_sum, typed) == amount


def test_a_refusal_quotes_what_was_typed():
    with speaking("de"), pytest.raises(Unreadable, match="`zwei Äpfel`"):
        parse_duration("zwei Äpfel")
