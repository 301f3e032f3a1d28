"""The planes: on the taxiway, holding short and in jail, with the last trail and the dice's goals."""

import math
from collections.abc import Iterator, Sequence

from games.aeropoly.box import FINISH, GO, JAIL
from games.aeropoly.state import HOLDING_SHORT, AeropolyState
from games.model import Seat
from images.aeropoly import layout
from images.aeropoly.fleet import PLANS
from images.kit import geometry, pieces, theme, tokens
from images.kit.canvas import Canvas
from images.kit.geometry import Box, Point
from images.kit.looks import Look
from images.kit.tokens import Token

_BAY = 78
"""The room that one plane takes on an apron."""
_Place = tuple[Seat, Point, float, int]
"""A plane's seat, centre, heading and size."""


def draw_static(canvas: Canvas) -> None:
    canvas.box(layout.FIELD, theme.TARMAC, 70)
    canvas.box(layout.FIELD.inset(layout.LANE), theme.NIGHT, 14)
    paint = theme.mix(theme.TARMAC, theme.ACCENT, 0.3)
    canvas.line(layout.taxiway(GO, FINISH), paint, 3)
    for at, heading in zip(layout.STANDS, layout.HEADINGS, strict=True):
        canvas.polygon(
            geometry.turned([(0, -9), (8, 7), (0, 3), (-8, 7)], heading, to=at), paint, theme.TARMAC
        )
    start = Box.around(layout.STANDS[GO], layout.LANE - 4, 20).moved(0, 54)
    for row, stripe in enumerate(start.rows(2)):
        for column, check in enumerate(stripe.columns(6)):
            canvas.box(check, theme.NIGHT if (row + column) % 2 else theme.PAPER)


def draw_trail(canvas: Canvas, view: AeropolyState, looks: Sequence[Look]) -> None:
    for seat, start, end, how in view.trail:
        colour = looks[seat].livery.colour
        if how in ("flew", "back"):
            spaces = range(max(min(start, end), GO), max(start, end))
            legs = (tuple(layout.taxiway(space, space + 1)) for space in spaces)
            tokens.trail(canvas, legs, layout.STANDS[max(start, GO)], colour)
        elif how == "jailed":
            canvas.disc(layout.STANDS[start], 32, theme.NIGHT, colour, 6)
            canvas.icon(layout.STANDS[start], "siren", 38, theme.WHITE)
        else:
            canvas.box(layout.SQUARES[start].inset(-4), None, 14, theme.BAD, 6)


def draw_goal(canvas: Canvas, view: AeropolyState, die: int, space: int) -> None:
    """Mark where a die would take the mover."""
    square = layout.SQUARES[space]
    canvas.box(square.inset(-5), None, 15, theme.WHITE, 6)
    if any(plane.space == space % FINISH and not plane.seized for plane in view.planes):
        pieces.die(canvas, (square.right - 22, square.bottom - 20), die, 38)
    else:
        pieces.die(canvas, layout.STANDS[space], die, 52)


def draw_planes(canvas: Canvas, view: AeropolyState, looks: Sequence[Look]) -> list[Box]:
    """Draw every plane, and return the parts of the map that the cell and the apron cover."""
    covered: list[Box] = []
    places: list[_Place] = []
    parked = tokens.crowds(
        (seat, p.space) for seat, p in enumerate(view.planes) if not (p.seized or p.jailed)
    )
    if jailed := [seat for seat, plane in enumerate(view.planes) if plane.jailed]:
        covered.append(_jail(canvas, len(jailed)))
        places += _bays(covered[-1].inset(8), jailed, 0)
    if FINISH in parked:
        # The winner has the line to itself.
        parked.pop(GO, None)
    held = HOLDING_SHORT in parked
    if held or len(parked.get(GO, ())) > 2:
        waiting = parked.pop(HOLDING_SHORT if held else GO)
        covered.append(_apron(canvas, len(waiting), held))
        places += _bays(covered[-1], waiting, 270)
    for space, seats in parked.items():
        places += _stand(space, seats)
    tokens.draw_tokens(
        canvas,
        (
            Token(looks[seat], at, heading, size, PLANS[view.planes[seat].aircraft])
            for seat, at, heading, size in places
        ),
    )
    return covered


def _stand(space: int, seats: list[Seat]) -> Iterator[_Place]:
    """Line up the planes on one space: nose to tail, or in two files if there are more than three."""
    centre, heading = layout.STANDS[space], layout.HEADINGS[space]
    size, pitch = {1: (tokens.TOKEN, 0), 2: (58, 54), 3: (50, 44)}.get(len(seats), (38, 42))
    files = [seats] if len(seats) <= 3 else [seats[::2], seats[1::2]]
    for file, middle in zip(files, geometry.spread(centre, len(files), pitch, heading + 90), strict=True):
        for seat, at in zip(file, geometry.spread(middle, len(file), pitch, heading), strict=True):
            yield seat, at, heading, size


def _bays(box: Box, seats: list[Seat], heading: int) -> Iterator[_Place]:
    """Park planes row by row in a box that is a whole number of bays wide and high."""
    bays = (bay for row in box.rows(round(box.h / _BAY)) for bay in row.columns(round(box.w / _BAY)))
    for seat, bay in zip(seats, bays, strict=False):
        yield seat, bay.centre, heading, 60


def _apron(canvas: Canvas, count: int, held: bool) -> Box:
    """Draw the apron on the cross's west arm, behind a hold-short line if `held`, and return its bays."""
    across = count if count <= 4 else math.ceil(count / 2)
    w, h, line = across * _BAY, math.ceil(count / across) * _BAY, 34 if held else 8
    box = Box(layout.MAP.x - 2, layout.MAP.cy - h / 2 - 8, line + w + 8, h + 16)
    canvas.box(box, theme.TARMAC, 12, theme.ACCENT, 3)
    if held:
        marking = Canvas.clear(box.h - 14, 21)
        pieces.hold_short_line(marking, marking.bounds)
        canvas.paste(marking.image.rotate(-90, expand=True), (box.x + 19, box.cy))
    return Box(box.x + line, box.y + 8, w, h)


def _jail(canvas: Canvas, count: int) -> Box:
    """Draw the cell below the Jail square; planes on the taxiway above it are just visiting."""
    across = min(count, 2)
    w, h = across * _BAY + 16, math.ceil(count / across) * _BAY + 16
    box = Box(layout.SQUARES[JAIL].cx - w / 2, layout.MAP.y - 2, w, h)
    canvas.box(box, theme.NIGHT, 12)
    for bar in box.inset(14, 2).columns(3 * across + 1, 17):
        canvas.box(Box.around(bar.centre, 3, bar.h), theme.FAINT)
    canvas.box(box, None, 12, theme.PAPER_SHADE, 4)
    return box
