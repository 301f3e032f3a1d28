"""The route map: an arc from each hub to each of its spokes."""

import math
from collections.abc import Sequence
from functools import cache
from itertools import product

from PIL import Image

from games.hubs.cards import Code
from games.hubs.state import Deal
from images.hubs.cards import suit
from images.hubs.places import PLACES
from images.kit import geometry, maps, pieces, theme
from images.kit.canvas import Canvas
from images.kit.geometry import Box, Point
from images.kit.sprites import sprite

MAP = Box(796, 102, 536, 390)

_project = maps.us(MAP.inset(34, 40).moved(0, -4))

# fmt: off
_OFF_THE_MAP = {
    "AMS": (1, 0.08), "LHR": (1, 0.22), "FRA": (1, 0.36), "CDG": (1, 0.5), "DXB": (1, 0.68),
    "GRU": (0.95, 1), "CUN": (0.7, 1), "MEX": (0.42, 1),
    "ANC": (0.02, 0), "NRT": (0, 0.2), "PVG": (0, 0.42), "HNL": (0, 0.76), "SYD": (0.04, 1),
}
"""Far places sit on the map's edge, roughly the way a flight would leave it. As shares across and down."""
# fmt: on


def draw_land(canvas: Canvas) -> None:
    maps.draw_us(canvas, _project, clip=MAP)
    for code in PLACES:
        canvas.disc(position(code), 3, theme.FAINT)


def draw_routes(canvas: Canvas, deal: Deal) -> None:
    for hub in deal.hubs:
        for spoke in hub.spokes:
            ends = sorted((position(hub.card), position(spoke)))
            canvas.stamp(_route(*ends), geometry.between(ends[0], ends[1], 0.5), suit(hub.card).colour)
    for hub in deal.hubs:
        for spoke in hub.spokes:
            canvas.disc(position(spoke), 9, suit(spoke).colour, theme.NIGHT, 2)
    in_hand = deal.hand if deal.status == "playing" else []
    for code in in_hand:
        canvas.disc(position(code), 15, None, theme.ACCENT, 4)
        canvas.disc(position(code), 6, theme.ACCENT)
    hubs = [hub.card for hub in deal.hubs]
    for code in hubs:
        canvas.disc(position(code), 14, suit(code).colour, theme.NIGHT, 3)
        canvas.disc(position(code), 5, theme.NIGHT)
    others = [*deal.hand, *(spoke for hub in deal.hubs for spoke in hub.spokes)]
    for code, box in zip(hubs, labels(hubs, others), strict=True):
        pieces.tag(canvas, box.centre, code, suit(code).colour, outline=theme.NIGHT)


def labels(hubs: Sequence[Code], others: Sequence[Code] = ()) -> tuple[Box, ...]:
    """Where the hubs' names go: clear of each other, of both hubs, and of as many `others` as can be."""

    def hidden(boxes: tuple[Box, ...], codes: Sequence[Code]) -> int:
        return sum(code in _covered_by(box) for box in boxes for code in codes)

    return min(
        product(*map(_beside, hubs)),
        key=lambda boxes: (boxes[0].overlaps(boxes[1]), hidden(boxes, hubs), hidden(boxes, others)),
    )


@cache
def _covered_by(box: Box) -> set[Code]:
    return {code for code in PLACES if box.overlaps(Box.around(position(code), 24, 24))}


def _beside(code: Code) -> list[Box]:
    """The boxes above, below, right and left of a place, moved to stay on the map."""
    (x, y), room = position(code), MAP.inset(62, 28)
    return [
        Box.around(room.nearest((x + dx, y + dy)), 112, 48)
        for dx, dy in ((0, -42), (0, 42), (74, 0), (-74, 0))
    ]


@sprite
def _route(west: Point, east: Point) -> Image.Image:
    """A mask of an arc that bows to the north, centred halfway between its ends."""
    bow = min(math.dist(west, east) / 7, west[1] - MAP.y, east[1] - MAP.y)
    middle = geometry.between(west, east, 0.5)
    arc = geometry.turned(geometry.arc(west, east, bow)[::2], 0, to=(-middle[0], -middle[1]))
    half_w, half_h = (math.ceil(max(abs(point[axis]) for point in arc)) + 4 for axis in (0, 1))
    mask = Canvas.mask(2 * half_w, 2 * half_h)
    mask.line(geometry.turned(arc, 0, to=(half_w, half_h)), theme.WHITE, 4)
    return mask.image


@cache
def position(code: Code) -> Point:
    if code not in _OFF_THE_MAP:
        return _project(PLACES[code].latitude, PLACES[code].longitude)
    (across, down), edge = _OFF_THE_MAP[code], MAP.inset(20)
    return edge.x + across * edge.w, edge.y + down * edge.h
