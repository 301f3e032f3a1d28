"""Each aircraft from above, as a token, and from the side, as a portrait."""

import tomllib
from collections.abc import Mapping
from importlib.resources import files

from PIL import Image, ImageChops

from images.kit import geometry, theme, tokens
from images.kit.canvas import Canvas
from images.kit.geometry import Point
from images.kit.sprites import sprite, tracing, trimmed
from images.kit.theme import Colour

_DRAWINGS = tomllib.loads((files(__package__) / "fleet.toml").read_text(encoding="utf-8"))
_SHEET = (208, 90)
_PAINTS = {
    "ink": theme.INK,
    "white": theme.WHITE,
    "glass": "#27496D",
    "metal": "#B9C3D0",
    "wood": "#9A5F2C",
    "flag": "#C9302C",
    "gold": "#D9A520",
}


def _points(words: list[str]) -> list[Point]:
    return [(float(x), float(y)) for x, y in (word.split(",") for word in words)]


def _plan(right_half: str) -> tuple[Point, ...]:
    whole = geometry.turned(tokens.mirrored(_points(right_half.split())), 0, 0.01)
    return tuple(geometry.smooth(whole, closed=True, passes=2, cut=0.12))


PLANS = {aircraft: _plan(drawing["plan"]) for aircraft, drawing in _DRAWINGS.items()}


@sprite
def portrait(aircraft: str, width: int) -> Image.Image:
    """The aircraft from the side in its own colours, for paper."""
    own = _DRAWINGS[aircraft]["paints"]
    return _side(
        aircraft, width, _PAINTS | own | {"shade": theme.mix(own["body"], theme.INK, 0.18)}, theme.INK
    )


def profile(canvas: Canvas, centre: Point, aircraft: str, width: int, colour: Colour) -> None:
    """Draw the aircraft from the side in one colour, on a dark panel."""
    canvas.stamp(_stencil(aircraft, width), centre, colour)


@tracing
def _stencil(aircraft: str, width: int) -> Image.Image:
    """A mask of the aircraft, with its windows cut out."""
    paints = dict.fromkeys((*_PAINTS, "body", "trim", "accent", "shade"), theme.WHITE)
    side = _side(aircraft, width, paints | {"glass": "#000000"}, None)
    return trimmed(ImageChops.multiply(side.getchannel("R"), side.getchannel("A")))


def _side(aircraft: str, width: int, paints: Mapping[str, Colour], edge: Colour | None) -> Image.Image:
    scale = width / _SHEET[0]
    canvas = Canvas.clear(width, _SHEET[1] * scale)
    for part in _DRAWINGS[aircraft]["side"]:
        shape, paint, *rest = part.split()
        size = 0.0 if shape in ("shape", "curve") else float(rest.pop(0))
        points, colour = geometry.turned(_points(rest), 0, scale, (4 * scale, 0)), paints[paint]
        if shape == "disc":
            canvas.disc(points[0], size * scale, colour)
        elif shape == "line":
            canvas.shapes(colour, lines=[points], width=size * scale)
        elif shape == "ports":
            for port in range(int(size)):
                canvas.disc(geometry.between(points[0], points[1], port / (size - 1)), scale, colour)
        else:
            outline = geometry.smooth(points, closed=True, cut=0.25 if shape == "curve" else 0.04)
            canvas.polygon(outline, colour, None if paint in ("glass", "ink") else edge, 0.3 * scale)
    return canvas.image
