"""What stands for a player: a token, a marker, the leader's crown and the trail of a move."""

import math
from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

from PIL import Image

from games.model import Seat
from images.kit import geometry, theme
from images.kit.canvas import Canvas
from images.kit.geometry import Box, Line, Path, Point
from images.kit.looks import Look
from images.kit.sprites import sprite, tracing, trimmed
from images.kit.theme import Colour, Livery, Shape

TOKEN = 76
"""The size of a token that has its space to itself."""
_HEADING_STEP = 15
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
_CROWN = ((-0.38, 0.34), (-0.5, -0.28), (-0.22, -0.02), (0, -0.42), (0.22, -0.02), (0.5, -0.28), (0.38, 0.34))
# fmt: on


def crowds(places: Iterable[tuple[Seat, int]]) -> dict[int, list[Seat]]:
    """The seats on each space, from pairs of a seat and its space."""
    seats: dict[int, list[Seat]] = {}
    for seat, space in places:
        seats.setdefault(space, []).append(seat)
    return seats


class Token(NamedTuple):
    look: Look
    at: Point
    heading: float
    size: int = TOKEN
    outline: Line = AIRLINER


def draw_tokens(canvas: Canvas, tokens: Iterable[Token]) -> None:
    """Draw each as an aircraft on its seat's shape: in brackets if it is to act, crowned if it leads."""
    ordered = sorted(tokens, key=lambda token: (token.look.active, token.look.leads))
    for token in ordered:
        if token.look.active:
            canvas.paste(_brackets(token.size), token.at)
    for look, at, heading, size, outline in ordered:
        canvas.paste(_rimmed_shape(look.livery, size), at)
        share = 0.62 if look.livery.shape == "triangle" else 0.72
        silhouette(canvas, at, look.livery.ink, heading, round(size * share), outline)
    for token in ordered:
        if token.look.leads:
            _crown_token(canvas, token, [other.at for other in ordered if other is not token])


def _crown_token(canvas: Canvas, token: Token, others: Path) -> None:
    """Put the crown on top or, where that would hide a square beside a taxiway, on the token's corner.

    Beside another token it stays on top, so that there is no doubt whose it is.
    """
    (x, y), size = token.at, token.size
    if 45 < token.heading % 180 < 135 and all(math.dist(token.at, at) > 1.5 * TOKEN for at in others):
        crown(canvas, (x - size * 0.6, y - size * 0.2), round(size * 0.72), tilt=16)
    else:
        crown(canvas, (x, y - size * 0.6), round(size * 0.72))


def crown(canvas: Canvas, at: Point, size: int, tilt: int = 0) -> None:
    """Draw the leader's crown, with a dark edge so that it shows on any colour."""
    canvas.paste(_crown(size, tilt), at)


def silhouette(
    canvas: Canvas, at: Point, colour: Colour, heading: float, size: int, outline: Line = AIRLINER
) -> None:
    """Draw a plain aircraft in one colour."""
    canvas.stamp(_silhouette(_rounded(heading), size, outline), at, colour)


def marker(
    canvas: Canvas, at: Point, livery: Livery, size: int = 44, label: str | None = None, faded: bool = False
) -> None:
    """Draw a seat's shape in its colour, with its letter or a short `label`; `faded` if it is out."""
    canvas.paste(_marker(livery, size, livery.letter if label is None else label, faded), at)


def jet(canvas: Canvas, at: Point, livery: Livery, heading: float, size: int, idle: bool = False) -> None:
    """Draw a seat's marker with an aircraft on it: one of a fleet. An `idle` one is hollow, and paused."""
    canvas.paste(_jet(livery, 0 if idle else _rounded(heading), size, idle), at)


def trail(canvas: Canvas, legs: Iterable[Line], start: Point, colour: Colour) -> None:
    """Draw the way a token came: a broad line along fixed paths, from a ring where it started."""
    for leg in legs:
        band(canvas, leg, colour, 18)
    canvas.disc(start, 22, theme.NIGHT, colour, 9)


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


@tracing
def _rimmed_shape(livery: Livery, size: int) -> Image.Image:
    """A seat's shape with the white rim that only tokens have."""
    side = 2 * round(size * 0.8)
    canvas = Canvas.clear(side, side)
    shape = _outline(livery.shape, size, canvas.bounds.centre)
    canvas.polygon(shape, theme.NIGHT, theme.NIGHT, size / 8)
    canvas.polygon(shape, livery.colour, theme.WHITE, size / 13)
    return trimmed(canvas.image)


@sprite
def _brackets(size: int) -> Image.Image:
    canvas = Canvas.clear(size * 1.6, size * 1.6)
    corner = [(0.34, -0.62), (0.62, -0.62), (0.62, -0.34)]
    corners = [geometry.turned(corner, angle, size, canvas.bounds.centre) for angle in range(0, 360, 90)]
    canvas.shapes(theme.NIGHT, lines=corners, width=14)
    canvas.shapes(theme.WHITE, lines=corners, width=9)
    return trimmed(canvas.image)


@sprite
def _crown(size: int, tilt: int) -> Image.Image:
    canvas = Canvas.clear(size * 1.5, size * 1.5)
    points = geometry.turned(_CROWN, -tilt, size, canvas.bounds.centre)
    canvas.polygon(points, theme.ACCENT, theme.NIGHT, size / 11)
    return trimmed(canvas.image)


@sprite
def _silhouette(heading: int, size: int, outline: Line) -> Image.Image:
    return _traced(heading % 90, size, outline).rotate(heading // 90 * -90, expand=True)


@tracing
def _traced(heading: int, size: int, outline: Line) -> Image.Image:
    """Trace an aircraft's mask. It is slow, so every livery and every quarter turn shares it."""
    side = 2 * round(size * 0.65)
    canvas = Canvas.mask(side, side)
    canvas.polygon(geometry.turned(outline, heading, size, canvas.bounds.centre), theme.WHITE)
    return trimmed(canvas.image)


@sprite
def _marker(livery: Livery, size: int, label: str, faded: bool) -> Image.Image:
    side = 2 * round(size * 0.72)
    canvas = Canvas.clear(side, side)
    centre = canvas.bounds.centre
    fill = theme.RAISED if faded else livery.colour
    canvas.polygon(_outline(livery.shape, size, centre), fill, theme.NIGHT, size / 18)
    type_size = round(size * (0.62 if len(label) < 2 else 0.52))
    canvas.text(centre, label, type_size, theme.MUTED if faded else livery.ink, "heavy", "centre")
    return trimmed(canvas.image)


@sprite
def _jet(livery: Livery, heading: int, size: int, idle: bool) -> Image.Image:
    canvas = Canvas(_marker(livery, size, "", False).copy())
    centre = canvas.bounds.centre
    if idle:
        canvas.polygon(_outline(livery.shape, size * 0.8, centre), theme.NIGHT)
        for bar in Box.around(centre, size * 0.32, size * 0.36).columns(2, size * 0.1):
            canvas.box(bar, theme.MUTED)
    else:
        silhouette(canvas, centre, livery.ink, heading, size * 2 // 3)
    return trimmed(canvas.image)


def _outline(shape: Shape, size: float, centre: Point) -> list[Point]:
    return geometry.turned(geometry.smooth(_SHAPES[shape], closed=True, cut=0.11), 0, size, centre)
