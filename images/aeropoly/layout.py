"""Where everything lies. The four corner spaces are the ends of the cross, with Go in the west."""

from games.aeropoly.box import FINISH
from images.kit import chrome, geometry, maps
from images.kit.geometry import Box, Point

LANE = 70
"""The taxiway around the squares, where the planes stand."""
ARM = 44
_SIDE = 11
_GAP = 4
_CORNER = 25
"""How far beyond both edges of a corner square its planes stand."""

FIELD = chrome.CONTENT._replace(w=1236)
PILOTS = Box(FIELD.right + 12, FIELD.y, chrome.CONTENT.right - FIELD.right - 12, FIELD.h)
RING = FIELD.inset(LANE + _GAP)
_GRID = [row.columns(_SIDE, _GAP) for row in RING.rows(_SIDE, _GAP)]
MAP = RING.inset(_GRID[0][0].w + _GAP, _GRID[0][0].h + _GAP)
project = maps.us(Box.around((MAP.cx - 12, MAP.cy - 6), MAP.w - 44, MAP.h))

LIMITS = Box(MAP.x + 10, MAP.y + 10, 330, 100), Box(MAP.right - 340, MAP.y + 10, 330, 100)
"""The classes, and the runway, that the plane to move needs."""
CARDS = Box(MAP.x + 6, MAP.bottom - 126, 344, 112), Box(MAP.right - 350, MAP.bottom - 126, 344, 112)
DICE = MAP.cx, MAP.bottom - 66
CAPTION = Box.around((MAP.cx, MAP.bottom - 182), 590, 74)


def _place(space: int) -> tuple[int, int, int]:
    """Column, row, and the heading of a plane on its way past."""
    last = _SIDE - 1
    side, along = divmod((space + last // 2) % FINISH, last)
    column, row = ((0, last - along), (along, 0), (last, along), (last - along, last))[side]
    return column, row, 90 * side - (0 if along else 45)


def _stand(space: int) -> Point:
    square, heading = SQUARES[space], HEADINGS[space]
    if heading % 90:
        x, y = geometry.step((0, 0), heading - 90, 2**0.5)
        return square.cx + x * (square.w / 2 + _CORNER), square.cy + y * (square.h / 2 + _CORNER)
    depth = square.h if heading % 180 else square.w
    return geometry.step(square.centre, heading - 90, depth / 2 + _GAP + LANE / 2)


SQUARES = [_GRID[row][column] for column, row, _ in map(_place, range(FINISH + 1))]
HEADINGS = [heading for _, _, heading in map(_place, range(FINISH + 1))]
STANDS = [_stand(space) for space in range(FINISH + 1)]


def taxiway(start: int, end: int) -> list[Point]:
    """The centre line from one space to another, either way."""
    path = []
    for space in range(min(start, end), max(start, end) + 1):
        at, heading = STANDS[space], HEADINGS[space]
        if heading % 90:
            # A quarter circle around the corner square, which meets the straights on both sides.
            radius = (_GAP + LANE / 2 - _CORNER) / (1 - 0.5**0.5)
            centre = geometry.step(at, heading + 90, radius)
            turn = range(0 if space == min(start, end) else -45, 1 if space == max(start, end) else 46, 15)
            path += [geometry.step(centre, heading - 90 + angle, radius) for angle in turn]
        else:
            path.append(at)
    return path if start <= end else path[::-1]
