"""Each airline's panel: cash, what it owes, and how near it is to the target."""

from collections.abc import Sequence

from games.airport.state import Airline, AirportState
from games.model import Seat
from images.airport.layout import AIRLINES
from images.kit import chrome, pieces, text, theme
from images.kit.canvas import Canvas
from images.kit.geometry import Box


def draw(
    canvas: Canvas, view: AirportState, names: Sequence[str], to_move: Sequence[Seat], ranks: Sequence[int]
) -> None:
    """Draw the panels by seat, or in the order of finishing once there are `ranks`."""
    won = chrome.winners(ranks)
    order = chrome.finishing_order(ranks) or range(len(names))
    for seat, box in zip(order, AIRLINES.columns(len(names), 12), strict=True):
        out, rank = view.airlines[seat].out is not None, ranks[seat] if won else None
        striking = view.airlines[seat].on_strike and not out and not ranks
        name = text.fit(names[seat], box.w - 148, 36)[0] if striking else names[seat]
        room = chrome.standing(canvas, box, seat, name, active=seat in (won or to_move), out=out, rank=rank)
        if striking:
            placard = Box(room.right - 50, box.y + 12, 54, 44)
            canvas.box(placard, theme.INK_BAD, 10)
            canvas.icon(placard.centre, "megaphone", 36)
        _accounts(canvas, room, view, seat)


def short(amount: int) -> str:
    """Format an amount to the thousand; only a sale between airlines can leave less."""
    return pieces.thousands(amount if abs(amount) < 10_000 else int(amount / 1000) * 1000)


def _accounts(canvas: Canvas, room: Box, view: AirportState, seat: Seat) -> None:
    airline, worth, line = view.airlines[seat], view.worth(seat), room.y + 19
    if airline.out is not None:
        canvas.text((room.x, room.y + 30), "Out of business", theme.BODY, theme.FAINT)
        return
    taken = 14 + canvas.text((room.x, line), short(airline.cash), theme.KEY, weight="heavy")
    _remarks(canvas, Box(room.x + taken, line - 28, room.w - taken, 56), airline)
    bar = Box(room.x - 6, room.bottom - 36, room.w + 12, 38)
    pieces.progress(
        canvas, bar, worth / view.target, theme.livery(seat).colour, label=f"worth {short(worth)}"
    )


def _remarks(canvas: Canvas, box: Box, airline: Airline) -> None:
    remarks = [
        (f"{airline.to_place} to place", theme.ACCENT, airline.to_place),
        (f"owes {short(airline.debt)}", theme.BAD, airline.loans),
        (f"{airline.leases} leased", theme.MUTED, airline.leases),
    ]
    shown = [(words, colour) for words, colour, count in remarks if count]
    if not shown or box.w > 300:
        canvas.text((box.x, box.cy + 4), "cash", theme.BODY, theme.MUTED, "medium")
    for (words, colour), row in zip(shown, box.rows(len(shown) or 1), strict=False):
        size = theme.BODY if len(shown) == 1 else 28
        canvas.text((row.right, row.cy), words, size, colour, align="right", room=row.w, least=theme.DETAIL)
