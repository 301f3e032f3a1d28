"""Each airline as a boarding pass: its name, schedule and progress, with its money on the stub."""

import math
from collections.abc import Sequence

from games.jumbojet.board import BASE_FEES, CITIES, FIRST_STEP, HOME, MOST_RIGHTS, SCHEDULES, Schedule
from games.jumbojet.state import Airline, JumboState
from games.model import Seat
from images.jumbojet import layout
from images.kit import pieces, text, theme, tokens
from images.kit.canvas import Canvas
from images.kit.geometry import Box

_GAP = 8
_SPINE = 70
_STUB = 150
_HEAD = 120
"""The height of a pass. With three airlines or fewer there is room below it for their rights."""


def draw(canvas: Canvas, view: JumboState, names: Sequence[str]) -> None:
    count = len(view.airlines)
    rows = layout.PASSES.rows(1 if count <= 3 else 2, _GAP)
    boxes = [box for row in rows for box in row.columns(math.ceil(count / len(rows)), _GAP + 4)]
    for seat, box in zip(range(count), boxes, strict=False):
        _boarding_pass(canvas, box, view, seat, names[seat])


def _boarding_pass(canvas: Canvas, whole: Box, view: JumboState, seat: Seat, name: str) -> None:
    airline, box = view.airlines[seat], whole._replace(h=min(whole.h, _HEAD))
    body = Box(box.x + _SPINE + 14, box.y, box.w - _SPINE - _STUB - 28, box.h)
    if not airline.flying:
        canvas.box(whole, theme.PANEL, theme.RADIUS)
        tokens.marker(canvas, (box.x + _SPINE / 2, box.y + 34), seat, faded=True)
        canvas.text((body.x, box.y + 34), name, 36, theme.FAINT, room=box.w - _SPINE - 30, least=theme.BODY)
        canvas.text((body.x, box.y + 84), "BANKRUPT", theme.BODY, theme.BAD, "heavy")
        return
    if whole.h > _HEAD:
        canvas.box(whole, theme.PANEL, theme.RADIUS)
        _rights(canvas, Box(whole.x, box.bottom, whole.w, whole.h - box.h).inset(12, 12), airline)
    if seat == view.mover and not view.over:
        canvas.box(box.inset(-5), theme.livery(seat).colour, theme.RADIUS + 5)
    canvas.box(box, theme.PAPER, theme.RADIUS)
    _spine(canvas, box, view, seat)
    _stub(canvas, Box(box.right - _STUB, box.y, _STUB, box.h), view, seat)
    waiting = 46 if airline.in_clouds else 0
    canvas.text((body.x, box.y + 28), name, 36, theme.INK, "heavy", room=body.w - waiting, least=theme.BODY)
    if waiting:
        canvas.icon((body.right - 20, box.y + 28), "cloud", 42, theme.INK_MUTED)
    if airline.schedule:
        _flight(canvas, body, SCHEDULES[airline.schedule], airline, seat)
    else:
        canvas.text((body.x, box.y + 72), "Between flights", theme.BODY, theme.INK_MUTED)


def _spine(canvas: Canvas, box: Box, view: JumboState, seat: Seat) -> None:
    livery, spine = theme.livery(seat), box._replace(w=_SPINE)
    canvas.box(spine, livery.colour, theme.RADIUS)
    canvas.box(Box(spine.cx, spine.y, spine.w / 2, spine.h), livery.colour)
    tokens.marker(canvas, (spine.cx, spine.y + 28), seat, 42)
    canvas.icon((spine.cx, spine.y + 68), "airplane-landing", 28, livery.ink)
    goal = view.flights_to_finish
    # There is room for three characters; the header gives a longer goal.
    flown = f"{view.airlines[seat].flights}{f'/{goal}' if goal and goal < 10 else ''}"
    canvas.text((spine.cx, spine.y + 100), flown, theme.BODY, livery.ink, "heavy", "centre")


def _stub(canvas: Canvas, stub: Box, view: JumboState, seat: Seat) -> None:
    airline = view.airlines[seat]
    for y in range(round(stub.y) + 16, round(stub.bottom) - 16, 14):
        canvas.box(Box(stub.x - 1, y, 3, 7), theme.INK_MUTED)
    for edge in (stub.y, stub.bottom):
        canvas.disc((stub.x, edge), 8, theme.NIGHT)
    debt = view.debt if view.in_debt(seat) else None
    cash, room = pieces.thousands(airline.cash, ""), stub.w - 16
    ink = theme.INK_BAD if debt else theme.INK
    canvas.text((stub.cx, stub.y + 31), cash, theme.KEY, ink, "heavy", "centre", room, theme.BODY)
    caption, figure = ("owes", debt.amount) if debt else ("worth", airline.score)
    ink = theme.INK_BAD if debt else theme.INK_MUTED
    canvas.text((stub.cx, stub.y + 68), caption, theme.DETAIL, ink, "bold", "centre")
    canvas.text((stub.cx, stub.y + 97), pieces.thousands(figure, ""), theme.BODY, ink, "heavy", "centre")


def _flight(canvas: Canvas, body: Box, schedule: Schedule, airline: Airline, seat: Seat) -> None:
    y = body.y + 69
    paid = canvas.text(
        (body.right, y), pieces.thousands(schedule.payment, ""), theme.BODY, theme.INK_GOOD, "heavy", "right"
    )
    x, room = body.x, body.w - paid - 10
    if schedule.world_trip:
        canvas.icon((x + 14, y), "globe-hemisphere-west", 32, theme.INK)
        x, room = x + 32, room - 32
    codes = [city for _, city in schedule.calls]
    cities = " › ".join(CITIES[city].name for city in codes)
    spellings = (f"{HOME.name} › {cities}", cities, " › ".join(codes), "›".join(codes))
    route = next((words for words in spellings if text.width(words, theme.BODY) <= room), spellings[-1])
    canvas.text((x, y), route, theme.BODY, theme.INK, room=room, least=theme.DETAIL)

    bar, steps = Box(body.x + 4, body.y + 97, body.w - 8, 8), len(schedule.path) - FIRST_STEP
    flown = min(max(airline.step - FIRST_STEP, 0) / steps, 1)
    pieces.progress(canvas, bar, flown, theme.livery(seat).colour, theme.PAPER_SHADE)
    for step, city in schedule.calls:
        colour = layout.CITY_COLOURS[city]
        canvas.disc((bar.x + bar.w * (step - FIRST_STEP) / steps, bar.cy), 10, colour, theme.INK, 3)
    tokens.silhouette(canvas, (bar.x + 8 + (bar.w - 16) * flown, bar.cy), theme.INK, 90, 30)


def _rights(canvas: Canvas, box: Box, airline: Airline) -> None:
    """Draw eight slots, with a continent's cities together."""
    if not airline.rights:
        canvas.text(box.centre, "No landing rights", theme.BODY, theme.FAINT, "medium", "centre")
        return
    held = [city for continent in BASE_FEES for city in airline.rights_on(continent)]
    slots = [slot for row in box.rows(2, 8) for slot in row.columns(MOST_RIGHTS // 2, 8)]
    for slot in slots[len(held) :]:
        canvas.box(slot, None, 10, theme.RAISED)
    for slot, city in zip(slots, held, strict=False):
        canvas.box(slot, layout.CITY_COLOURS[city], 10)
        words = f"{city} {pieces.thousands(airline.fee(city), '')}" if slot.w > 170 else city
        canvas.text(slot.centre, words, theme.BODY, theme.INK, "heavy", "centre")
