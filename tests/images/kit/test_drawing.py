import math
from io import BytesIO
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageStat

from images.kit import chrome, geometry, maps, pieces, theme, tokens
from images.kit.backdrop import Backdrop
from images.kit.canvas import Canvas
from images.kit.geometry import Box
from images.kit.looks import Look, winners
from images.kit.sprites import trimmed


def covered(canvas):
    """The area drawn on a clear canvas, in pixels."""
    return ImageStat.Stat(canvas.image.getchannel("A")).sum[0] / 255


@pytest.mark.parametrize(
    ("draw", "area"),
    [
        (lambda c: c.disc((100, 100), 50, theme.WHITE), math.pi * 50**2),
        (lambda c: c.disc((100, 100), 50, None, theme.WHITE, 10), math.pi * (50**2 - 40**2)),
        (lambda c: c.box(Box(10, 10, 150, 100), theme.WHITE, 20), 150 * 100 - (4 - math.pi) * 20**2),
        (lambda c: c.box(Box(10, 10, 100, 100), None, 20, theme.WHITE, 5), 1200 + math.pi * (20**2 - 15**2)),
        (lambda c: c.polygon([(0, 0), (180, 0), (0, 120)], theme.WHITE), 180 * 120 / 2),
        (lambda c: c.line([(20, 20), (140, 180)], theme.WHITE, 12), 200 * 12 + math.pi * 6**2),
        (lambda c: c.disc((0, 0), 80, theme.WHITE), math.pi * 80**2 / 4),
    ],
    ids=["disc", "ring", "box", "frame", "triangle", "line", "off the edge"],
)
def test_shapes_have_their_true_area_and_smooth_edges(draw, area):
    canvas = Canvas.clear(200, 200)
    draw(canvas)
    assert covered(canvas) == pytest.approx(area, rel=0.03)
    assert len(canvas.image.getchannel("A").getcolors()) > 3


@pytest.mark.parametrize(("align", "left"), [("left", 200), ("centre", 150), ("right", 100)])
def test_text_stays_in_its_room(align, left):
    canvas = Canvas.clear(400, 100)
    canvas.text((200, 50), "H" * 40, align=align, room=100)
    x0, y0, x1, y1 = canvas.image.getbbox()
    assert left <= x0 < x1 <= left + 100
    assert (y0 + y1) / 2 == pytest.approx(50, abs=1)


@pytest.mark.parametrize("heading", [0, 90, 225])
def test_a_plane_points_its_nose_along_its_heading(heading):
    canvas = Canvas.clear(300, 300)
    tokens.silhouette(canvas, (150, 150), theme.WHITE, heading, 200)

    def beside(end):
        return canvas.image.getpixel(geometry.step(geometry.step((150, 150), end, 92), heading + 90, 32))[3]

    assert (beside(heading), beside(heading + 180)) == (0, 255), "the tailplane is wide and the nose is not"


def test_a_die_shows_its_number_of_pips():
    def ink(value):
        canvas = Canvas.clear(200, 200)
        pieces.die(canvas, (100, 100), value, 120)
        return {colour: count for count, colour in canvas.image.getcolors(9999)}[(*theme.rgb(theme.INK), 255)]

    assert [round(2 * ink(value) / ink(2)) for value in range(2, 7)] == [2, 3, 4, 5, 6]


@pytest.mark.parametrize(
    ("project", "draw", "land", "sea"),
    [
        (maps.us, maps.draw_us, [(38.5, -98), (28, -81.5), (45.3, -69)], [(27, -88), (33, -73), (31, -119)]),
        (maps.world, maps.draw_world, [(-25, 134), (62, 100), (-8, -50)], [(35, -40), (-20, 80), (65, -5)]),
    ],
    ids=["us", "world"],
)
def test_places_fall_on_land_or_sea(project, draw, land, sea):
    canvas, box = Canvas.board(), Box(100, 100, 800, 450)
    draw(canvas, project(box), box)
    found = [canvas.image.getpixel(project(box)(*place)) for place in land + sea]
    assert found == [theme.rgb(theme.LAND)] * 3 + [theme.rgb(theme.SEA)] * 3
    assert canvas.image.getpixel((99, 300)) == theme.rgb(theme.NIGHT)


