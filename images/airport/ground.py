"""Jets that are not flying: in the factory, the hangar and the maintenance bases."""

from games.airport.board import BASES
from games.airport.state import Airline, AirportState
from images.airport.layout import GROUND
from images.kit import geometry, theme, tokens
from images.kit.canvas import Canvas

BAYS = ("Order", "Assembly", "Hangar", *(base.name for base in BASES.values()))
_ICONS = ("clipboard-text", "factory", "warehouse", "wrench", "wrench")
_BOXES = GROUND.inset(6).columns(len(BAYS), 6)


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
        canvas.text((box.cx, box.y + 16), name, 26, theme.PAPER, align="centre")


def draw_position(canvas: Canvas, view: AirportState) -> None:
    stocks = {seat: stock(view.airlines[seat]) for seat in view.in_business()}
    for bay, box in enumerate(_BOXES):
        counts = {seat: jets[bay] for seat, jets in stocks.items() if jets[bay]}
        centre = box.cx, box.bottom - 25
        if not counts:
            canvas.icon(centre, _ICONS[bay], 38, theme.BORDER)
        size, pitch = {3: (40, 43), 4: (34, 33)}.get(len(counts), (42, 50))
        for (seat, count), at in zip(
            counts.items(), geometry.spread(centre, len(counts), pitch), strict=True
        ):
            tokens.marker(canvas, at, seat, size, str(count))
