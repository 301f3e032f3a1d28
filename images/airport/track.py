"""The 32 squares, and the taxiway around them on which the tokens move, so that none hides a label."""

from collections.abc import Iterator, Sequence

from PIL import Image

from games.airport.board import BASES, ROUTES, TRACK, Square
from games.airport.state import AirportState
from games.language import current, lazy, tr, trc
from games.model import Seat
from images.airport.layout import COLUMNS, END_ROW_HEIGHT, FIELD, RING, ROUTE_COLOURS, ROWS, TAXIWAY_WIDTH
from images.kit import geometry, pieces, theme, tokens
from images.kit.canvas import Canvas
from images.kit.geometry import Box, Point
from images.kit.looks import Look
from images.kit.sprites import sprite, trimmed
from images.kit.tokens import Token

_GAP = 6
_BEND = 44
_CENTRE_LINE = FIELD.inset(TAXIWAY_WIDTH / 2 - 1)
_DIM = 0.2
"""How much of its colour a square has until a token lands on it."""
_COST_ICONS = {"Fuel": "gas-pump", "Landing Fees": "airplane-landing", "Taxes": "bank"}
_FACES = {
    "card": ("ticket", lazy("Card")),
    "buyout": ("handshake", lazy("Buyout")),
    "options": ("factory", lazy("Option")),
    "strike": ("megaphone", lazy("Strike")),
}


def _squares() -> list[Box]:
    """Each square's box, clockwise from the top left corner."""
    top = RING._replace(h=END_ROW_HEIGHT)
    bottom = top._replace(y=RING.bottom - END_ROW_HEIGHT)
    sides = [row.columns(COLUMNS) for row in RING.inset(0, END_ROW_HEIGHT).rows(ROWS - 2)]
    cells = [*top.columns(COLUMNS), *(row[-1] for row in sides)]
    cells += [*bottom.columns(COLUMNS)[::-1], *(row[0] for row in reversed(sides))]
    return [cell.inset(_GAP / 2) for cell in cells]


def _approaches() -> list[list[Point]]:
    """For each square, the centre line beside it: one point, or a bend at a corner."""
    line, pivots = _CENTRE_LINE, _CENTRE_LINE.inset(_BEND)
    left, top, right, bottom = pivots.x, pivots.y, pivots.right, pivots.bottom
    corners = [(left, top), (right, top), (right, bottom), (left, bottom)]
    turns_at = [0, COLUMNS - 1, COLUMNS + ROWS - 2, 2 * COLUMNS + ROWS - 3]
    approaches, side = [], 0
    for index, box in enumerate(SQUARES):
        if index in turns_at:
            side = turns_at.index(index)
            approaches.append(
                [geometry.step(corners[side], 90 * side - 90 + a, _BEND) for a in range(0, 91, 9)]
            )
        else:
            beside = [(box.cx, line.y), (line.right, box.cy), (box.cx, line.bottom), (line.x, box.cy)]
            approaches.append([beside[side]])
    return approaches


