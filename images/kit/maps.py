"""The contiguous United States and the world. A projection takes latitude and longitude to a pixel."""

import json
import math
from collections.abc import Callable
from pathlib import Path

from images.kit import theme
from images.kit.canvas import Canvas
from images.kit.geometry import Box, Point
from images.kit.theme import Colour

Projection = Callable[[float, float], Point]
"""From two coordinates to a pixel. A map's takes latitude, then longitude."""

_MAPS = Path(__file__).parent.parent / "assets" / "maps"
_US_EXTENT = Box(-0.369, -0.245, 0.722, 0.454)
"""What the 48 states cover in `_albers` units."""


def us(box: Box, stretch: float = 1) -> Projection:
    """The 48 states, as large as fits `box` and centred. They may be up to `stretch` times too wide."""
    scale_y = min(box.w / _US_EXTENT.w, box.h / _US_EXTENT.h)
    scale_x = min(box.w / _US_EXTENT.w, scale_y * stretch)

    def project(latitude: float, longitude: float) -> Point:
        x, y = _albers(latitude, longitude)
        return box.cx + (x - _US_EXTENT.cx) * scale_x, box.cy + (y - _US_EXTENT.cy) * scale_y

    return project


def world(
    box: Box, west: float = -170, east: float = 190, south: float = -57, north: float = 78
) -> Projection:
    """Miller's projection, with these edges at the edges of `box`. The whole world looks right at 2:1."""
    top, bottom = _miller(north), _miller(south)

    def project(latitude: float, longitude: float) -> Point:
        across, down = (longitude - west) / (east - west), (_miller(latitude) - top) / (bottom - top)
        return box.x + across * box.w, box.y + down * box.h

    return project


def draw_us(
    canvas: Canvas,
    project: Projection,
    clip: Box,
    radius: float = theme.RADIUS,
    land: Colour = theme.LAND,
    borders: Colour = theme.BORDER,
) -> None:
    """Fill `clip` with the sea, the neighbours and the states. Slow: for a static layer."""
    outlines, layer = _outlines("us", project), Canvas.board(theme.SEA)
    layer.shapes(theme.ABROAD, polygons=outlines["neighbours"])
    layer.shapes(borders, lines=[[*ring, ring[0]] for ring in outlines["land"]], width=4)
    layer.shapes(land, polygons=outlines["land"])
    layer.shapes(borders, lines=outlines["borders"], width=1.5)
    canvas.inlay(layer, clip, radius)


def draw_world(canvas: Canvas, project: Projection, clip: Box, land: Colour = theme.LAND) -> None:
    """Fill `clip` with the sea, a graticule and the land, Antarctica apart. Slow: for a static layer."""
    outlines, layer = _outlines("world", project), Canvas.board(theme.SEA)
    meridians = [[project(-85, longitude), project(85, longitude)] for longitude in range(-180, 211, 30)]
    parallels = [[project(latitude, -200), project(latitude, 220)] for latitude in range(-60, 61, 30)]
    layer.shapes(theme.mix(theme.SEA, land, 0.35), lines=meridians + parallels, width=1.5)
    layer.shapes(land, polygons=outlines["land"])
    layer.shapes(theme.mix(land, theme.BORDER, 0.5), lines=outlines["borders"], width=1)
    canvas.inlay(layer, clip, theme.RADIUS)


def _outlines(name: str, project: Projection) -> dict[str, list[list[Point]]]:
    layers = json.loads((_MAPS / f"{name}.json").read_text(encoding="utf-8"))
    return {
        layer: [list(map(project, line[1::2], line[::2])) for line in lines]
        for layer, lines in layers.items()
    }


def _albers(latitude: float, longitude: float) -> Point:
    """The usual equal-area conic of the 48 states (parallels 29.5° and 45.5°), with y downwards."""
    low, high = math.sin(math.radians(29.5)), math.sin(math.radians(45.5))
    cone = (low + high) / 2

    def radius(degrees: float) -> float:
        return math.sqrt(1 + low * high - 2 * cone * math.sin(math.radians(degrees))) / cone

    angle = cone * math.radians(longitude + 96)
    return radius(latitude) * math.sin(angle), radius(latitude) * math.cos(angle) - radius(37.5)


def _miller(latitude: float) -> float:
    return math.log(math.tan(math.pi / 4 + 0.4 * math.radians(latitude)))
