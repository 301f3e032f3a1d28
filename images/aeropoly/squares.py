"""The forty squares, with the printed border colours."""

from PIL import Image

from games.aeropoly.box import BOARD, FINISH, Space
from games.formatting import format_money
from games.language import lazy, trc
from images.aeropoly import layout
from images.kit import theme
from images.kit.canvas import Canvas
from images.kit.geometry import Box
from images.kit.sprites import sprite, trimmed
from images.kit.theme import Colour

CLASS_COLOURS = {
    "A": "#D5382F",
    "B": "#FFE55C",
    "C": "#23924F",
    "D": "#D19A26",
    "E": "#2F7BDB",
    "M": "#5E6B3C",
}
"""Red, yellow, green, gold and blue, as printed; military borders are fringed."""
SHUT_COLOURS = {letter: theme.mix(theme.NIGHT, colour, 0.16) for letter, colour in CLASS_COLOURS.items()}

_LONGEST_RUNWAY = max(space.runway for space in BOARD)
_BILL_ICONS = {
    "FBO fee": "gas-pump",
    "Mechanic's fee": "wrench",
    "Luxury Tax": "diamond",
    "Income Tax": "bank",
}
_CORNERS = {
    "go": (lazy("GO"), "flag-checkered", theme.ACCENT),
    "jail": (lazy("JAIL"), "lock-simple", theme.PAPER),
    "free": (lazy("FREE"), "coffee", theme.PAPER),
}


def draw_all(canvas: Canvas) -> None:
    for space, box in zip(BOARD[:FINISH], layout.SQUARES, strict=False):
        if space.kind == "airport":
            _airport(canvas, box, space, shut=False)
        elif space.kind in _CORNERS:
            _sign(canvas, box, *_CORNERS[space.kind])
        elif space.kind == "fee":
            _sign(canvas, box, format_money(space.fee), _BILL_ICONS[space.name], theme.BAD)
        elif space.kind == "chance":
            canvas.box(box, theme.RAISED, 10)
            canvas.text(box.centre, "?", 64, theme.MUTED, "heavy", "centre")
        else:
            canvas.box(box, theme.RAISED, 10)
            for line, words in zip(
                box.inset(0, 6).rows(2),
                (trc("Go to Jail, first line", "Go to"), trc("Go to Jail, second line", "Jail")),
                strict=True,
            ):
                canvas.text(
                    line.centre, words, theme.BODY, theme.BAD, "heavy", "centre", box.w + 4, theme.DETAIL
                )


def draw_shut(canvas: Canvas, space: int) -> None:
    """Put out the lights of an airport where the plane to move may not land."""
    canvas.paste(_shut(space), layout.SQUARES[space].centre)


def class_chip(
    canvas: Canvas, box: Box, letter: str, size: int, off: tuple[Colour, Colour] | None = None
) -> None:
    """Draw a class letter on its colour, or in the `off` fill and ink."""
    fill, ink = off or (CLASS_COLOURS[letter], theme.ink_on(CLASS_COLOURS[letter]))
    canvas.box(box, fill, size / 4)
    canvas.text(box.centre, letter, size, ink, "heavy", "centre")


@sprite
def _shut(space: int) -> Image.Image:
    square = layout.SQUARES[space]
    canvas = Canvas.clear(square.w + 2, square.h + 2)
    canvas.box(canvas.bounds, theme.NIGHT)
    _airport(canvas, canvas.bounds.inset(1), BOARD[space], shut=True)
    return trimmed(canvas.image)


def _sign(canvas: Canvas, box: Box, label: str, icon: str, ink: Colour) -> None:
    canvas.box(box, theme.RAISED, 10)
    canvas.text((box.cx, box.y + 23), label, theme.BODY, ink, "heavy", "centre", box.w + 4, theme.DETAIL)
    canvas.icon((box.cx, box.bottom - 24), icon, 36, ink)


def _airport(canvas: Canvas, box: Box, space: Space, shut: bool) -> None:
    border = (SHUT_COLOURS if shut else CLASS_COLOURS)[space.airspace]
    ink = theme.FAINT if shut else theme.ink_on(border)
    if space.airspace == "M":
        _fringe(canvas, box, theme.FAINT if shut else theme.PAPER)
        canvas.box(box.inset(5), border, 4)
    else:
        canvas.box(box, border, 10)
    plate = Box(box.x + 5, box.y + 5, box.w - 10, 38)
    canvas.box(plate, theme.NIGHT, 6)
    canvas.text(plate.centre, space.code, theme.BODY, theme.FAINT if shut else theme.PAPER, "heavy", "centre")
    y = (plate.bottom + box.bottom) / 2 - 1
    canvas.text((box.x + 23, y), space.airspace, theme.BODY, ink, "heavy", "centre")
    # The runway, roughly to scale.
    runway = Box(box.x + 42, y - 6, 8 + 40 * space.runway / _LONGEST_RUNWAY, 12)
    canvas.box(runway, ink, 2)
    for x in range(5, int(runway.w) - 7, 9):
        canvas.box(Box(runway.x + x, y - 1, 5, 2), border)


def _fringe(canvas: Canvas, box: Box, colour: Colour) -> None:
    for tassel in box.inset(6, 0).columns(10, 5):
        canvas.box(tassel, colour)
    for tassel in box.inset(0, 6).rows(9, 5):
        canvas.box(tassel, colour)
