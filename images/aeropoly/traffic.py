"""The planes: on the taxiway, holding short and in jail, with the last trail and the dice's goals."""

import math
from collections.abc import Callable, Sequence

from games.aeropoly.box import FINISH, GO, JAIL
from games.aeropoly.state import HOLDING_SHORT, AeropolyState
from games.model import Seat
from images.aeropoly import layout
from images.aeropoly.fleet import PLANS
from images.kit import geometry, pieces, theme, tokens
from images.kit.canvas import Canvas
from images.kit.geometry import Box, Point

_BAY = 68
"""The room that one plane takes on an apron."""
_DrawPlane = Callable[[Seat, Point, float, int], None]


def draw_static(canvas: Canvas) -> None:
    canvas.box(layout.FIELD, theme.TARMAC, 70)
    canvas.box(layout.FIELD.inset(layout.LANE), theme.NIGHT, 14)
    paint = theme.mix(theme.TARMAC, theme.ACCENT, 0.45)
    canvas.line(layout.taxiway(GO, FINISH), paint, 3)
    for at, heading in zip(layout.STANDS, layout.HEADINGS, strict=True):
        canvas.polygon(
            geometry.turned([(0, -9), (8, 7), (0, 3), (-8, 7)], heading, to=at), paint, theme.TARMAC
        )
    start = Box.around(layout.STANDS[GO], layout.LANE - 4, 20).moved(0, 46)
    for row, stripe in enumerate(start.rows(2)):
        for column, check in enumerate(stripe.columns(6)):
            canvas.box(check, theme.NIGHT if (row + column) % 2 else theme.PAPER)


def draw_trail(canvas: Canvas, view: AeropolyState) -> None:
    for seat, start, end, how in view.trail:
        colour = theme.livery(seat).colour
        if how in ("flew", "back"):
            tokens.trail(canvas, layout.taxiway(start, end), colour, 14, 20)
    for seat, start, _, how in view.trail:
        if how == "jailed":
            canvas.disc(layout.STANDS[start], 26, theme.NIGHT, theme.livery(seat).colour, 4)
            canvas.icon(layout.STANDS[start], "siren", 32, theme.WHITE)
        elif how == "eaten":
            canvas.box(layout.SQUARES[start].inset(-4), None, 14, theme.BAD, 6)


def draw_goal(canvas: Canvas, view: AeropolyState, die: int, space: int) -> None:
    """Mark where a die would take the mover."""
    square = layout.SQUARES[space]
    canvas.box(square.inset(-5), None, 15, theme.WHITE, 6)
    if any(plane.space == space % FINISH and not plane.seized for plane in view.planes):
        pieces.die(canvas, (square.right - 22, square.bottom - 20), die, 38)
    else:
        pieces.die(canvas, layout.STANDS[space], die, 52)


def draw_planes(canvas: Canvas, view: AeropolyState, active: Sequence[Seat]) -> list[Box]:
    """Draw every plane, and return the parts of the map that the cell and the apron cover."""

    def draw(seat: Seat, at: Point, heading: float, size: int) -> None:
        tokens.plane(canvas, at, seat, heading, size, seat in active, PLANS[view.planes[seat].aircraft])

    covered = []
    parked = tokens.crowds(
        (seat, p.space) for seat, p in enumerate(view.planes) if not (p.seized or p.jailed)
    )
    if jailed := [seat for seat, plane in enumerate(view.planes) if plane.jailed]:
        covered.append(_jail(canvas, draw, jailed))
    if FINISH in parked:
        # The winner has the line to itself.
        parked.pop(GO, None)
    if holding := parked.pop(HOLDING_SHORT, None):
        covered.append(_apron(canvas, draw, holding, held=True))
    elif len(parked.get(GO, ())) > 2:
        covered.append(_apron(canvas, draw, parked.pop(GO), held=False))
    for space, seats in parked.items():
        _stand(canvas, draw, space, seats, active)
    return covered


def _stand(canvas: Canvas, draw: _DrawPlane, space: int, seats: list[Seat], active: Sequence[Seat]) -> None:
    centre, heading = layout.STANDS[space], layout.HEADINGS[space]
    if len(seats) <= 2:
        size = 68 if len(seats) == 1 else 54
        places = zip(seats, geometry.spread(centre, len(seats), 50, heading), strict=True)
        for seat, at in sorted(places, key=lambda place: place[0] not in active):
            draw(seat, at, heading, size)
        return
    # Too many for wings: each is its lettered marker, in two files.
    half = math.ceil(len(seats) / 2)
    for file, middle in zip(
        (seats[:half], seats[half:]), geometry.spread(centre, 2, 33, heading + 90), strict=True
    ):
        for seat, at in zip(file, geometry.spread(middle, len(file), 35, heading), strict=True):
            tokens.marker(canvas, at, seat, 32)


def _bays(box: Box, count: int, across: int) -> list[Point]:
    rows = box.rows(math.ceil(count / across))
    return [bay.centre for row in rows for bay in row.columns(across)][:count]


def _apron(canvas: Canvas, draw: _DrawPlane, seats: list[Seat], held: bool) -> Box:
    """Draw the queue on the cross's west arm, behind a hold-short line while they need a 1."""
    across = len(seats) if len(seats) <= 4 else math.ceil(len(seats) / 2)
    w, h, line = across * _BAY, math.ceil(len(seats) / across) * _BAY, 34 if held else 6
    box = Box(layout.MAP.x - 2, layout.MAP.cy - h / 2 - 8, line + w + 8, h + 16)
    canvas.box(box, theme.TARMAC, 12, theme.ACCENT, 3)
    if held:
        marking = Canvas.clear(box.h - 14, 21)
        pieces.hold_short_line(marking, marking.bounds)
        canvas.paste(marking.image.rotate(-90, expand=True), (box.x + 19, box.cy))
    for seat, at in zip(seats, _bays(Box(box.x + line, box.y + 8, w, h), len(seats), across), strict=True):
        draw(seat, at, 270, 56)
    return box


def _jail(canvas: Canvas, draw: _DrawPlane, seats: list[Seat]) -> Box:
    """Draw the cell below the Jail square; planes on the taxiway above it are just visiting."""
    across = min(len(seats), 2)
    w, h = across * _BAY + 16, math.ceil(len(seats) / across) * _BAY + 16
    box = Box(layout.SQUARES[JAIL].cx - w / 2, layout.MAP.y - 2, w, h)
    canvas.box(box, theme.NIGHT, 12)
    for bar in box.inset(14, 2).columns(3 * across + 1, 17):
        canvas.box(Box.around(bar.centre, 3, bar.h), theme.FAINT)
    canvas.box(box, None, 12, theme.PAPER_SHADE, 4)
    for seat, at in zip(seats, _bays(box.inset(8), len(seats), across), strict=True):
        draw(seat, at, 0, 56)
    return box
