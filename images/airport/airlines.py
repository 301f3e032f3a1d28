"""Each airline's panel: cash, what it owes, and how near it is to the target."""

from collections.abc import Sequence

from games.airport.state import Airline, AirportState
from games.language import tr, trn
from images.airport.layout import AIRLINES
from images.kit import chrome, pieces, theme
from images.kit.canvas import Canvas
from images.kit.geometry import Box
from images.kit.looks import Look, finishing_order


def draw(canvas: Canvas, view: AirportState, looks: Sequence[Look]) -> None:
    """Draw the panels by seat, or in the order of finishing once the game is won."""
    for seat, box in zip(finishing_order(looks), AIRLINES.columns(len(looks), 12), strict=True):
        airline, look = view.airlines[seat], looks[seat]
        room = chrome.standing(canvas, box, look, out=airline.out is not None)
        if airline.out is not None:
            canvas.text((room.x, room.cy), tr("Out of business"), theme.BODY, theme.FAINT)
            continue
        worth = view.worth(seat)
        _accounts(canvas, room, airline, worth, view.debt(seat))
        pieces.progress(
            canvas, Box(room.x, room.bottom - 6, room.w, 10), worth / view.target, look.livery.colour
        )


def short(amount: int) -> str:
    """Format an amount to the thousand; only a sale between airlines can leave less."""
    return pieces.thousands(amount if abs(amount) < 10_000 else int(amount / 1000) * 1000)


def _accounts(canvas: Canvas, room: Box, airline: Airline, worth: int, debt: int) -> None:
    """Write the cash above the worth, with the two most pressing remarks beside them."""
    upper, lower = room.y + 23, room.y + 62
    cash_width = canvas.text((room.x, upper), short(airline.cash), theme.KEY, weight="heavy")
    worth_width = canvas.text(
        (room.x, lower), tr("worth {worth}", worth=short(worth)), theme.BODY, theme.MUTED
    )
    remarks = [
        (tr("owes {debt}", debt=short(debt)), theme.BAD, airline.loans),
        (trn("{count} to place", "{count} to place", airline.to_place), theme.ACCENT, airline.to_place),
        (tr("on strike"), theme.BAD, airline.on_strike),
        (trn("{count} leased", "{count} leased", airline.leases), theme.MUTED, airline.leases),
    ]
    shown = [(words, ink) for words, ink, applies in remarks if applies]
    if not shown or room.w > 450:
        canvas.text((room.x + cash_width + 12, upper + 4), tr("cash"), theme.BODY, theme.MUTED, "medium")
    for (words, ink), y, taken in zip(shown, (upper + 4, lower), (cash_width, worth_width), strict=False):
        canvas.text(
            (room.right, y),
            words,
            theme.BODY,
            ink,
            align="right",
            room=room.w - taken - 12,
            least=theme.DETAIL,
        )
