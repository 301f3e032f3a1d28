import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from games.formatting import format_duration
from games.reading import Ambiguous, Unreadable, parse_duration, parse_name, parse_sum, quoted

CITIES = {"DAL": ["Dallas", "DAL"], "SEA": ["Seattle", "SEA"], "SAO": ["São Paulo"], "SFO": ["San Francisco"]}


@pytest.mark.parametrize(
    "typed",
    ["20000", "20k", " 20 K ", "$20,000", "$ 20,000.00", "20.000", "20 000", "20\u00a0000", "20'000", "0.02m",
     "20 thousand", "20,000 Jumbos", "20000 J", "USD 20000", "２００００", "\ufeff20000\u200b"],
)  # fmt: skip
def test_ordinary_spellings_of_a_sum_are_one_sum(typed):
    assert parse_sum(typed) == 20_000


@pytest.mark.parametrize(("typed", "amount"), [("12.5k", 12_500), ("12,5k", 12_500), ("1.250m", 1_250_000)])
def test_a_scaled_sum_may_have_decimals(typed, amount):
    assert parse_sum(typed) == amount


@pytest.mark.parametrize("typed", ["", "lots", "-5", "20.5", "1e9", "2,00,0", "20kk", "1,000.000", "9" * 201])
def test_what_is_not_a_whole_sum_is_refused(typed):
    with pytest.raises(Unreadable):
        parse_sum(typed)


@pytest.mark.parametrize(
    "typed", ["2d", "48 h", "2 Days", "48hrs", "1d 24h", "1 day and 24 hours", "2880 min"]
)
def test_ordinary_spellings_of_two_days(typed):
    assert parse_duration(typed) == 172_800


@pytest.mark.parametrize(
    ("typed", "hours"),
    [("two weeks", 336), ("an hour", 1), ("half an hour", 0.5), ("a day and a half", 36), ("1,5 h", 1.5),
     ("1h30", 1.5), ("30m 1h", 1.5), ("a couple of days", 48), ("one and a half hours", 1.5),
     ("3 days.", 72)],
)  # fmt: skip
def test_a_length_of_time_may_be_in_words(typed, hours):
    assert parse_duration(typed) == hours * 3600


@pytest.mark.parametrize("typed", ["", "48", "soon", "2 months", "-1h", "1h later"])
def test_a_length_of_time_needs_a_known_unit(typed):
    with pytest.raises(Unreadable, match="length of time"):
        parse_duration(typed)


@settings(derandomize=True)
@given(st.integers(1, 47 * 60))
def test_a_spoken_length_of_time_reads_back(minutes):
    assert parse_duration(format_duration(minutes * 60)) == minutes * 60


@settings(derandomize=True)
@given(st.text("0123456789.,$k mhd-e", max_size=12))
def test_any_text_is_read_or_refused_plainly(typed):
    for read in (parse_sum, parse_duration):
        try:
            value = read(typed)
        except Unreadable:
            continue
        assert value >= 0


@pytest.mark.parametrize(("typed", "city"), [("dal", "DAL"), ("SAO-PAULO", "SAO"), (" san fran", "SFO")])
def test_a_name_is_read_whatever_its_case_accents_or_separators(typed, city):
    assert parse_name(typed, CITIES, "a city") == city


def test_an_unknown_or_ambiguous_name_is_answered_with_the_candidates():
    with pytest.raises(Ambiguous, match="São Paulo or San Francisco"):
        parse_name("sa", CITIES, "a city")
    with pytest.raises(Unreadable, match=r"`Paris` is not a city\. Choose Dallas, Seattle"):
        parse_name("Paris", CITIES, "a city")


def test_typed_text_cannot_break_out_of_its_quotes():
    assert quoted("`\n# @everyone") == "`' # @everyone`"
