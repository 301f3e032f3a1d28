"""The column of players: who flies what, their cash and cards, and how far they have come."""

from collections.abc import Sequence

from games.aeropoly.box import AIR_FORCE_ONE, AIRCRAFT, FINISH, JAIL_CARD, Aircraft
from games.aeropoly.state import HOLDING_SHORT, AeropolyState, Plane
from games.aeropoly.wording import feet, progress, weight
from games.formatting import format_money
from games.language import tr, trn
from images.aeropoly import fleet, layout
from images.kit import chrome, pieces, theme
from images.kit.canvas import Canvas
from images.kit.geometry import Box
from images.kit.looks import Look

_DRAWN, _NAMED = 40, 170
"""The spare height in which a panel shows its aircraft, and in which it captions it too."""


def draw(canvas: Canvas, view: AeropolyState, looks: Sequence[Look]) -> None:
    for plane, look, box in zip(view.planes, looks, layout.PILOTS.rows(len(looks), 8), strict=True):
        colour, ink = look.livery.colour, theme.FAINT if plane.seized else theme.WHITE
        inside = chrome.standing(canvas, box, look, out=bool(plane.seized))
        bar = Box(inside.x, box.bottom - (42 if box.h < 150 else 56), inside.w, 34)
        free = _distance(canvas, bar, plane, view.over)
        purse = bar.y - (15 if box.h < 150 else 24)
        size = theme.BODY if box.h < 150 else theme.KEY
        canvas.text((inside.x, purse), format_money(plane.cash), size, ink, "heavy")
        _holdings(canvas, inside.right, purse, plane)
        aircraft, room = (
            AIRCRAFT[plane.aircraft],
            Box(inside.x, inside.y + 4, inside.w, purse - inside.y - 26),
        )
        if room.h >= _NAMED:
            room = _caption(canvas, room, aircraft)
            track = Box(free.x, free.cy - 9, free.w, 18)
        else:
            # With no caption, the aircraft's name takes the bar's place.
            tag = "AF1" if aircraft.id == AIR_FORCE_ONE else aircraft.short
            canvas.text((free.x, free.cy), tag, theme.BODY, theme.MUTED, room=free.w + 6, least=theme.DETAIL)
            track = Box(inside.x, bar.bottom + 5, inside.w, 8)
        if track.bottom < box.bottom:
            pieces.progress(canvas, track, 0 if plane.seized else plane.space / FINISH, colour)
        if room.h >= _DRAWN:
            width = int(min(room.w, max(room.h * 2.3, 116)))
            fleet.profile(canvas, room.centre, aircraft.id, width, theme.FAINT if plane.seized else colour)


def _caption(canvas: Canvas, room: Box, aircraft: Aircraft) -> Box:
    """Write the aircraft's name and, given the height, its limits; return the room for its portrait."""
    lines = [aircraft.short]
    if room.h > 2 * _NAMED:
        lines += [
            weight(aircraft),
            " ".join(aircraft.classes),
            feet(aircraft.runway),
        ]
    block = Box.around(room.centre, room.w, 124 + 42 * len(lines))
    for row, line in enumerate(lines):
        ink = theme.MUTED if row else theme.WHITE
        canvas.text((block.cx, block.y + 142 + 42 * row), line, theme.BODY, ink, align="centre")
    return block._replace(h=120)


def _distance(canvas: Canvas, bar: Box, plane: Plane, over: bool) -> Box:
    """Write how far the plane has to go, or what holds it up, and return the rest of the bar."""
    words, ink = progress(plane), theme.WHITE
    if plane.seized or plane.jailed:
        words, ink = tr("in jail") if plane.jailed else words, theme.BAD
    elif plane.space in (HOLDING_SHORT, FINISH):
        ink = theme.ACCENT
    elif plane.misses and not over:
        words, ink = trn("misses {count}", "misses {count}", plane.misses), theme.BAD
    wide = max(canvas.text((bar.right, bar.cy), words, theme.BODY, ink, align="right"), 138)
    return bar._replace(w=bar.w - wide - 10)


def _holdings(canvas: Canvas, right: float, y: float, plane: Plane) -> None:
    """Draw kept cards, and the FAA's warning after an unpaid bill."""
    for icon, count, colour in (
        ("star", len(plane.wilds), theme.ACCENT),
        ("key", plane.cards.count(JAIL_CARD), theme.GOOD),
        ("warning", plane.defaulted and not plane.seized, theme.BAD),
    ):
        if count > 1:
            right -= canvas.text((right, y), str(count), theme.BODY, colour, "heavy", "right")
        if count:
            canvas.icon((right - 16, y), icon, 32, colour)
            right -= 38