def test_named_colours_survive_the_png_exactly_and_undithered():
    backdrop = Backdrop(Canvas.board(), ["#7B3F00"])
    colours = [*(livery.colour for livery in theme.LIVERIES), *theme.PASTELS, theme.PAPER, "#7B3F00"]
    canvas, expected = backdrop.canvas(), Canvas.board()
    for colour, box in zip(colours, canvas.bounds.columns(len(colours)), strict=True):
        canvas.box(box, colour)
        expected.box(box, colour)
    assert decoded(canvas).tobytes() == expected.image.tobytes()
    assert decoded(backdrop.canvas()).getcolors() == [(1600 * 1200, theme.rgb(theme.NIGHT))]


@pytest.mark.parametrize("at", [(800, 600), (0, 0), (1600, 1200), (-10, 1190), (-500, -500), (2000, 600)])
def test_drawing_in_the_palette_matches_drawing_in_full_colour_even_over_an_edge(at):
    canvas, expected = Backdrop(Canvas.board()).canvas(), Canvas.board()
    for each in (canvas, expected):
        each.box(Box.around(at, 300, 120), theme.PAPER, 20)
        each.text(at, "Hold Short", 60, theme.INK, align="centre")
        pieces.die(each, (at[0], at[1] + 50), 5)
    difference = ImageChops.difference(decoded(canvas), expected.image).convert("L")
    assert difference.getextrema()[1] < 40
    assert sum(difference.histogram()[12:]) < 1000


def decoded(canvas):
    return Image.open(BytesIO(canvas.png())).convert("RGB")


@pytest.mark.parametrize(("active", "doing"), [(1, "has no score"), (8, "to play"), (7, None)])
def test_the_header_s_sign_covers_neither_the_notes_nor_the_free_corner(active, doing):
    looks = [Look("W" * 64, livery, seat < active) for seat, livery in enumerate(theme.LIVERIES)]
    bare, signed = Canvas.board(), Canvas.board()
    chrome.top_line(bare, "Hubs and Spokes", ["Daily deal"], [], "")
    chrome.top_line(signed, "Hubs and Spokes", ["Daily deal"], looks, doing)
    notes_end = ImageChops.difference(bare.image, Canvas.board().image).getbbox()[2]
    left, _, right, _ = ImageChops.difference(bare.image, signed.image).getbbox()
    assert notes_end < left < right <= chrome.FREE_CORNER.x


@pytest.mark.parametrize(("ranks", "won"), [([2, 1, 3], [1]), ([1, 3, 1], [0, 2]), ([1, 1], []), ([1], [])])
def test_winners(ranks, won):
    assert winners(ranks) == won


@pytest.mark.parametrize(
    ("amount", "written"),
    [(0, "$0"), (950, "$950"), (12_500, "$12.5k"), (999_999, "$999.9k"), (10**6, "$1M"), (-5_000, "−$5k")],
)
def test_money_is_short_and_never_rounded_up(amount, written):
    assert pieces.thousands(amount) == written


def test_a_point_along_a_path_has_that_legs_heading():
    path = [(0, 0), (100, 0), (100, 50)]
    assert geometry.along(path, 40) == ((40, 0), 90)
    assert geometry.along(path, 125) == ((100, 25), 180)
    assert geometry.along(path, 999) == ((100, 50), 180)
    assert geometry.section(path, 40, 125) == [(40, 0), (100, 0), (100, 25)]


def test_a_trimmed_sprite_is_smaller_and_lands_in_the_same_place():
    loose = Canvas.clear(41, 30)
    loose.box(Box(5, 12, 10, 14), theme.ACCENT)
    tight = trimmed(loose.image)
    first, second = Canvas.clear(80, 80), Canvas.clear(80, 80)
    first.paste(loose.image, (40.3, 39.6))
    second.paste(tight, (40.3, 39.6))
    assert tight.size == (31, 22)
    assert first.image.tobytes() == second.image.tobytes()


def test_points_that_are_too_close_move_apart_and_the_rest_stay():
    places = geometry.apart([(100, 100), (110, 100), (100, 108), (300, 300)], 60, Box(80, 0, 400, 400))
    assert min(math.dist(a, b) for a, b in combinations(places, 2)) > 57
    assert min(x for x, _ in places) >= 80
    assert places[-1] == (300, 300)
