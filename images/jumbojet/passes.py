"""Each airline as a boarding pass: its name, schedule and progress, with its money on the stub."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from games.jumbojet.board import BASE_FEES, CITIES, FIRST_STEP, HOME, MOST_RIGHTS, SCHEDULES, Schedule
from games.jumbojet.state import Airline, JumboState
from games.language import tr, trc
from games.model import Seat
from images.jumbojet import layout
from images.kit import pieces, text, theme, tokens
from images.kit.canvas import Canvas
from images.kit.geometry import Box
from images.kit.looks import Look
from images.kit.theme import Colour, Livery

_GAP = 8
_SPINE = 70
_STUB = 150
_HEAD = 120
"""The height of a pass. With three airlines or fewer there is room below it for their rights."""


class _Inks(NamedTuple):
    paper: Colour
    text: Colour
    muted: Colour
    good: Colour
    bad: Colour
    track: Colour


_LIT = _Inks(theme.PAPER, theme.INK, theme.INK_MUTED, theme.INK_GOOD, theme.INK_BAD, theme.PAPER_SHADE)
"""For the pass of the seat to act. The rest are dark."""
_DARK = _Inks(theme.RAISED, theme.WHITE, theme.MUTED, theme.GOOD, theme.BAD, theme.NIGHT)


def draw(canvas: Canvas, view: JumboState, looks: Sequence[Look]) -> None:
    count = len(view.airlines)
    rows = layout.PASSES.rows(1 if count <= 3 else 2, _GAP)
    boxes = [box for row in rows for box in row.columns(math.ceil(count / len(rows)), _GAP + 4)]
    for seat, box in zip(range(count), boxes, strict=False):
        _boarding_pass(canvas, box, view, seat, looks[seat])


def _boarding_pass(canvas: Canvas, whole: Box, view: JumboState, seat: Seat, look: Look) -> None:
    airline, box = view.airlines[seat], whole._replace(h=min(whole.h, _HEAD))
    body = Box(box.x + _SPINE + 14, box.y, box.w - _SPINE - _STUB - 28, box.h)
    if not airline.flying:
        canvas.box(whole, theme.PANEL, theme.RADIUS)
        tokens.marker(canvas, (box.x + _SPINE / 2, box.y + 34), look.livery, faded=True)
        canvas.text(
            (body.x, box.y + 34), look.name, 36, theme.FAINT, room=box.w - _SPINE - 30, least=theme.BODY
        )
        canvas.text((body.x, box.y + 84), tr("BANKRUPT"), theme.BODY, theme.BAD, "heavy")
        return
    if whole.h > _HEAD:
        canvas.box(whole, theme.PANEL, theme.RADIUS)
        _rights(canvas, Box(whole.x, box.bottom, whole.w, whole.h - box.h).inset(12, 12), airline)
    inks = _LIT if look.active else _DARK
    if look.active:
        canvas.box(box.inset(-5), look.livery.colour, theme.RADIUS + 5)
    canvas.box(box, inks.paper, theme.RADIUS)
    _spine(canvas, box, view, seat, look)
    _stub(canvas, Box(box.right - _STUB, box.y, _STUB, box.h), view, seat, inks)
    right = body.right
    if look.leads:
        tokens.crown(canvas, (right - 22, box.y + 28), 52)
        right -= 56
    if airline.in_clouds:
        canvas.icon((right - 20, box.y + 28), "cloud", 42, inks.muted)
        right -= 46
    canvas.text(
        (body.x, box.y + 28), look.name, 36, inks.text, "heavy", room=right - body.x, least=theme.BODY
    )
    if airline.schedule:
        _flight(canvas, body, SCHEDULES[airline.schedule], airline, look.livery, inks)
    else:
        canvas.text((body.x, box.y + 72), tr("Between flights"), theme.BODY, inks.muted)


def _spine(canvas: Canvas, box: Box, view: JumboState, seat: Seat, look: Look) -> None:
    spine = box._replace(w=_SPINE)
    fill, ink = (look.livery.colour, look.livery.ink) if look.active else (theme.PANEL, theme.MUTED)
    canvas.box(spine, fill, theme.RADIUS)
    canvas.box(spine.columns(2)[1], fill)
    tokens.marker(canvas, (spine.cx, spine.y + 30), look.livery, 46)
    canvas.icon((spine.cx, spine.y + 70), "airplane-landing", 26, ink)
    goal = view.flights_to_finish
    # There is room for three characters; the header gives a longer goal.
    flown = f"{view.airlines[seat].flights}{f'/{goal}' if goal and goal < 10 else ''}"
    canvas.text((spine.cx, spine.y + 100), flown, theme.BODY, ink, "heavy", "centre")


def _stub(canvas: Canvas, stub: Box, view: JumboState, seat: Seat, inks: _Inks) -> None:
    airline = view.airlines[seat]
    for y in range(round(stub.y) + 16, round(stub.bottom) - 16, 14):
        canvas.box(Box(stub.x - 1, y, 3, 7), inks.muted)
    for edge in (stub.y, stub.bottom):
        canvas.disc((stub.x, edge), 8, theme.NIGHT)
    debt = view.debt if view.in_debt(seat) else None
    cash, room = pieces.thousands(airline.cash, ""), stub.w - 16
    ink = inks.bad if debt else inks.text
    canvas.text((stub.cx, stub.y + 28), cash, theme.KEY, ink, "heavy", "centre", room, theme.BODY)
    caption, figure = (
        (trc("above a sum", "owes"), debt.amount) if debt else (trc("above a sum", "worth"), airline.score)
    )
    ink = inks.bad if debt else inks.muted
    canvas.text(
        (stub.cx, stub.y + 66), caption, theme.BODY, ink, "medium", "centre", stub.w - 6, theme.DETAIL
    )
    canvas.text((stub.cx, stub.y + 99), pieces.thousands(figure, ""), theme.BODY, ink, "heavy", "centre")


def _flight(
    canvas: Canvas, body: Box, schedule: Schedule, airline: Airline, livery: Livery, inks: _Inks
) -> None:
    y = body.y + 69
    paid = canvas.text(
        (body.right, y), pieces.thousands(schedule.payment, ""), theme.BODY, inks.good, "heavy", "right"
    )
    x, room = body.x, body.w - paid - 10
    if schedule.world_trip:
        canvas.icon((x + 14, y), "globe-hemisphere-west", 32, inks.text)
        x, room = x + 32, room - 32
    codes = [city for _, city in schedule.calls]
    cities = " › ".join(str(CITIES[city].name) for city in codes)
    spellings = (f"{HOME.name} › {cities}", cities, " › ".join(codes), "›".join(codes))
    route = next((words for words in spellings if text.width(words, theme.BODY) <= room), spellings[-1])
    canvas.text((x, y), route, theme.BODY, inks.text, room=room, least=theme.DETAIL)

    bar, steps = Box(body.x + 4, body.y + 97, body.w - 8, 8), len(schedule.path) - FIRST_STEP
    flown = min(max(airline.step - FIRST_STEP, 0) / steps, 1)
    pieces.progress(canvas, bar, flown, livery.colour, inks.track)
    for step, city in schedule.calls:
        colour = layout.CITY_COLOURS[city]
        canvas.disc((bar.x + bar.w * (step - FIRST_STEP) / steps, bar.cy), 10, colour, theme.INK, 3)
    tokens.silhouette(canvas, (bar.x + 8 + (bar.w - 16) * flown, bar.cy), inks.text, 90, 30)


def _rights(canvas: Canvas, box: Box, airline: Airline) -> None:
    """Draw eight slots, with a continent's cities together."""
    if not airline.rights:
        canvas.text(box.centre, tr("No landing rights"), theme.BODY, theme.FAINT, "medium", "centre")
        return
    held = [city for continent in BASE_FEES for city in airline.rights_on(continent)]
    slots = [slot for row in box.rows(2, 8) for slot in row.columns(MOST_RIGHTS // 2, 8)]
    for slot in slots[len(held) :]:
        canvas.box(slot, None, 10, theme.RAISED)
    for slot, city in zip(slots, held, strict=False):
        canvas.box(slot, theme.NIGHT, 10)
        words = f"{city} {pieces.thousands(airline.fee(city), '')}" if slot.w > 170 else city
        canvas.text(slot.centre, words, theme.BODY, layout.CITY_COLOURS[city], "heavy", "centre")
