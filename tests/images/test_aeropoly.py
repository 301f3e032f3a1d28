from concurrent.futures import ThreadPoolExecutor
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image

from games.aeropoly.box import AIRCRAFT, CARDS
from games.aeropoly.game import AEROPOLY
from games.aeropoly.state import Leg
from games.aeropoly.wording import instruction
from games.simulation import play
from images.aeropoly import chart, fleet, layout
from images.aeropoly.squares import CLASS_COLOURS
from images.aeropoly.white_card import white_card
from images.kit import text, theme
from images.kit.canvas import Canvas
from images.kit.geometry import Box
from images.registry import PAINTERS
from images.scene import Scene
from tests.games.aeropoly.rig import AT, Rig

PAINTER = PAINTERS["aeropoly"]
NAMES = ["Amelia", "W" * 80, "山田太郎", "🚀", "Юрий", "@everyone", "", "Zoë"]
EIGHT = list(AIRCRAFT)[:8]


def scene_of(table, **details):
    return Scene(table.state, NAMES[: len(table.acts)], table.decisions, **details)


def picture(game):
    return Image.open(BytesIO(PAINTER.paint(scene_of(game.table)))).convert("RGB")


def pixels(image, box, colour):
    area = image.crop(box.pixels)
    wanted = theme.rgb(colour)
    near = (
        n
        for n, seen in area.getcolors(2**16)
        if all(abs(a - b) < 8 for a, b in zip(seen, wanted, strict=True))
    )
    return sum(near)


@pytest.mark.parametrize(("players", "length"), [(2, "classic"), (3, "quick"), (5, "classic"), (8, "quick")])
@pytest.mark.parametrize("turn", [0, 30, None])
def test_any_position_is_a_small_full_size_picture_with_alt_text(players, length, turn):
    scene = scene_of(play(AEROPOLY, AEROPOLY.setup(players, length), ["captain"] * players, 1, turn).table)
    png, words = PAINTER.paint(scene), PAINTER.describe(scene)
    assert Image.open(BytesIO(png)).size == (1600, 1200)
    assert len(png) <= 250_000
    assert len(words) <= 1024
    assert all(AIRCRAFT[plane.aircraft].short in words for plane in scene.view.planes)


def test_the_corners_are_the_ends_of_the_cross_and_each_sector_has_its_quarter():
    cx, cy = layout.MAP.centre
    for sector, (east, south) in enumerate([(False, False), (True, False), (True, True), (False, True)]):
        for square in layout.SQUARES[10 * sector + 1 : 10 * sector + 10]:
            assert (square.cx > cx, square.cy > cy) == (east, south)
    assert [layout.SQUARES[corner].cy for corner in (0, 20)] == pytest.approx([cy, cy])
    assert [layout.SQUARES[corner].cx for corner in (10, 30)] == pytest.approx([cx, cx])


def test_only_the_airports_open_to_the_mover_are_lit():
    image = picture(Rig("pacer", "777"))
    assert pixels(image, layout.SQUARES[AT["U87"]], CLASS_COLOURS["E"]) > 1000
    assert pixels(image, layout.SQUARES[AT["C53"]], CLASS_COLOURS["E"]) == 0
    assert pixels(image, layout.SQUARES[AT["DEN"]], CLASS_COLOURS["A"]) == 0


@pytest.mark.parametrize("space", [10, 24, 35])
def test_eight_planes_on_one_space_are_all_seen(space):
    image = picture(Rig(*EIGHT, space=[space] * 8))
    around = Box.around(layout.STANDS[space], 190, 190)
    bare = picture(Rig(*EIGHT))
    for livery in theme.LIVERIES:
        assert pixels(image, around, livery.colour) - pixels(bare, around, livery.colour) > 150


def test_the_alt_text_gives_the_cards_and_where_each_die_leads():
    words = PAINTER.describe(scene_of(Rig().roll(1, 3, yellow="paws").table))
    assert "drew Pilots N Paws and Clear weather" in words
    assert "1 · Billings, 39 to go. 3 · Smiley Creek, 37 to go." in words


@pytest.mark.parametrize(
    ("legs", "caption"),
    [
        ([(0, 0, AT["DEN"], "flew")], "Flew to Denver"),
        ([(0, 0, AT["DEN"], "flew"), (1, AT["DEN"], 0, "eaten")], "Ate Bo"),
        ([(0, 9, AT["DEN"], "back")], "Back to Denver"),
        ([(0, 27, 30, "flew"), (0, 30, 10, "jailed")], "Sent to jail"),
        ([(1, 0, AT["DEN"], "flew")], ""),
    ],
)
def test_the_caption_says_what_came_of_the_last_throw(legs, caption):
    view = Rig().table.state
    view.thrower, view.trail = 0, tuple(Leg(*leg) for leg in legs)
    assert chart.outcome(view, ["Ann", "Bo"]) == caption


def test_a_called_off_game_is_drawn_as_over():
    table = Rig().table
    assert "won by Amelia" in PAINTER.describe(scene_of(table, ranks=[1, 2]))
    assert PAINTER.paint(scene_of(table, ranks=[1, 2])) != PAINTER.paint(scene_of(table))


def test_every_card_fits_its_face_in_type_that_a_phone_can_show():
    room = layout.CARDS[0].w - 24
    for card in CARDS.values():
        assert text.width(card.title, theme.BODY, "heavy") <= room
        assert all(
            text.width(instruction(card, aircraft), theme.BODY) <= room + 12 for aircraft in AIRCRAFT.values()
        )


def test_threads_paint_the_same_picture():
    scene = scene_of(Rig().roll(1, 3).table)
    with ThreadPoolExecutor(3) as pool:
        assert len(set(pool.map(PAINTER.paint, [scene] * 3))) == 1


def test_each_aircraft_has_its_own_silhouettes():
    profiles = []
    for aircraft in AIRCRAFT:
        canvas = Canvas.clear(120, 52)
        fleet.profile(canvas, canvas.bounds.centre, aircraft, 120, theme.WHITE)
        profiles.append(canvas.image.getchannel("A").tobytes())
    for one, other in combinations(profiles, 2):
        assert sum(abs(a - b) > 128 for a, b in zip(one, other, strict=True)) > 100
    assert len(set(fleet.PLANS.values())) == 9


def test_a_white_card_is_a_small_picture():
    card = white_card("af1")
    assert Image.open(BytesIO(card)).size == (1600, 1200)
    assert len(card) <= 250_000


def test_a_leading_computer_keeps_its_call_sign_beside_its_crown():
    def board(name):
        table = Rig("pacer", "777", space=[20, 3]).table
        return PAINTER.paint(Scene(table.state, [name, "Ben"], table.decisions))

    panel = layout.PILOTS.pixels
    alfa, echo = (Image.open(BytesIO(board(f"Captain {sign}"))).crop(panel) for sign in ("Alfa", "Echo"))
    assert alfa.tobytes() != echo.tobytes()
