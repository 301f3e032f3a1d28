"""What stands for a player: an aircraft, a marker, and the trail of a move."""

from collections.abc import Iterable
from functools import cache

from PIL import Image

from games.model import Seat
from images.kit import geometry, theme
from images.kit.canvas import Canvas
from images.kit.geometry import Box, Line, Path, Point
from images.kit.sprites import packed, sprite, tracing, trimmed
from images.kit.theme import Colour, Shape

_HEADING_STEP = 5
"""Headings are rounded to this, so that sprites are used again."""


def mirrored(right_half: Path) -> list[Point]:
    """A whole aircraft from its right half, listed nose to tail."""
    return [*right_half, *((-x, y) for x, y in reversed(right_half))]


# fmt: off
AIRLINER = tuple(geometry.smooth(mirrored([
    (0.025, -0.51), (0.075, -0.44), (0.095, -0.33), (0.095, -0.19), (0.49, 0.07), (0.5, 0.1), (0.5, 0.195),
    (0.47, 0.19), (0.095, 0.1), (0.075, 0.31), (0.21, 0.42), (0.215, 0.51), (0.19, 0.505), (0.01, 0.46),
]), closed=True, passes=2, cut=0.12))
"""An outline one unit across, centred on the origin, with its nose up."""

_SHAPES: dict[Shape, Path] = {
    "circle": [geometry.step((0, 0), angle, 0.48) for angle in range(0, 360, 10)],
    "square": [(-0.44, -0.44), (0.44, -0.44), (0.44, 0.44), (-0.44, 0.44)],
    "diamond": [geometry.step((0, 0), angle, 0.61) for angle in range(0, 360, 90)],
    "hexagon": [geometry.step((0, 0), angle, 0.53) for angle in range(0, 360, 60)],
    "pentagon": [geometry.step((0, 0.03), angle, 0.55) for angle in range(0, 360, 72)],
    "shield": [(-0.44, -0.44), (0.44, -0.44), (0.44, 0.22), (0, 0.55), (-0.44, 0.22)],
    "triangle": [(0, -0.66), (0.62, 0.4), (-0.62, 0.4)],
    "star": [geometry.step((0, 0), i * 30, 0.39 if i % 2 else 0.58) for i in range(12)],
}
# fmt: on


def crowds(places: Iterable[tuple[Seat, int]]) -> dict[int, list[Seat]]:
    """The seats on each space, from pairs of a seat and its space."""
    seats: dict[int, list[Seat]] = {}
    for seat, space in places:
        seats.setdefault(space, []).append(seat)
    return seats


def plane(
    canvas: Canvas,
    at: Point,
    seat: Seat,
    heading: float = 0,
    size: int = 64,
    active: bool = False,
    outline: Line = AIRLINER,
) -> None:
    """Draw a seat's aircraft, `size` across, with its letter upright. `active` puts it in a spotlight."""
    if active:
        canvas.disc(at, size * 0.62, theme.WHITE, theme.NIGHT)
        size = round(size * 0.86)
    canvas.paste(_plane(seat, _rounded(heading), size, outline, active), at)


def silhouette(
    canvas: Canvas,
    at: Point,
    colour: Colour,
    heading: float,
    size: int,
    outline: Line = AIRLINER,
    edge: float = 0,
) -> None:
    """Draw a plain aircraft in one colour, grown by `edge` all round."""
    canvas.stamp(_silhouette(_rounded(heading), size, outline, edge), at, colour)


def marker(
    canvas: Canvas, at: Point, seat: Seat, size: int = 44, label: str | None = None, faded: bool = False
) -> None:
    """Draw a seat's shape in its colour, with its letter or a short `label`; `faded` if it is out."""
    canvas.paste(_marker(seat, size, theme.livery(seat).letter if label is None else label, faded), at)


def jet(
    canvas: Canvas, at: Point, seat: Seat, heading: float = 0, size: int = 44, idle: bool = False
) -> None:
    """Draw a seat's marker with an aircraft on it: one of a fleet. An `idle` one is hollow, and paused."""
    canvas.paste(_jet(seat, 0 if idle else _rounded(heading), size, idle), at)


