"""Boxes and paths. Units are pixels; a heading is in degrees clockwise from straight up."""

import math
from collections.abc import Sequence
from itertools import combinations, pairwise
from typing import NamedTuple, Self

Point = tuple[float, float]
Path = Sequence[Point]
Line = tuple[Point, ...]
"""A path that can be a cache's key."""


class Box(NamedTuple):
    x: float
    y: float
    w: float
    h: float

    @classmethod
    def around(cls, centre: Point, w: float, h: float) -> Self:
        return cls(centre[0] - w / 2, centre[1] - h / 2, w, h)

    @property
    def right(self) -> float:
        return self.x + self.w

    @property
    def bottom(self) -> float:
        return self.y + self.h

    @property
    def cx(self) -> float:
        return self.x + self.w / 2

    @property
    def cy(self) -> float:
        return self.y + self.h / 2

    @property
    def centre(self) -> Point:
        return self.cx, self.cy

    @property
    def pixels(self) -> tuple[int, int, int, int]:
        """Left, top, right and bottom in whole pixels, as Pillow takes a box."""
        return round(self.x), round(self.y), round(self.right), round(self.bottom)

    def inset(self, dx: float, dy: float | None = None) -> "Box":
        """The box made smaller on every side, or larger if the distance is negative."""
        dy = dx if dy is None else dy
        return Box(self.x + dx, self.y + dy, self.w - 2 * dx, self.h - 2 * dy)

    def moved(self, dx: float, dy: float) -> "Box":
        return Box(self.x + dx, self.y + dy, self.w, self.h)

    def columns(self, count: int, gap: float = 0) -> list["Box"]:
        w = (self.w - gap * (count - 1)) / count
        return [Box(self.x + i * (w + gap), self.y, w, self.h) for i in range(count)]

    def rows(self, count: int, gap: float = 0) -> list["Box"]:
        h = (self.h - gap * (count - 1)) / count
        return [Box(self.x, self.y + i * (h + gap), self.w, h) for i in range(count)]

    def nearest(self, point: Point) -> Point:
        """The point itself if it is in the box, or else the closest that is."""
        return min(max(point[0], self.x), self.right), min(max(point[1], self.y), self.bottom)

    def overlaps(self, other: "Box") -> bool:
        return (
            self.x < other.right and other.x < self.right and self.y < other.bottom and other.y < self.bottom
        )


def heading(start: Point, end: Point) -> float:
    return math.degrees(math.atan2(end[0] - start[0], start[1] - end[1])) % 360


def step(start: Point, towards: float, distance: float) -> Point:
    """The point `distance` away on the heading `towards`."""
    angle = math.radians(towards)
    return start[0] + distance * math.sin(angle), start[1] - distance * math.cos(angle)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + (end[0] - start[0]) * share, start[1] + (end[1] - start[1]) * share


def turned(points: Path, by: float, scale: float = 1, to: Point = (0, 0)) -> list[Point]:
    """A shape drawn around the origin: turned clockwise, scaled, then moved."""
    cos, sin = scale * math.cos(math.radians(by)), scale * math.sin(math.radians(by))
    return [(to[0] + x * cos - y * sin, to[1] + x * sin + y * cos) for x, y in points]


def arc(start: Point, end: Point, bow: float) -> list[Point]:
    """A flight path whose middle lies `bow` pixels left of the straight line (right if negative)."""
    control = step(between(start, end, 0.5), heading(start, end) - 90, 2 * bow)
    shares = (i / 40 for i in range(41))
    return [between(between(start, control, t), between(control, end, t), t) for t in shares]


def smooth(points: Path, closed: bool = False, passes: int = 3, cut: float = 0.25) -> list[Point]:
    """The path with its corners rounded off; a smaller `cut` keeps them tighter."""
    path = list(points)
    for _ in range(passes):
        legs = pairwise([*path, path[0]] if closed else path)
        inner = [between(a, b, share) for a, b in legs for share in (cut, 1 - cut)]
        path = inner if closed else [path[0], *inner, path[-1]]
    return path


def length(path: Path) -> float:
    return sum(math.dist(a, b) for a, b in pairwise(path))


def along(path: Path, distance: float) -> tuple[Point, float]:
    """The point `distance` along a path, held to its ends, and the heading there."""
    towards = 0.0
    for a, b in pairwise(path):
        if leg := math.dist(a, b):
            towards = heading(a, b)
            if distance <= leg:
                return between(a, b, max(distance, 0) / leg), towards
            distance -= leg
    return path[-1], towards


def section(path: Path, start: float, end: float) -> list[Point]:
    """The part of a path between two distances along it."""
    inner, gone = [], 0.0
    for a, b in pairwise(path):
        gone += math.dist(a, b)
        if start < gone < end:
            inner.append(b)
    return [along(path, start)[0], *inner, along(path, end)[0]]


def spread(centre: Point, count: int, pitch: float, towards: float = 90) -> list[Point]:
    """`count` places in a line through `centre`, `pitch` apart."""
    return [step(centre, towards, (i - (count - 1) / 2) * pitch) for i in range(count)]


def apart(points: Path, distance: float, within: Box) -> list[Point]:
    """The points, nudged until each is about `distance` from the others, and kept `within` a box."""
    places = list(points)
    for _ in range(12):
        places = [within.nearest(place) for place in places]
        for a, b in combinations(range(len(places)), 2):
            if (shortfall := distance - math.dist(places[a], places[b])) > 1:
                away = heading(places[a], places[b])
                places[a], places[b] = (
                    step(places[a], away, -shortfall / 2),
                    step(places[b], away, shortfall / 2),
                )
    return [within.nearest(place) for place in places]
