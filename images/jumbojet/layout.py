"""Where everything lies. Spaces are placed for legibility, and the map is stretched to meet the cities."""

from functools import cache
from typing import NamedTuple

from games.jumbojet.board import BASE_FEES, CITIES, HOME, LANDING_RUNWAY, LOOP, TAKEOFF_RUNWAY
from images.kit import chrome, geometry, maps, text, theme
from images.kit.geometry import Box, Path, Point

MAP = chrome.CONTENT._replace(h=778)
LEGEND = Box(MAP.x, MAP.bottom + 6, MAP.w, 40)
PASSES = Box(MAP.x, LEGEND.bottom + 6, MAP.w, chrome.CONTENT.bottom - LEGEND.bottom - 6)
LANDING_STRIP = Box(918, 118, 578, 72)
TAKEOFF_STRIP = Box(1030, 204, 466, 72)
DICE = (128, 172)
CHANCE_CARD = Box(506, 506, 296, 116)
PLANE = 70
FEE_TAG = (128, 44)

_CORAL, _BLUE, _SAND, _MINT, _LILAC, _APRICOT, _AQUA, _ROSE = theme.PASTELS
CONTINENT_COLOURS = dict(zip(BASE_FEES, (_LILAC, _CORAL, _MINT, _AQUA, _ROSE, _BLUE), strict=True))
CITY_COLOURS = {code: CONTINENT_COLOURS[city.continent] for code, city in CITIES.items()}

# fmt: off
_LOOP: tuple[Point, ...] = (
    (812, 232), (818, 298), (842, 358), (896, 392), (958, 386), (1020, 388), (1034, 446),  # to Athens
    (978, 478), (984, 540), (996, 600), (982, 664), (930, 718), (1020, 706), (1072, 612),  # Africa
    (1116, 492), (1180, 468), (1246, 452), (1356, 420), (1478, 396), (1476, 470), (1414, 520),  # Asia
    (1336, 556), (1256, 606), (1190, 660), (1152, 730), (1190, 782), (1248, 790), (1308, 798),
    (1362, 772), (1390, 716), (1448, 690), (1502, 706), (1516, 764),  # Oceania
    (92, 770), (206, 756), (322, 742), (336, 812), (396, 832), (444, 780), (508, 748), (548, 686),
    (382, 584), (218, 506), (152, 488), (108, 438), (108, 368), (188, 318), (280, 296),  # the Americas
    (344, 304), (406, 330), (488, 362), (568, 384), (650, 378), (654, 310), (682, 246), (744, 220),
)
# fmt: on
_RUNWAY_END, _RUNWAY_PITCH = 1456, 66
CENTRES: tuple[Point, ...] = (
    *_LOOP,
    *((_RUNWAY_END - (LANDING_RUNWAY[-1] - s) * _RUNWAY_PITCH, LANDING_STRIP.cy) for s in LANDING_RUNWAY),
    *((_RUNWAY_END - (s - TAKEOFF_RUNWAY[0]) * _RUNWAY_PITCH, TAKEOFF_STRIP.cy) for s in TAKEOFF_RUNWAY),
)
DATE_LINE = (CITIES["AKL"].space, CITIES["AKL"].space + 1)
"""The step that leaves the map on the right and comes back on the left."""
HOME_LABEL = (796, 166)


class Label(NamedTuple):
    name: Point
    fee: Point


LABELS = {
    "ROM": Label((756, 350), (750, 393)),
    "ATH": Label((958, 332), (1084, 326)),
    "CAI": Label((896, 478), (872, 520)),
    "NBO": Label((900, 594), (880, 636)),
    "JNB": Label((880, 774), (880, 816)),
    "DXB": Label((1138, 430), (1152, 388)),
    "DEL": Label((1240, 506), (1226, 548)),
    "TYO": Label((1504, 336), (1376, 352)),
    "SIN": Label((1460, 572), (1444, 614)),
    "PER": Label((1082, 768), (1080, 808)),
    "MEL": Label((1324, 854), (1166, 855)),
    "SYD": Label((1290, 728), (1290, 684)),
    "AKL": Label((1492, 814), (1492, 854)),
    "SCL": Label((310, 688), (310, 646)),
    "BUE": Label((596, 808), (552, 850)),
    "RIO": Label((702, 682), (656, 724)),
    "MEX": Label((180, 560), (150, 602)),
    "LAX": Label((252, 380), (220, 422)),
    "CHI": Label((280, 242), (290, 200)),
    "NYC": Label((452, 272), (442, 230)),
    "LIS": Label((624, 432), (624, 474)),
    "LON": Label((628, 192), (620, 150)),
}


