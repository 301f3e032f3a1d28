"""An aircraft's White Card: its portrait, its specifications and where it may land."""

from functools import cache

from games.aeropoly.box import AIRCRAFT, CLOUD_TOPS, Aircraft
from games.aeropoly.wording import feet, too_short, weight
from games.formatting import format_number, listed
from games.language import current, tr
from images.aeropoly import fleet
from images.aeropoly.squares import CLASS_COLOURS, class_chip
from images.kit import theme, tokens
from images.kit.backdrop import Backdrop
from images.kit.canvas import Canvas
from images.kit.geometry import Box

_SKY = "#DCECFA"
_OFF = ("#EDF0F5", "#C3CBD8")


def white_card(aircraft_id: str) -> bytes:
    """A 1600x1200 PNG."""
    return _white_card(aircraft_id, current())


@cache
def _white_card(aircraft_id: str, _language: str) -> bytes:
    aircraft, canvas = AIRCRAFT[aircraft_id], Canvas.board()
    card = canvas.bounds.inset(theme.MARGIN)
    canvas.box(card, theme.WHITE, 48)
    inside = card.inset(48, 40)
    canvas.text((inside.x, inside.y + 42), aircraft.name, 88, theme.INK, "heavy")
    kind = f"{aircraft.year} · {aircraft.role} · {weight(aircraft)}"
    canvas.text((inside.x, inside.y + 118), kind, theme.KEY, theme.INK_MUTED)
    tokens.silhouette(
        canvas, (inside.right - 70, inside.y + 68), theme.INK, 45, 136, fleet.PLANS[aircraft_id]
    )
    sky = Box(inside.x, inside.y + 166, inside.w, 560)
    canvas.box(sky, _SKY, 28)
    canvas.paste(fleet.portrait(aircraft_id, 1380 if aircraft.heavy else 1240), sky.centre)
    _figures(canvas, Box(inside.x, sky.bottom + 24, inside.w, 130), aircraft)
    _limits(canvas, Box(inside.x, sky.bottom + 178, inside.w, 176), aircraft)
    return Backdrop(canvas, CLASS_COLOURS.values()).canvas().png()


def _figures(canvas: Canvas, box: Box, aircraft: Aircraft) -> None:
    figures = {
        tr("Horsepower"): format_number(aircraft.horsepower),
        tr("Ceiling"): feet(aircraft.ceiling),
        tr("Take-off"): feet(aircraft.takeoff),
        tr("Landing"): feet(aircraft.landing),
    }
    for cell, (label, figure) in zip(box.columns(len(figures)), figures.items(), strict=True):
        canvas.text((cell.cx, cell.y + 26), label, 40, theme.INK_MUTED, align="centre")
        canvas.text((cell.cx, cell.y + 90), figure, 68, theme.INK, "heavy", "centre")
    canvas.box(Box(box.x, box.bottom + 8, box.w, 3), _OFF[1])


def _limits(canvas: Canvas, box: Box, aircraft: Aircraft) -> None:
    left, right = box.columns(2, 60)
    for chip, letter in zip(left._replace(h=104).columns(len(CLASS_COLOURS), 12), CLASS_COLOURS, strict=True):
        class_chip(canvas, chip, letter, 68, None if letter in aircraft.classes else _OFF)
    short = listed(field.code for field in too_short(aircraft))
    note = tr("Too short: {short}", short=short) if short else tr("None of these is too short")
    canvas.text((left.x, left.bottom - 28), note, 40, theme.INK_MUTED, room=left.w + 50, least=theme.BODY)
    rated, high = aircraft.instruments, aircraft.ceiling > CLOUD_TOPS
    abilities = (
        (rated, tr("Instrument rated") if rated else tr("Not instrument rated")),
        (high, tr("Flies over cloud tops") if high else tr("Stopped by cloud tops")),
    )
    for row, (able, words) in zip(right.rows(2), abilities, strict=True):
        colour = theme.INK_GOOD if able else theme.INK_BAD
        canvas.icon((row.x + 32, row.cy), "check-circle" if able else "x-circle", 64, colour)
        canvas.text((row.x + 84, row.cy), words, 52, theme.INK, room=row.w - 84, least=theme.BODY)
