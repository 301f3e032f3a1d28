"""The route map: an arc from each hub to each of its spokes."""

import math

from games.hubs.cards import Code
from games.hubs.state import Deal
from images.hubs.cards import suit
from images.hubs.places import PLACES
from images.kit import geometry, maps, pieces, theme
from images.kit.canvas import Canvas
from images.kit.geometry import Box, Point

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
            west, east = sorted((position(hub.card), position(spoke)))
            arc = geometry.arc(west, east, min(math.dist(west, east) / 7, west[1] - MAP.y, east[1] - MAP.y))
            canvas.line(arc[::4], suit(hub.card).colour, 4)
    for hub in deal.hubs:
        for spoke in hub.spokes:
            canvas.disc(position(spoke), 9, suit(spoke).colour, theme.NIGHT, 2)
    for code in deal.hand if deal.status == "playing" else ():
        canvas.disc(position(code), 15, None, theme.ACCENT, 4)
        canvas.disc(position(code), 6, theme.ACCENT)
    # The northern hub's name goes above it and the other's below, so that the two never meet.
    for hub, side in zip(sorted(deal.hubs, key=lambda hub: position(hub.card)[1]), (-1, 1), strict=True):
        x, y = position(hub.card)
        canvas.disc((x, y), 14, suit(hub.card).colour, theme.NIGHT, 3)
        canvas.disc((x, y), 5, theme.NIGHT)
        below = y + 40 * side
        below = below if MAP.y + 26 < below < MAP.bottom - 26 else y - 40 * side
        at = (min(max(x, MAP.x + 56), MAP.right - 56), below)
        pieces.tag(canvas, at, hub.card, suit(hub.card).colour, outline=theme.NIGHT)


def position(code: Code) -> Point:
    if code not in _OFF_THE_MAP:
        return _project(PLACES[code].latitude, PLACES[code].longitude)
    (across, down), edge = _OFF_THE_MAP[code], MAP.inset(20)
    return edge.x + across * edge.w, edge.y + down * edge.h