SQUARES = _squares()
_APPROACHES = _approaches()
_STOPS = [points[len(points) // 2] for points in _APPROACHES]


def _taxi_route(squares: Sequence[int]) -> list[Point]:
    """The path along the centre line, from the first square's stop to the last one's."""
    points = [point for square in squares for point in _APPROACHES[square % len(TRACK)]]
    first, last = (len(_APPROACHES[square % len(TRACK)]) // 2 for square in (squares[0], squares[-1]))
    return points[first : len(points) - last]


def draw_static(canvas: Canvas) -> None:
    canvas.box(FIELD, theme.TARMAC, _BEND + TAXIWAY_WIDTH / 2)
    canvas.box(RING.inset(-2), theme.NIGHT, 18)
    marking = theme.mix(theme.TARMAC, theme.ACCENT, 0.3)
    canvas.line(_taxi_route(range(len(TRACK) + 1)), marking, 3)
    new_year = Box(FIELD.x + 4, SQUARES[0].bottom + 2, TAXIWAY_WIDTH - 10, 28)
    canvas.box(new_year.inset(0, -6), theme.TARMAC)
    pieces.hold_short_line(canvas, new_year)
    for stop in _STOPS:
        canvas.disc(stop, 7, theme.TARMAC, marking)
    for square, box in zip(TRACK, SQUARES, strict=True):
        _square(canvas, square, box, lit=False)


@sprite
def _lit_square(index: int, _language: str) -> Image.Image:
    canvas = Canvas.clear(SQUARES[index].w, SQUARES[index].h)
    _square(canvas, TRACK[index], canvas.bounds, lit=True)
    return trimmed(canvas.image)


def _square(canvas: Canvas, square: Square, box: Box, lit: bool) -> None:
    colours = {"year": theme.ACCENT, "cost": theme.BAD, "strike": theme.BAD}
    colour = ROUTE_COLOURS[square.name] if square.kind == "route" else colours.get(square.kind, theme.MUTED)
    if lit:
        fill, ink = theme.PAPER if colour == theme.MUTED else colour, theme.INK
    elif square.kind in ("route", "year", "strike"):
        fill, ink = theme.mix(theme.PANEL, colour, _DIM), colour
    else:
        fill, ink = theme.PANEL, colour
    canvas.box(box, fill, 12)
    if square.kind == "route":
        _two_words(canvas, box, ROUTES[square.name].ends, ink, 36)
    elif square.kind == "year":
        _two_words(
            canvas,
            box,
            (trc("End of Year, first line", "End of"), trc("End of Year, second line", "Year")),
            ink,
            theme.BODY,
        )
    elif square.kind == "cost":
        price = pieces.thousands(square.flat or square.per_jet)
        if square.per_jet:
            price = tr("{price}/jet", price=price)
        _face(canvas, box, _COST_ICONS[square.name], price, ink)
    elif square.kind == "maintenance":
        base = BASES[square.base]
        _face(canvas, box, "wrench", base.name, ink)
        for code, x in zip(base.routes, (box.x + 22, box.right - 22), strict=True):
            canvas.disc((x, box.cy - 17), 12, ROUTE_COLOURS[code], theme.PANEL, 2)
    else:
        _face(canvas, box, *_FACES[square.kind], ink)


def _two_words(canvas: Canvas, box: Box, words: tuple[str, str], ink: theme.Colour, size: int) -> None:
    for word, at in zip(words, geometry.spread(box.centre, 2, size + 1, 180), strict=True):
        canvas.text(at, word, size, ink, "heavy", "centre", box.w, theme.DETAIL)


def _face(canvas: Canvas, box: Box, icon: str, label: str, ink: theme.Colour) -> None:
    canvas.icon((box.cx, box.cy - 17), icon, 42, ink)
    canvas.text((box.cx, box.cy + 21), label, theme.BODY, ink, "bold", "centre", box.w, theme.DETAIL)


def draw_position(canvas: Canvas, view: AirportState, looks: Sequence[Look]) -> None:
    if view.roller is not None and len(view.path) > 1:
        colour, landed = looks[view.roller].livery.colour, SQUARES[view.path[-1]]
        legs = (tuple(_taxi_route([square, square + 1])) for square in view.path[:-1])
        tokens.trail(canvas, legs, _STOPS[view.path[0]], colour)
        canvas.paste(_lit_square(view.path[-1], current()), landed.centre)
        canvas.box(landed.inset(-6), None, 18, colour, 7)
    for square in filter(view.is_blank, range(len(TRACK))):
        canvas.box(SQUARES[square], theme.PANEL, 12)
    queues = tokens.crowds((seat, view.airlines[seat].square) for seat in view.in_business())
    tokens.draw_tokens(
        canvas, (token for square, seats in queues.items() for token in _queue(square, seats, looks))
    )


def _queue(square: int, seats: list[Seat], looks: Sequence[Look]) -> Iterator[Token]:
    """Line up the tokens on one square nose to tail, shrunk to stay beside it."""
    size, pitch = {1: (tokens.TOKEN, 0), 2: (66, 70), 3: (58, 54), 4: (54, 48)}[len(seats)]
    if len(_APPROACHES[square]) > 1:
        size, pitch = max(size, 66), 72
    lane = _taxi_route([square - 1, square, square + 1])
    middle = geometry.length(_taxi_route([square - 1, square]))
    for place, seat in enumerate(seats):
        at, heading = geometry.along(lane, middle - (place - (len(seats) - 1) / 2) * pitch)
        yield Token(looks[seat], at, heading, size)
