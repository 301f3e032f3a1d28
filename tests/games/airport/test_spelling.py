import pytest

from games.airport import actions as do
from games.airport.plan_lines import format_step
from games.airport.spelling import EXAMPLE, parse_count, parse_place, parse_plan, parse_route, parse_routes
from games.model import Refusal

MOVE = do.MoveJet(source="DAL-MIA", route="NYC-LAX")


@pytest.mark.parametrize(
    "text", ["DAL-MIA", "dal-mia", "MIA DAL", "Dallas–Miami", " miami / DALLAS ", "Dallas to Miami", "dal mi"]
)
def test_a_route_has_many_spellings(text):
    assert parse_route(text) == "DAL-MIA"


@pytest.mark.parametrize(
    ("text", "route"),
    [("JFK-LAX", "NYC-LAX"), ("ord → lga", "CHI-NYC"), ("DFW/MIA", "DAL-MIA"),
     ("from Dallas to Miami", "DAL-MIA"), ("between Seattle and San Fran", "SEA-SFO")],
)  # fmt: skip
def test_a_route_may_name_airports_or_be_a_phrase(text, route):
    assert parse_route(text) == route


@pytest.mark.parametrize(
    ("text", "because"),
    [("SEA-MIA", "is not a route. Choose DAL-MIA"), ("dal", "DAL-MIA or DAL-LAX"), ("x" * 201, "too long")],
)
def test_an_unknown_or_unclear_route_is_refused(text, because):
    with pytest.raises(Refusal, match=because):
        parse_route(text)


@pytest.mark.parametrize(
    ("text", "place"), [("Hangar", "hangar"), ("base b", "base-b"), ("LA-NY", "NYC-LAX")]
)
def test_a_place_is_a_route_the_hangar_or_a_base(text, place):
    assert parse_place(text) == place


@pytest.mark.parametrize("text", ["nyc-lax dal-mia", "LAX NYC, Dallas Miami,", "NYC-LAX then DAL-MIA"])
def test_a_list_of_routes_keeps_its_order(text):
    assert parse_routes(text) == ["NYC-LAX", "DAL-MIA"]


@pytest.mark.parametrize(
    ("text", "actions"),
    [
        ("lease on NYC-LAX, order two, roll", [do.LeaseJet(route="NYC-LAX"), do.OrderJets(count=2), do.ROLL]),
        ("Lease a jet for los angeles to new york.", [do.LeaseJet(route="NYC-LAX")]),
        ("move a jet from Dallas to Miami to New York to LA", [MOVE]),
        ("dal-mia -> nyc-lax; roll;", [MOVE, do.ROLL, do.ROLL]),
        ("borrow $100,000 and buy 3 jets", [do.Borrow(amount=100_000), do.OrderJets(count=3)]),
        ("order 2,roll x2 then repay", [do.OrderJets(count=2), do.ROLL, do.ROLL, do.REPAY]),
        ("order a jet\njust roll", [do.OrderJets(count=1), do.ROLL, do.ROLL]),
    ],
)
def test_a_typed_plan_is_read_step_by_step(text, actions):
    assert parse_plan(text) == (actions, None)


def test_a_plan_may_end_in_a_cruise():
    assert parse_plan(EXAMPLE).cruise == 5
    assert parse_plan("cruise for six turns") == ([], 6)


def test_a_plan_reads_back_what_it_says():
    actions = [MOVE, do.MoveJet(source="hangar", route="SEA-SFO"), do.OrderJets(count=4), do.REPAY, do.ROLL]
    assert parse_plan(", ".join(map(format_step, actions))).actions == actions


@pytest.mark.parametrize(
    ("text", "because"),
    [
        (" ; ", "no steps"),
        ("juggle", "cannot read `juggle` as a step"),
        ("order -1", "not a number of jets from 1 to 20"),
        ("roll 99999999999", "not a number of turns"),
        ("borrow 20k", r"steps of \$50,000"),
        ("hangar to the moon", "not a route"),
        ("base a to dal-mia", "from the hangar or a route"),
        ("cruise, roll", "goes last"),
    ],
)
def test_an_unreadable_plan_names_the_cause(text, because):
    with pytest.raises(Refusal, match=because):
        parse_plan(text)


def test_a_whole_pasted_suggestion_is_read_as_its_choice():
    assert parse_route("DAL-MIA: 3 jets, $14k each") == parse_place("DAL-MIA: 1 of 2 yours") == "DAL-MIA"
    assert parse_routes("DAL-MIA, CHI-SEA: 1 jet, $38k") == ["DAL-MIA", "CHI-SEA"]
    assert parse_count("2 jets: $20k now", 20, "jets") == 2