def trail(canvas: Canvas, path: Path, colour: Colour, width: float = 12, pitch: float = 22) -> None:
    """Draw the way a token came: a ring where it started, then dots that grow towards where it is."""
    total = geometry.length(path)
    dots = int(total / pitch)
    for dot in range(1, dots + 1):
        radius = round(width * (0.6 + 0.4 * dot / dots)) / 2
        canvas.disc(geometry.along(path, total * dot / dots)[0], radius + 2, colour, theme.NIGHT, 2)
    if dots:
        canvas.disc(path[0], width + 2, theme.NIGHT)
        canvas.disc(path[0], width, None, colour, width / 2.5)


def band(canvas: Canvas, path: Line, colour: Colour, width: int) -> None:
    """Draw a line along one of a board's fixed paths, which is traced only once."""
    canvas.stamp(_band(path, width), _extent(path, width).centre, colour)


@cache
def _extent(path: Line, width: int) -> Box:
    xs, ys = [round(x) for x, _ in path], [round(y) for _, y in path]
    return Box(min(xs), min(ys), max(xs) - min(xs), max(ys) - min(ys)).inset(-width)


@tracing
def _band(path: Line, width: int) -> Image.Image:
    box = _extent(path, width)
    mask = Canvas.mask(box.w, box.h)
    mask.shapes(theme.WHITE, lines=[[(x - box.x, y - box.y) for x, y in path]], width=width)
    return trimmed(mask.image)


def _rounded(heading: float) -> int:
    return round(heading / _HEADING_STEP) * _HEADING_STEP % 360


@sprite
def _plane(seat: Seat, heading: int, size: int, outline: Line, active: bool) -> Image.Image:
    livery, side = theme.livery(seat), 2 * round(size * 0.65)
    canvas = Canvas.clear(side, side)
    centre = canvas.bounds.centre
    # The dark liveries would sink into the board without a light edge, above all for protanopes.
    edges = [(theme.NIGHT, size / 22)]
    if livery.ink == theme.WHITE and not active:
        edges = [(theme.NIGHT, size / 15), (theme.WHITE, size / 30)]
    for colour, width in edges:
        canvas.stamp(_silhouette(heading, size, outline, width), centre, colour)
        canvas.disc(centre, size * 0.21 + width, colour)
    canvas.stamp(_silhouette(heading, size, outline, 0), centre, livery.colour)
    canvas.disc(centre, size * 0.21, livery.colour)
    canvas.text(centre, livery.letter, round(size * 0.36), livery.ink, "heavy", "centre")
    return packed(canvas.image)


@sprite
def _silhouette(heading: int, size: int, outline: Line, edge: float) -> Image.Image:
    """An aircraft's mask, grown by `edge` all round."""
    return _traced(heading % 90, size, outline, edge).rotate(heading // 90 * -90, expand=True)


@tracing
def _traced(heading: int, size: int, outline: Line, edge: float) -> Image.Image:
    """Trace an aircraft's mask. It is slow, so every livery and every quarter turn shares it."""
    side = 2 * round(size * 0.65)
    canvas = Canvas.mask(side, side)
    body = geometry.turned(outline, heading, size, canvas.bounds.centre)
    canvas.polygon(body, theme.WHITE, theme.WHITE if edge else None, edge)
    return trimmed(canvas.image)


@sprite
def _marker(seat: Seat, size: int, label: str, faded: bool) -> Image.Image:
    livery, side = theme.livery(seat), 2 * round(size * 0.72)
    canvas = Canvas.clear(side, side)
    centre = canvas.bounds.centre
    fill = theme.RAISED if faded else livery.colour
    canvas.polygon(_outline(livery.shape, size, centre), fill, theme.NIGHT, size / 18)
    type_size = round(size * (0.62 if len(label) < 2 else 0.52))
    canvas.text(centre, label, type_size, theme.MUTED if faded else livery.ink, "heavy", "centre")
    return packed(canvas.image)


@sprite
def _jet(seat: Seat, heading: int, size: int, idle: bool) -> Image.Image:
    livery, canvas = theme.livery(seat), Canvas(_marker(seat, size, "", False).convert("RGBA"))
    centre = canvas.bounds.centre
    if idle:
        canvas.polygon(_outline(livery.shape, size * 0.8, centre), theme.NIGHT)
        for bar in Box.around(centre, size * 0.32, size * 0.36).columns(2, size * 0.1):
            canvas.box(bar, theme.MUTED)
    else:
        silhouette(canvas, centre, livery.ink, heading, size * 2 // 3)
    return packed(canvas.image)


def _outline(shape: Shape, size: float, centre: Point) -> list[Point]:
    return geometry.turned(geometry.smooth(_SHAPES[shape], closed=True, cut=0.11), 0, size, centre)
