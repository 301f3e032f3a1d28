"""The public picture: how far everyone has got, and at the end what they built."""

from collections.abc import Sequence

from games.hubs.scoring import band, final_score
from games.hubs.state import OPENING_HAND, Deal, HubsState, Progress, progress
from games.language import tr, trn
from images.hubs import cards
from images.kit import chrome, geometry, pieces, theme, tokens
from images.kit.canvas import Canvas
from images.kit.geometry import Box
from images.kit.looks import Look, finishing_order

_GAP = 10
_LEAST_ROW, _MOST_ROW, _LEAST_SPREAD = 126, 240, 260
_NAME_WIDTH = 600
_MOST_BACKS = 18


def draw(canvas: Canvas, view: HubsState, looks: Sequence[Look]) -> None:
    room, seats = chrome.CONTENT, len(view.deals)
    canvas.box(room.inset(-2), theme.NIGHT)
    spread = room.h - seats * (min(max((room.h - 420) / seats - _GAP, _LEAST_ROW), _MOST_ROW) + _GAP)
    if spread >= _LEAST_SPREAD:
        _opening_cards(canvas, room._replace(h=spread), view.deals[0])
        room = Box(room.x, room.y + spread + _GAP, room.w, room.h - spread - _GAP)
    for row, seat in zip(room.rows(seats, _GAP), finishing_order(looks), strict=True):
        deal, look = view.deals[seat], looks[seat]
        pieces.panel(canvas, row, look.livery if look.rank == 1 else None)
        _player(canvas, row, look, deal)
        rest = Box(row.x + _NAME_WIDTH, row.y, row.w - _NAME_WIDTH, row.h).inset(14, 10)
        if isinstance(deal, Deal):
            _piles(canvas, rest, deal)
        else:
            _cards_played(canvas, rest, deal)


def format_status(deal: Deal | Progress) -> str:
    if deal.status == "gave_up":
        return tr("No score")
    if deal.status == "finished":
        return band(final_score(deal)).name if isinstance(deal, Deal) else tr("Finished")
    played = progress(deal).cards_played
    return trn("{count} card played", "{count} cards played", played) if played else tr("Not started")


def _opening_cards(canvas: Canvas, room: Box, deal: Deal | Progress) -> None:
    """Draw the five cards that everyone began with, face down while they are a secret."""
    canvas.box(room, theme.SEA, theme.RADIUS)
    if isinstance(deal, Deal):
        # The opening five are all played before any other card is drawn.
        opening = sorted([*deal.played, *deal.hand][:OPENING_HAND])
        width = max(min(278, (room.h - 44) / 1.35), cards.WIDTH)
        for code, at in zip(opening, geometry.spread(room.centre, OPENING_HAND, 304), strict=True):
            cards.face(canvas, Box.around(at, width, min(width * 1.35, room.h - 24)), code)
        return
    width = int(min(240, (room.h - 70) / 1.5))
    for place in range(-2, 3):
        at = (room.cx + place * width * 0.95, room.cy + (place**2 - 2) * width / 22)
        cards.back(canvas, at, width, tilt=place * 6)


def _player(canvas: Canvas, row: Box, look: Look, deal: Deal | Progress) -> None:
    x, right = row.x + 20, row.x + _NAME_WIDTH - 6
    if look.rank:
        chrome.place(canvas, (x + 20, row.cy), look.rank, theme.KEY)
        x += 56
    tokens.marker(canvas, (x + 30, row.cy), look.livery, 56, faded=deal.status == "gave_up")
    if isinstance(deal, Deal) and deal.status == "finished":
        score = str(final_score(deal)).replace("-", "−")
        right -= canvas.text((right, row.cy), score, 72, theme.ACCENT, "heavy", "right") + 16
    canvas.text((x + 76, row.cy - 22), look.name, theme.KEY, room=right - x - 76, least=theme.BODY)
    ink = theme.GOOD if isinstance(deal, Progress) and deal.status == "finished" else theme.MUTED
    canvas.text((x + 76, row.cy + 28), format_status(deal), theme.BODY, ink, "medium")


def _piles(canvas: Canvas, room: Box, deal: Deal) -> None:
    lines = Box.around(room.centre, room.w, min(room.h, 150)).rows(2, 6)
    for line, hub in zip(lines, deal.hubs, strict=False):
        for box, code in zip(line.columns(6, 6), hub.pile, strict=False):
            cards.chip(canvas, box, code, hub=code == hub.card)


def _cards_played(canvas: Canvas, room: Box, deal: Progress) -> None:
    for place in range(min(deal.cards_played, _MOST_BACKS)):
        cards.back(canvas, (room.x + 40 + place * 44, room.cy), 68)
    icon, ink = {
        "playing": ("hourglass", theme.FAINT),
        "finished": ("flag-checkered", theme.GOOD),
        "gave_up": ("x-circle", theme.FAINT),
    }[deal.status]
    canvas.icon((room.right - 40, room.cy), icon, 64, ink)
