"""The map: cities, routes, the jets on them and their fares."""

import math
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from games.airport.board import CIRCLES, CITIES, ROUTES
from games.airport.state import AirportState
from images.airport.layout import MAP, ROUTE_COLOURS
from images.kit import geometry, maps, pieces, theme, tokens
from images.kit.canvas import Canvas
from images.kit.geometry import Box, Point
from images.kit.looks import Look

_PROJECT = maps.us(Box(MAP.x + 76, MAP.y + 6, MAP.w - 90, MAP.h - 18), stretch=1.2)
_CITIES = {code: _PROJECT(city.latitude, city.longitude) for code, city in CITIES.items()}
_JET = 44
_JET_PITCH = 48
_EMPTY_PITCH = 15
"""The least room that an empty circle gets; jets close up sooner than give it less."""
_SMALL_JET = 36
_STAGGERED_PITCH = 40
"""Small jets that would still overlap fly in two files, this far apart."""


class _Course(NamedTuple):
    bow: int
    """How far the path bends to the left."""
    clear: tuple[int, int]
    """The stretch at each end that is left to the city and to other routes."""
    fare: tuple[float, int]
    """Where the fare stands: a share of the way along, and pixels to the left."""


_COURSES = {
    "DAL-MIA": _Course(34, (52, 50), (0.62, -66)),
    "NYC-LAX": _Course(54, (232, 300), (0.185, 0)),
    "NYC-SFO": _Course(36, (490, 60), (0.44, 0)),
    "CHI-SEA": _Course(0, (190, 56), (0.205, 0)),
    "NYC-MIA": _Course(58, (36, 36), (0.56, -90)),
    "DAL-LAX": _Course(10, (52, 52), (0.62, 60)),
    "CHI-NYC": _Course(98, (36, 34), (0.5, -72)),
    "SEA-SFO": _Course(-90, (50, 28), (0.55, 116)),
}
_PATHS = {
    code: geometry.arc(_CITIES[route.ends[0]], _CITIES[route.ends[1]], _COURSES[code].bow)
    for code, route in ROUTES.items()
}


def draw_static(canvas: Canvas) -> None:
    maps.draw_us(canvas, _PROJECT, MAP, 12)
    for code, path in _PATHS.items():
        canvas.line(path, theme.SEA, 12)
        canvas.line(path, ROUTE_COLOURS[code], 5)
        canvas.line(_signpost(code), ROUTE_COLOURS[code], 4)
    for code, at in _CITIES.items():
        pieces.tag(canvas, at, code, theme.NIGHT, theme.BODY, ink=theme.MUTED, outline=theme.FAINT)


def draw_position(canvas: Canvas, view: AirportState, looks: Sequence[Look]) -> None:
    for code in ROUTES:
        _fare(canvas, view, code)
    for code in ROUTES:
        _jets(canvas, view, code, looks)


@cache
def circles(code: str, jets: int) -> list[tuple[Point, float]]:
    """Where a route's eight circles lie, and the heading there. Empty ones close up to make room for jets."""
    path, (start, end) = _PATHS[code], _COURSES[code].clear
    room, empty = geometry.length(path) - start - end, CIRCLES - jets
    pitch = min(_JET_PITCH, (room - empty * _EMPTY_PITCH - _JET) / (jets - 1)) if jets > 1 else 0
    taken = (jets - 1) * pitch + _JET if jets else 0
    gap = min((room - taken) / empty, 32) if empty else 0
    first = start + (room - taken - gap * empty) / 2
    distances = [first + _JET / 2 + i * pitch for i in range(jets)]
    distances += [first + taken + (i + 0.5) * gap for i in range(empty)]
    places = [geometry.along(path, distance) for distance in distances]
    if 0 < pitch < _SMALL_JET:
        aside = math.sqrt(_STAGGERED_PITCH**2 - pitch**2) / 2
        for i, (at, heading) in enumerate(places[:jets]):
            places[i] = geometry.step(at, heading + (90 if i % 2 else -90), aside), heading
    return places


def _jets(canvas: Canvas, view: AirportState, code: str, looks: Sequence[Look]) -> None:
    seats, move = view.routes[code], view.jet_move
    places = circles(code, len(seats))
    for at, _ in places[len(seats) :]:
        canvas.disc(at, 8, theme.SEA, ROUTE_COLOURS[code])
    if move and move.route == code and move.seat in seats:
        newest = max(i for i, seat in enumerate(seats) if seat == move.seat)
        canvas.disc(places[newest][0], 32, theme.WHITE, theme.NIGHT)
    crowded = len(seats) > 1 and math.dist(places[0][0], places[1][0]) < _JET
    for seat, (at, heading) in zip(seats, places, strict=False):
        tokens.jet(
            canvas,
            at,
            looks[seat].livery,
            heading,
            _SMALL_JET if crowded else _JET,
            idle=view.airlines[seat].on_strike,
        )


@cache
def _signpost(code: str) -> tuple[Point, Point]:
    """The line from the route to the middle of its fare."""
    (share, left), path = _COURSES[code].fare, _PATHS[code]
    foot, heading = geometry.along(path, share * geometry.length(path))
    return foot, geometry.step(foot, heading - 90, left)


def _fare(canvas: Canvas, view: AirportState, code: str) -> None:
    """Draw what each jet earns now, or the first would on an empty route; lit if it has just paid."""
    at, colour, fare = _signpost(code)[1], ROUTE_COLOURS[code], view.fare(code)
    words = pieces.thousands(fare or ROUTES[code].fare(1))
    if fare and code == view.paid:
        pieces.tag(canvas, at, words, colour, theme.KEY, outline=theme.WHITE)
    elif fare:
        pieces.tag(canvas, at, words, theme.NIGHT, 40, ink=colour, outline=colour)
    else:
        pieces.tag(canvas, at, words, theme.SEA, 36, ink=colour)