def name_box(city: str) -> Box:
    return Box.around(LABELS[city].name, text.width(CITIES[city].name, theme.BODY), theme.BODY)


def fee_box(city: str) -> Box:
    return Box.around(LABELS[city].fee, *FEE_TAG)


@cache
def link(start: int, end: int) -> tuple[Path, ...]:
    """The track between neighbouring spaces: one piece, or two across the date line."""
    a, b = CENTRES[start], CENTRES[end]
    if start < LOOP and end < LOOP:
        if end != (start + 1) % LOOP:
            return tuple(piece[::-1] for piece in link(end, start)[::-1])
        if (start, end) == DATE_LINE:
            return [a, (MAP.right - 10, a[1] + 8)], [(MAP.x + 10, b[1] + 2), b]
        return (_curve(start),)
    if start == 0:
        return (geometry.smooth([a, (a[0] + 96, a[1] - 6), (LANDING_STRIP.x - 20, b[1]), (980, b[1]), b]),)
    if end == 0:
        return (geometry.smooth([a, (b[0] + 120, a[1]), b]),)
    if end == TAKEOFF_RUNWAY[0]:
        return (geometry.smooth([a, (a[0] + 86, a[1]), (b[0] + 86, b[1]), b]),)
    return ([a, b],)


def heading(start: int, end: int) -> float:
    path = link(start, end)[0]
    return geometry.heading(path[0], geometry.along(path, 24)[0])


def _curve(start: int) -> Path:
    """The track eastward to the next space, as part of one smooth line through them all."""
    before, a, b, after = (complex(*CENTRES[(start + offset) % LOOP]) for offset in (-1, 0, 1, 2))
    before = a if start == DATE_LINE[1] else before
    after = b if start + 1 == DATE_LINE[0] else after
    reach = abs(b - a) / 3
    out, into = a + reach * (b - before) / abs(b - before), b - reach * (after - a) / abs(after - a)
    shares = (i / 12 for i in range(13))
    points = (a * (1 - t) ** 3 + 3 * t * (1 - t) * (out * (1 - t) + into * t) + b * t**3 for t in shares)
    return [(point.real, point.imag) for point in points]


def projection() -> maps.Projection:
    """A world map pulled like a rubber sheet until each city lies under its space.

    This is moving least squares with similarity transforms, which keeps coastlines recognisable.
    """
    plain = maps.world(MAP, west=-135, east=185, south=-56, north=72)
    places = [(HOME, 0), *((city, city.space) for city in CITIES.values())]
    pins = [(complex(*plain(p.latitude, p.longitude)), complex(*CENTRES[space])) for p, space in places]

    def project(latitude: float, longitude: float) -> Point:
        point = complex(*plain(latitude, longitude))
        pulls = [(1 / (abs(was - point) ** 2 + _SLACK**2) ** 1.5, was, now) for was, now in pins]
        total = sum(weight for weight, _, _ in pulls)
        old = sum(weight * was for weight, was, _ in pulls) / total
        new = sum(weight * now for weight, _, now in pulls) / total
        turn = sum(weight * (was - old).conjugate() * (now - new) for weight, was, now in pulls)
        moved = new + (point - old) * turn / sum(weight * abs(was - old) ** 2 for weight, was, _ in pulls)
        return moved.real, moved.imag

    return project


_SLACK = 45
"""Pixels within which a pin's pull levels off, so that neighbours do not tear the coast."""
