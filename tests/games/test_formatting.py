import pytest

from games.formatting import JUMBOS, format_duration, format_money, listed, plural


def test_lists_have_no_comma_before_the_last_item():
    assert [listed("abc"[:count]) for count in range(4)] == ["", "a", "a and b", "a, b and c"]
    assert listed(["{0}", "{}", "c"], "or") == "{0}, {} or c"


def test_only_one_is_singular():
    assert [plural(count, "jet") for count in (0, 1, 2, 1000)] == ["0 jets", "1 jet", "2 jets", "1,000 jets"]


@pytest.mark.parametrize(
    ("seconds", "shown"),
    [(0, "0 seconds"), (61, "1 minute 1 second"), (86_400, "24 hours"), (194_461, "2 days 6 hours")],
)
def test_a_duration_has_two_units_at_most(seconds, shown):
    assert format_duration(seconds) == shown


def test_the_sign_goes_before_the_currency():
    assert format_money(-12_000) == "−$12,000"
    assert format_money(12_000, short=True, signed=True) == "+$12k"
    assert format_money(-12_500, JUMBOS, signed=True) == "−12,500 J"
