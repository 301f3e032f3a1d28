"""What moves on the map: routes, planes, owners' fees, the dice and what came of them."""

from collections.abc import Sequence
from functools import cache
from itertools import pairwise

from PIL import Image

from games.jumbojet.board import CHANCE_CARDS, CITIES, CITY_AT, GROUND, KINDS, LOOP, SCHEDULES, TAKEOFF_RUNWAY
from games.jumbojet.state import Airline, JumboState, LastMove
from games.language import tr, trn
from images.jumbojet import layout, world
from images.kit import chrome, geometry, pieces, theme, tokens
from images.kit.canvas import Canvas
from images.kit.geometry import Box, Line, Point
from images.kit.looks import Look
from images.kit.sprites import sprite, trimmed
from images.kit.theme import Livery
from images.kit.tokens import Token

_CLEARANCE = 68
"""The least distance between the centres of two planes."""


def draw(canvas: Canvas, view: JumboState, looks: Sequence[Look]) -> None:
    mover, move = view.airlines[view.mover], view.last_move
    ahead, livery = () if view.over else mover.route_ahead, looks[view.mover].livery
    for leg in _legs(ahead):
        tokens.band(canvas, leg, livery.colour, 7)
    for space in set(ahead):
        canvas.paste(world.space_sprite(space), layout.CENTRES[space])
    if move:
        _last_move(canvas, move, looks[move.seat].livery)
    auctioned = {auction.city for auction in view.auctions}
    for airline, look in zip(view.airlines, looks, strict=True):
        for city in airline.rights:
            canvas.paste(_fee_tag(look.livery, airline.fee(city), city in auctioned), layout.LABELS[city].fee)
    if ahead:
        _calls(canvas, mover, livery)
    tokens.draw_tokens(canvas, _planes(view, looks))


def _legs(spaces: Sequence[int]) -> list[Line]:
    """The pieces of track through these spaces, each once however often it is flown."""
    links = {(min(pair), max(pair)) if max(pair) < LOOP else pair for pair in pairwise(spaces)}
    return [piece for start, end in sorted(links) for piece in _track(start, end)]


@cache
def _track(start: int, end: int) -> list[Line]:
    """A link, less any part that would run over a runway's name."""
    track = [tuple(piece) for piece in layout.link(start, end)]
    if (start, end) == (0, GROUND[0]):
        return [tuple(point for point in track[0] if point[0] < layout.LANDING_STRIP.x)]
    if (start, end) == GROUND[-2:]:
        edge = (layout.TAKEOFF_STRIP.x - 4, layout.TAKEOFF_STRIP.cy)
        return [(edge, *(point for point in track[0] if point[0] < edge[0]))]
    return track


def _last_move(canvas: Canvas, move: LastMove, livery: Livery) -> None:
    tokens.trail(canvas, _legs(move.trail), layout.CENTRES[move.trail[0]], livery.colour)
    for space in set(move.trail[1:]):
        canvas.paste(world.space_sprite(space), layout.CENTRES[space])
    pieces.dice(canvas, layout.DICE, move.dice, 62)
    if move.card:
        amount = CHANCE_CARDS[move.card].amount
        figure = ("+" if amount > 0 else "") + pieces.thousands(amount, "")
        chrome.caption(
            canvas,
            layout.CAPTION,
            livery,
            tr("Chance"),
            figure,
            theme.INK_GOOD if amount > 0 else theme.INK_BAD,
        )
    else:
        chrome.caption(canvas, layout.CAPTION, livery, _outcome(move))


def _outcome(move: LastMove) -> str:
    """What came of a move that drew no card, in a few words."""
    end = move.trail[-1]
    if GROUND[0] in move.trail[1:]:
        return tr("Landed")
    if end in CITY_AT:
        return tr("At {city}", city=CITIES[CITY_AT[end]].name)
    return {"fuel": tr("Refuelled"), "clouds": tr("In the clouds")}.get(
        KINDS[end], trn("Flew {count} space", "Flew {count} spaces", len(move.trail) - 1)
    )


def _calls(canvas: Canvas, airline: Airline, livery: Livery) -> None:
    """Mark the stopover and destination still to come as targets."""
    calls = SCHEDULES[airline.schedule].calls if airline.schedule else ()
    for step, city in calls:
        if step > airline.step:
            at, final = layout.CENTRES[CITIES[city].space], step == calls[-1][0]
            canvas.disc(at, 36, theme.NIGHT, livery.colour, 6)
            canvas.icon(at, "flag-checkered" if final else "map-pin", 42, theme.WHITE)


def _planes(view: JumboState, looks: Sequence[Look]) -> list[Token]:
    """Place the planes that share a space abreast, then move apart any that would hide each other."""
    planes = []
    for space, seats in tokens.crowds(
        (seat, a.space) for seat, a in enumerate(view.airlines) if a.flying
    ).items():
        size = tokens.TOKEN if len(seats) == 1 else 60
        for seat, at in zip(seats, _stands(space, len(seats)), strict=True):
            planes.append(Token(looks[seat], at, _heading(view.airlines[seat]), size))
    places = geometry.apart([plane.at for plane in planes], _CLEARANCE, layout.MAP.inset(46, 40))
    return [plane._replace(at=at) for plane, at in zip(planes, places, strict=True)]


def _stands(space: int, count: int) -> list[Point]:
    """Places for the planes that share a space: in one row, or two if there are more than two."""
    x, y = layout.CENTRES[space]
    rows = [count] if count <= 2 else [(count + 1) // 2, count // 2]
    if space == TAKEOFF_RUNWAY[0]:
        # The queue at the start keeps clear of the rest of the runway.
        x += _CLEARANCE / 2 * (rows[0] - 1)
    across = 90 if space >= LOOP else layout.heading(space, (space + 1) % LOOP) + 90
    lines = geometry.spread((x, y), len(rows), _CLEARANCE, across + 90)
    return [
        at
        for line, abreast in zip(lines, rows, strict=True)
        for at in geometry.spread(line, abreast, _CLEARANCE, across)
    ]


def _heading(airline: Airline) -> float:
    ahead = airline.route_ahead
    if len(ahead) > 1:
        return layout.heading(*ahead[:2])
    space = ahead[0]
    return layout.heading(space, GROUND[GROUND.index(space) + 1] if space else GROUND[0])


@sprite
def _fee_tag(livery: Livery, fee: int, auctioned: bool) -> Image.Image:
    w, h = layout.FEE_TAG
    canvas = Canvas.clear(w + 64, h + 12)
    box = Box.around(canvas.bounds.centre, w, h)
    canvas.box(box, theme.NIGHT, 12, livery.colour, 3)
    tokens.marker(canvas, (box.x + h / 2 + 2, box.cy), livery, 32)
    if auctioned:
        canvas.disc((box.right + 10, box.cy), 20, theme.WHITE, theme.NIGHT, 2)
        canvas.icon((box.right + 10, box.cy), "gavel", 28, theme.INK)
    canvas.text(
        (box.x + (w + h) / 2 - 3, box.cy), pieces.thousands(fee, ""), 36, weight="heavy", align="centre"
    )
    return trimmed(canvas.image)
