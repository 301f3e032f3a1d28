import math
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image

from games.jumbojet.actions import KeepRights, OpenAuction
from games.jumbojet.board import CITIES, KINDS, LOOP, SCHEDULES
from games.jumbojet.game import JUMBO_JET
from games.simulation import play
from images.jumbojet import layout, world
from images.kit import theme, tokens
from images.kit.geometry import Box
from images.registry import PAINTERS
from images.scene import Scene
from tests.games.jumbojet.positions import BLUE, L1, NAMES, RED, jumbo, land, place, stop_on

PAINTER = PAINTERS["jumbojet"]
LABELS = [box(city) for city in CITIES for box in (layout.name_box, layout.fee_box)]


def scene(table, names=NAMES):
    return Scene(table.view(), names[: len(table.acts)], table.decisions)


def picture(table):
    return Image.open(BytesIO(PAINTER.paint(scene(table)))).convert("RGB")


def shows(image, box, seat):
    part = image.crop(box.pixels)
    return sum(n for n, colour in part.getcolors() if colour == theme.rgb(theme.LIVERIES[seat].colour)) > 200


def test_no_label_meets_another_or_leaves_the_map():
    assert not [pair for pair in combinations([*LABELS, layout.CAPTION], 2) if pair[0].overlaps(pair[1])]
    assert all(box.x >= layout.MAP.x and box.right <= layout.MAP.right for box in LABELS)
    assert all(box.y >= layout.MAP.y and box.bottom <= layout.MAP.bottom for box in LABELS)


def test_no_space_meets_a_label_or_another_space():
    assert len(layout.CENTRES) == len(KINDS)
    for space, (x, y) in enumerate(layout.CENTRES):
        for box in LABELS:
            nearest = min(max(x, box.x), box.right), min(max(y, box.y), box.bottom)
            assert math.dist((x, y), nearest) > world.radius(space), (space, box)
    for (a, here), (b, there) in combinations(enumerate(layout.CENTRES), 2):
        assert math.dist(here, there) > world.radius(a) + world.radius(b)


def test_europe_has_room_for_a_token_on_every_space():
    europe = [layout.CENTRES[space] for space in range(CITIES["LIS"].space, LOOP)]
    europe += layout.CENTRES[: CITIES["ATH"].space + 1]
    assert min(math.dist(a, b) for a, b in combinations(europe, 2)) > tokens.TOKEN + 10


@pytest.mark.parametrize("space", [0, 18, 33, 45])
def test_six_planes_on_one_space_are_all_seen(space):
    table = jumbo(6)
    for airline in table.state.airlines:
        airline.schedule, airline.step = "TYO-BUE", SCHEDULES["TYO-BUE"].path.index(space)
    around = picture(table).crop(Box.around(layout.CENTRES[space], 340, 340).pixels)
    areas = {colour: count for count, colour in around.getcolors()}
    assert min(areas[theme.rgb(livery.colour)] for livery in theme.LIVERIES[:6]) > 1200


def test_an_owners_fee_appears_by_the_city_in_their_colour():
    assert shows(picture(jumbo(rights={BLUE: ["TYO"]})), layout.fee_box("TYO"), BLUE)
    assert not shows(picture(jumbo()), layout.fee_box("TYO"), BLUE)


def test_the_route_drawn_is_what_the_mover_has_left_to_fly():
    table = jumbo()
    tokyo, chicago = (Box.around(layout.CENTRES[space], 100, 100) for space in (18, 47))
    place(table, 7)
    assert shows(picture(table), tokyo, RED)
    place(table, 33)
    image = picture(table)
    assert (shows(image, tokyo, RED), shows(image, chicago, RED)) == (False, True)


def test_every_step_of_every_schedule_has_a_track_from_space_to_space():
    for start, end in {step for s in SCHEDULES.values() for step in zip(s.path, s.path[1:], strict=False)}:
        track = layout.link(start, end)
        assert (*track[0][0], *track[-1][-1]) == pytest.approx((*layout.CENTRES[start], *layout.CENTRES[end]))


@pytest.mark.parametrize(("players", "turn"), [(2, 0), (3, 40), (5, 90), (6, 150), (6, None)])
def test_any_position_makes_a_small_picture_and_alt_text_with_every_airline(players, turn):
    table = play(JUMBO_JET, JUMBO_JET.setup(players, "classic"), ["captain"] * players, 1, turn).table
    shown = scene(table, ["W" * 80, "山田太郎", "✈️", "Zoë", "a\nb", "Ann"])
    png, words = PAINTER.paint(shown), PAINTER.describe(shown)
    assert Image.open(BytesIO(png)).size == (1600, 1200)
    assert len(png) <= 250_000
    assert len(words) <= 1024
    assert all(theme.LIVERIES[seat].name in words for seat in range(players))


def test_each_stage_of_a_landing_and_a_forced_sale_looks_different():
    table, seen = jumbo(cash={RED: 0}), []
    for move in (
        lambda: land(table, "CAI", L1),
        lambda: table.apply(RED, KeepRights()),
        lambda: table.apply(RED, OpenAuction(city="CAI")),
    ):
        move()
        seen.append(PAINTER.paint(scene(table)))
    assert len(set(seen)) == 3


def test_alt_text_states_the_position():
    table = jumbo(2, rights={BLUE: ["CAI"]})
    stop_on(table, 7)
    words = PAINTER.describe(scene(table, ["Ann", "Bo"]))
    assert words.startswith(
        "Jumbo Jet, round 1: Bo (Blue) to roll. Blue leads. Ann (Red): 235,000 J, worth 301,000 J, at Cairo"
    )
    assert words.endswith("Bo (Blue) holds Cairo.")
