"""What moves on the map: routes, planes, owners' fees, the dice and the chance card."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from PIL import Image

from games.jumbojet.board import CHANCE_CARDS, CITIES, GROUND, KINDS, LOOP, SCHEDULES, TAKEOFF_RUNWAY
from games.jumbojet.state import Airline, JumboState, LastMove
from games.model import Seat
from images.jumbojet import layout, world
from images.kit import geometry, pieces, theme, tokens
from images.kit.canvas import Canvas
from images.kit.geometry import Box, Point
from images.kit.sprites import packed, sprite

_STAND = 56


def draw(canvas: Canvas, view: JumboState) -> None:
    mover, move = view.airlines[view.mover], view.last_move
    ahead = () if view.over else mover.route_ahead
    _route(canvas, ahead, theme.livery(view.mover).colour)
    if move:
        _trail(canvas, move)
        _throw(canvas, move)
    for space in {*ahead, *(move.trail if move else ())}:
        canvas.paste(world.space_sprite(space), layout.CENTRES[space])
    if ahead:
        _calls(canvas, mover, view.mover)
    _planes(canvas, view)
    # Last, so that a crowd of planes hides nothing.
    for city, label in layout.LABELS.items():
        canvas.paste(world.city_name(city), label.name)
    auctioned = {auction.city for auction in view.auctions}
    for seat, airline in enumerate(view.airlines):
        for city in airline.rights:
            canvas.paste(_fee_tag(seat, airline.fee(city), city in auctioned), layout.LABELS[city].fee)


def _route(canvas: Canvas, spaces: Sequence[int], colour: theme.Colour) -> None:
    for start, end in {(min(pair), max(pair)) if max(pair) < LOOP else pair for pair in pairwise(spaces)}:
        for piece in _track(start, end):
            tokens.band(canvas, piece, colour, 17)
    for space in set(spaces):
        if KINDS[space] != "clouds":
            canvas.disc(layout.CENTRES[space], world.radius(space) + 5, colour)


@cache
def _track(start: int, end: int) -> list[tuple[Point, ...]]:
    """A link, less any part that would run over a runway's name."""
    track = [tuple(piece) for piece in layout.link(start, end)]
    if (start, end) == (0, GROUND[0]):
        return [tuple(point for point in track[0] if point[0] < layout.LANDING_STRIP.x)]
    if (start, end) == GROUND[-2:]:
        edge = (layout.TAKEOFF_STRIP.x - 4, layout.TAKEOFF_STRIP.cy)
        return [(edge, *(point for point in track[0] if point[0] < edge[0]))]
    return track


def _trail(canvas: Canvas, move: LastMove) -> None:
    """Draw dots along the track, and a ring where the turn began."""
    colour = theme.livery(move.seat).colour
    for start, end in pairwise(move.trail):
        for piece in _track(start, end):
            total = geometry.length(piece)
            dots = max(round(total / 22) | 1, 1)
            for dot in range(dots):
                canvas.disc(geometry.along(piece, total * (dot + 0.5) / dots)[0], 9, colour, theme.NIGHT, 2)
    start = move.trail[0]
    canvas.disc(layout.CENTRES[start], world.radius(start) + 11, None, colour, 5)


def _throw(canvas: Canvas, move: LastMove) -> None:
    pieces.dice(canvas, layout.DICE, move.dice, 68)
    tokens.marker(canvas, (layout.DICE[0], layout.DICE[1] + 64), move.seat, 40)
    if move.card:
        canvas.paste(_chance_card(move.card), layout.CHANCE_CARD.centre)


@sprite
def _chance_card(name: str) -> Image.Image:
    card, box = CHANCE_CARDS[name], layout.CHANCE_CARD._replace(x=0, y=0)
    canvas = Canvas.clear(box.w, box.h + 6)
    title = f"Chance {'+' if card.amount > 0 else ''}{pieces.thousands(card.amount, '')}"
    room = pieces.card(canvas, box, title, world.RED)
    pieces.paragraph(canvas, room.inset(-8, -6), card.text, theme.DETAIL, theme.INK)
    return packed(canvas.image)


