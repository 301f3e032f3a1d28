"""Jets that are not flying: in the factory, the hangar and the maintenance bases."""

from collections.abc import Sequence

from games.airport.board import BASES
from games.airport.state import Airline, AirportState
from games.language import lazy
from images.airport.layout import GROUND
from images.kit import geometry, theme, tokens
from images.kit.canvas import Canvas
from images.kit.geometry import Box, Point
from images.kit.looks import Look

BAYS = (lazy("Order"), lazy("Assembly"), lazy("Hangar"), *(base.name for base in BASES.values()))
_ICONS = ("clipboard-text", "factory", "warehouse", "wrench", "wrench")
_WIDTHS = (136, 168, 136, 136, 136)
_BOXES = [
    Box(GROUND.x + 4 + sum(_WIDTHS[:bay]) + 5 * bay, GROUND.y + 4, width, GROUND.h - 8)
    for bay, width in enumerate(_WIDTHS)
]


def stock(airline: Airline) -> tuple[int, ...]:
    """An airline's jets in each of `BAYS`."""
    return (
        airline.on_order,
        airline.in_assembly,
        airline.hangar,
        *(airline.maintenance[base] for base in BASES),
    )


def draw_static(canvas: Canvas) -> None:
    canvas.box(GROUND, theme.NIGHT, 14)
    for name, box in zip(BAYS, _BOXES, strict=True):
        canvas.box(box, theme.PANEL, 10)
        canvas.text(
            (box.cx, box.y + 18),
            name,
            theme.BODY,
            theme.MUTED,
            align="centre",
            room=box.w,
            least=theme.DETAIL,
        )


def draw_position(canvas: Canvas, view: AirportState, looks: Sequence[Look]) -> None:
    stocks = {seat: stock(view.airlines[seat]) for seat in view.in_business()}
    for bay, box in enumerate(_BOXES):
        counts = {seat: jets[bay] for seat, jets in stocks.items() if jets[bay]}
        centre = box.cx, box.bottom - 26
        if not counts:
            canvas.icon(centre, _ICONS[bay], 38, theme.BORDER)
        size, pitch = {3: (40, 44), 4: (33, 33)}.get(len(counts), (44, 54))
        for (seat, count), at in zip(
            counts.items(), geometry.spread(centre, len(counts), pitch), strict=True
        ):
            _count(canvas, at, looks[seat].livery, size, count)


def _count(canvas: Canvas, at: Point, livery: theme.Livery, size: int, count: int) -> None:
    """Draw a count on a seat's shape, or on a plain tile if two digits would spill out of it."""
    if count < 10:
        tokens.marker(canvas, at, livery, size, "")
    else:
        canvas.box(Box.around(at, size, size), livery.colour, 6)
    type_size = theme.BODY if size >= 40 and count < 10 else theme.DETAIL
    canvas.text(at, str(count), type_size, livery.ink, "bold", "centre")
