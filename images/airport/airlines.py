"""Each airline's panel: cash, what it owes, and how near it is to the target."""

from collections.abc import Sequence

from games.airport.board import LOAN
from games.airport.state import Airline, AirportState
from games.model import Seat
from images.airport.layout import AIRLINES
from images.kit import chrome, pieces, text, theme
from images.kit.canvas import Canvas
from images.kit.geometry import Box


def draw_position(canvas: Canvas, view: AirportState, names: Sequence[str], active: Sequence[Seat]) -> None:
    for seat, box in enumerate(AIRLINES.columns(len(view.airlines), 12)):
        airline, name = view.airlines[seat], names[seat]
        if airline.out is not None:
            room = chrome.standing(canvas, box, seat, name, out=True)
            canvas.text((room.x, room.y + 30), "Out of business", theme.BODY, theme.FAINT)
            continue
        if airline.on_strike:
            name, _ = text.fit(name, box.w - 210, 36, least=theme.BODY)
        room = chrome.standing(canvas, box, seat, name, active=seat in active)
        if airline.on_strike:
            pieces.tag(canvas, (room.right, box.y + 34), "Strike", theme.INK_BAD, 28, "right")
        line = room.y + 15
        taken = 22 + canvas.text((room.x + 8, line), short(airline.cash), theme.KEY, weight="heavy")
        _remarks(canvas, Box(room.x + taken, line - 25, room.w - taken, 50), airline)
        _worth(canvas, Box(room.x - 4, room.bottom - 32, room.w + 8, 32), view, seat)


def short(amount: int) -> str:
    """To the thousand: only a sale between airlines can leave less."""
    return pieces.thousands(amount if abs(amount) < 10_000 else int(amount / 1000) * 1000)


def _worth(canvas: Canvas, bar: Box, view: AirportState, seat: Seat) -> None:
    """The way to the target, with the figure on whichever part of the bar is longer."""
    worth, livery = view.worth(seat), theme.livery(seat)
    pieces.progress(canvas, bar, worth / view.target, livery.colour)
    label = f"worth {short(worth)}"
    if 2 * worth < view.target:
        canvas.text((bar.right - 12, bar.cy), label, 26, align="right")
    else:
        canvas.text((bar.x + 12, bar.cy), label, 26, livery.ink)


def _remarks(canvas: Canvas, box: Box, airline: Airline) -> None:
    remarks = [
        (f"{airline.to_place} to place", theme.ACCENT, airline.to_place),
        (f"owes {short(airline.loans * LOAN)}", theme.BAD, airline.loans),
        (f"{airline.leases} leased", theme.MUTED, airline.leases),
    ]
    shown = [(words, colour) for words, colour, count in remarks if count]
    for (words, colour), row in zip(shown, box.rows(len(shown) or 1), strict=False):
        size = theme.BODY if len(shown) == 1 else theme.DETAIL
        canvas.text((row.right, row.cy), words, size, colour, align="right", room=row.w, least=theme.DETAIL)