def _calls(canvas: Canvas, airline: Airline, seat: Seat) -> None:
    """Mark the stopover and destination still to come as targets."""
    calls = SCHEDULES[airline.schedule].calls if airline.schedule else ()
    for step, city in calls:
        if step > airline.step:
            at, final = layout.CENTRES[CITIES[city].space], step == calls[-1][0]
            canvas.disc(at, 38, theme.livery(seat).colour, theme.WHITE, 5)
            canvas.icon(at, "flag-checkered" if final else "map-pin", 44, theme.livery(seat).ink)


def _planes(canvas: Canvas, view: JumboState) -> None:
    crowds = tokens.crowds((seat, a.space) for seat, a in enumerate(view.airlines) if a.flying)
    parked = [
        (seat, at, layout.PLANE if len(seats) < 3 else 58)
        for space, seats in crowds.items()
        for seat, at in zip(seats, _stands(space, len(seats)), strict=True)
    ]
    parked.sort(key=lambda plane: plane[0] == view.mover)
    for seat, at, size in parked:
        active = seat == view.mover and not view.over
        radius = size * (0.7 if active and size == layout.PLANE else 0.5)
        canvas.disc(at, radius, theme.NIGHT, theme.WHITE if active else None, 5)
    for seat, at, size in parked:
        heading = round(_heading(view.airlines[seat]) / 15) * 15
        tokens.silhouette(canvas, at, theme.WHITE, heading, size, edge=size / 11)
        tokens.plane(canvas, at, seat, heading, size)


def _stands(space: int, count: int) -> list[Point]:
    """Places for the planes that share a space: in one row or two, and never off the map."""
    if count == 1:
        return [layout.CENTRES[space]]
    rows = [count] if count == 2 else [(count + 1) // 2, count // 2]
    x, y = layout.CENTRES[space]
    if space == TAKEOFF_RUNWAY[0]:
        # The queue at the start keeps clear of the rest of the runway.
        x, y = x + _STAND / 2 * (rows[0] - 1), y + _STAND / 4 * (len(rows) - 1)
    room = layout.MAP.inset(_STAND * rows[0] / 2 + 10, _STAND * len(rows) / 2 + 10)
    middle = min(max(x, room.x), room.right), min(max(y, room.y), room.bottom)
    lines = geometry.spread(middle, len(rows), _STAND, 180)
    return [
        at for line, abreast in zip(lines, rows, strict=True) for at in geometry.spread(line, abreast, _STAND)
    ]


def _heading(airline: Airline) -> float:
    ahead = airline.route_ahead
    if len(ahead) > 1:
        return layout.heading(*ahead[:2])
    space = ahead[0]
    return layout.heading(space, GROUND[GROUND.index(space) + 1] if space else GROUND[0])


@sprite
def _fee_tag(seat: Seat, fee: int, auctioned: bool) -> Image.Image:
    livery, (w, h) = theme.livery(seat), layout.FEE_TAG
    canvas = Canvas.clear(w + 64, h + 12)
    box = Box.around(canvas.bounds.centre, w, h)
    canvas.box(box, livery.colour, 12, theme.NIGHT, 2)
    canvas.box(box._replace(w=h + 2).inset(3), theme.NIGHT, 9)
    tokens.marker(canvas, (box.x + h / 2 + 1, box.cy), seat, 34)
    if auctioned:
        canvas.disc((box.right + 10, box.cy), 20, theme.WHITE, theme.NIGHT, 2)
        canvas.icon((box.right + 10, box.cy), "gavel", 28, theme.INK)
    canvas.text(
        (box.x + (w + h) / 2 - 1, box.cy), pieces.thousands(fee, ""), 36, livery.ink, "heavy", "centre"
    )
    return packed(canvas.image)
