import pytest

from games import language, record
from games.model import Refusal
from games.registry import GAMES
from games.table import Table
from tests.test_stored_formats import RELEASES

AIRPORT, AEROPOLY, HUBS = (GAMES[name].house_rules for name in ("airport", "aeropoly", "hubs"))


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_every_setting_reaches_the_state_and_the_standard_one_is_the_default(game):
    def rules(**changes):
        return Table.start(game, game.setup(2, house_rules=changes), bytes(16))[0].state.rules

    assert game.house_rules.name_of({}) == "standard"
    for rule in game.house_rules.rules.values():
        assert getattr(rules(), rule.id) == rule.standard
        assert all(getattr(rules(**{rule.id: value}), rule.id) == value for value in rule.settings)
        assert bool(rule.why) == (rule.printed is not None)
        assert len(rule.settings) + (rule.standard is None) <= 25


@pytest.mark.parametrize(
    ("typed", "changes", "length"),
    [
        ("Standard", {}, None),
        ("printed", {"may_forfeit": True}, "classic"),
        ("printed, starting_cash=200,000", {"may_forfeit": True, "starting_cash": 200_000}, "classic"),
        ("strikes = off; target=$1.5m", {"target": 1_500_000, "strikes": False}, None),
        ("starting cash=200k, Buy Out=no", {"starting_cash": 200_000, "buy_out": False}, None),
        ("printed,may_forfeit=standard,loan_limit=100k", {}, "classic"),
    ],
)
def test_a_set_is_read_as_its_differences_from_standard(typed, changes, length):
    assert AIRPORT.parse(typed) == (changes, length)


@pytest.mark.parametrize(
    ("rules", "typed", "message"),
    [
        (AIRPORT, "target=299000", r"Target must be from \$300,000 to \$2,000,000"),
        (AIRPORT, "target=lots", r"from \$300,000 to \$2,000,000"),
        (AIRPORT, "starting_cash=75k", r"from \$0 to \$500,000, in steps of \$50,000"),
        (GAMES["jumbojet"].house_rules, "flights=11", r"must be from 3 to 10\."),
        (AEROPOLY, "eating=soup", "Choose always, pairs or off"),
        (AEROPOLY, "strikes=off", "not a house rule of this game"),
        (AEROPOLY, "grandma", "Choose standard or printed"),
        (HUBS, "gates=9", "no house rules"),
    ],
)
def test_a_refusal_gives_the_bounds_or_the_choices(rules, typed, message):
    with pytest.raises(Refusal, match=message):
        rules.parse(typed)


@pytest.mark.parametrize("changes", [{"strikes": 0}, {"target": "high"}, {"loan_limit": False}, {"loan": 1}])
def test_a_setup_takes_only_declared_rules_with_values_of_their_kind(changes):
    with pytest.raises(Refusal, match=r"must be|no house rule"):
        GAMES["airport"].setup(2, house_rules=changes)


def test_hubs_and_spokes_is_the_same_game_under_either_name():
    assert HUBS.parse("printed") == HUBS.parse("standard") == ({}, None)


@pytest.mark.parametrize("game", GAMES)
def test_an_export_of_the_first_release_opens_as_standard(game):
    assert record.read((RELEASES[0] / f"{game}.json").read_bytes()).setup.house_rules == {}


def test_a_setting_that_is_a_list_of_prices_is_translated():
    with language.speaking("de"):
        assert "oder" in str(AEROPOLY.rules["any_card_price"].off)
