import math
from io import BytesIO
from itertools import combinations, pairwise

import pytest
from PIL import Image

from games.airport.board import CARDS, ROUTES, TRACK
from games.airport.game import AIRPORT
from games.model import Decision
from games.simulation import play
from images.airport import layout, network, track
from images.airport.painter import AirportPainter, outcome
from images.kit import theme
from images.kit.geometry import Box
from images.scene import Scene

PAINTER = AirportPainter()
RED, BLUE, YELLOW, GREEN = range(4)


@pytest.fixture
def view():
    """Four airlines in round 1, with no jets anywhere."""
    state = play(AIRPORT, AIRPORT.setup(4, "classic"), ["random"] * 4, seed=1, until_turn=0).table.state
    state.round, state.phase = 1, "turn"
    for airline in state.airlines:
        airline.to_place = 0
    return state


def scene(view, names=("Ada", "Ben", "Cy", "Di"), **details):
    return Scene(view, names, [Decision(1, BLUE, view.phase)], **details)


def picture(view):
    return Image.open(BytesIO(PAINTER.paint(scene(view)))).convert("RGB")


def part(image, box):
    return image.crop(box.pixels)


def shows(image, box, seat):
    return theme.rgb(theme.LIVERIES[seat].colour) in {colour for _, colour in part(image, box).getcolors()}


def test_the_32_squares_form_a_ring_around_the_map():
    assert len(track.SQUARES) == len(TRACK) == 32
    assert not any(a.overlaps(b) for a, b in combinations([*track.SQUARES, layout.MAP], 2))
    assert all(a.inset(-4).overlaps(b.inset(-4)) for a, b in pairwise([*track.SQUARES, track.SQUARES[0]]))


@pytest.mark.parametrize("square", [0, 5, 10, 13, 16, 21, 26, 31])
def test_four_tokens_on_a_square_all_show_and_hide_no_label(view, square):
    start = picture(view)
    for airline in view.airlines:
        airline.square = square
    crowded = picture(view)
    assert all(shows(crowded, track.SQUARES[square].inset(-64), seat) for seat in range(4))
    assert part(crowded, layout.RING.inset(14)) == part(start, layout.RING.inset(14))


def test_each_jet_is_on_its_circle_in_its_owners_colour(view):
    view.routes = {code: [RED, BLUE, YELLOW, GREEN] * 2 for code in ROUTES}
    image = picture(view)
    for code, seats in view.routes.items():
        for seat, (at, _) in zip(seats, network.circles(code, 8), strict=True):
            assert shows(image, Box.around(at, 24, 24), seat), code


def test_jets_of_different_routes_never_touch():
    jets = [(code, at) for code in ROUTES for n in range(9) for at, _ in network.circles(code, n)[:n]]
    assert min(math.dist(a, b) for (one, a), (other, b) in combinations(jets, 2) if one != other) >= 44


@pytest.mark.parametrize("code", ROUTES)
def test_jets_on_one_route_never_overlap(code):
    for jets in range(2, 9):
        places = [at for at, _ in network.circles(code, jets)[:jets]]
        assert min(math.dist(a, b) for a, b in combinations(places, 2)) >= 36


def test_what_an_airline_owes_includes_the_10_percent_on_repayment(view):
    view.airlines[RED].loans = 2
    assert "owes $110k" in PAINTER.describe(scene(view))


@pytest.mark.parametrize(
    ("field", "value", "where"),
    [
        ("cash", 5_000, layout.AIRLINES),
        ("loans", 1, layout.AIRLINES),
        ("leases", 1, layout.AIRLINES),
        ("on_strike", True, layout.AIRLINES),
        ("out", 3, layout.AIRLINES),
        ("on_order", 2, layout.GROUND),
        ("in_assembly", 2, layout.GROUND),
        ("hangar", 2, layout.GROUND),
        ("maintenance", {"base-a": 0, "base-b": 1}, layout.GROUND),
    ],
)
def test_each_fact_about_an_airline_is_drawn_and_described(view, field, value, where):
    image, words = picture(view), PAINTER.describe(scene(view))
    setattr(view.airlines[GREEN], field, value)
    assert part(picture(view), where) != part(image, where)
    assert PAINTER.describe(scene(view)) != words


def test_each_of_the_twenty_cards_has_its_own_face(view):
    faces = set()
    view.roller, view.dice, view.path = RED, (1, 1), (0, 1, 2)
    for card in CARDS:
        view.card = card
        faces.add(part(picture(view), layout.CAPTION).tobytes())
    assert len(faces) == 20


@pytest.mark.parametrize(
    ("square", "paid", "caption"),
    [
        (4, None, "Fuel −$2k a jet"),
        (1, "DAL-MIA", "DAL-MIA pays"),
        (3, "NYC-LAX", "NYC-LAX"),
        (0, None, "Still on strike"),
    ],
)
def test_the_caption_says_what_came_of_the_roll(view, square, paid, caption):
    view.routes["DAL-MIA"], view.path, view.paid = [RED], tuple(range(square + 1)), paid
    assert " ".join(outcome(view)[:2]).strip() == caption


def test_alt_text_gives_the_printed_fare_of_four_jets_on_dal_mia(view):
    view.routes["DAL-MIA"] = [RED, BLUE, RED, RED]
    words = PAINTER.describe(scene(view))
    assert "Ben (Blue) to play." in words
    assert "Ada (Red): cash $100k, worth $130k, at End of Year." in words
    assert "DAL-MIA $10k: Red 3, Blue 1." in words


def test_alt_text_leaves_strikers_out_of_the_fare(view):
    view.routes["DAL-MIA"] = [RED, BLUE, RED, BLUE]
    view.airlines[BLUE].on_strike = True
    assert "DAL-MIA $20k" in PAINTER.describe(scene(view))


def test_alt_text_of_a_full_board_reaches_the_last_route(view):
    view.routes = {code: [RED, BLUE, YELLOW, GREEN] * 2 for code in ROUTES}
    for airline in view.airlines:
        airline.loans = airline.leases = airline.hangar = airline.on_order = 2
    words = PAINTER.describe(scene(view, ["N" * 80] * 4))
    assert words.endswith("SEA-SFO $3k: Red 2, Blue 2, Yellow 2, Green 2.")


def test_a_resignation_overrules_worth(view):
    view.airlines[RED].cash = 900_000
    assert "Game over, won by Cy (Yellow)." in PAINTER.describe(scene(view, ranks=[4, 2, 1, 3]))


def test_a_square_that_is_switched_off_is_painted_blank(view):
    view.rules = view.rules.model_copy(update={"strikes": False})
    picture = Image.open(BytesIO(PAINTER.paint(Scene(view, "ABCD", [])))).convert("RGB")
    box = track.SQUARES[[square.kind for square in TRACK].index("strike")].inset(14)
    assert len(picture.crop((box.x, box.y, box.right, box.bottom)).getcolors()) == 1
