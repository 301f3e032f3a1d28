"""Where everything lies. Spaces are placed for legibility, and the map is stretched to meet the cities."""

from functools import cache
from typing import NamedTuple

from games.jumbojet.board import BASE_FEES, CITIES, HOME, LANDING_RUNWAY, LOOP, TAKEOFF_RUNWAY
from images.kit import chrome, geometry, maps, text, theme
from images.kit.geometry import Box, Path, Point

MAP = chrome.CONTENT._replace(h=778)
LEGEND = Box(MAP.x, MAP.bottom + 6, MAP.w, 40)
PASSES = Box(MAP.x, LEGEND.bottom + 6, MAP.w, chrome.CONTENT.bottom - LEGEND.bottom - 6)
LANDING_STRIP = Box(846, 120, 646, 72)
TAKEOFF_STRIP = Box(928, 216, 502, 72)
DICE = (118, 156)
CAPTION = Box(206, 118, 500, 74)
FEE_TAG = (124, 44)

_CORAL, _BLUE, _SAND, _MINT, _LILAC, _APRICOT, _AQUA, _ROSE = theme.PASTELS
CONTINENT_COLOURS = dict(zip(BASE_FEES, (_LILAC, _CORAL, _MINT, _AQUA, _ROSE, _BLUE), strict=True))
CITY_COLOURS = {code: CONTINENT_COLOURS[city.continent] for code, city in CITIES.items()}

# fmt: off
_LOOP: tuple[Point, ...] = (
    (780, 290), (790, 380), (806, 468), (894, 478), (968, 428), (1046, 446), (1040, 514),  # to Athens
    (984, 560), (1000, 628), (990, 696), (962, 760), (906, 812), (1010, 832), (1076, 690),  # Africa
    (1136, 530), (1190, 480), (1262, 450), (1376, 426), (1500, 408), (1494, 484), (1432, 526),  # Asia
    (1358, 560), (1288, 600), (1226, 650), (1186, 722), (1216, 790), (1270, 806), (1326, 800),
    (1378, 764), (1402, 706), (1460, 682), (1516, 700), (1524, 768),  # Oceania
    (76, 770), (166, 758), (262, 744), (280, 814), (344, 830), (406, 796), (460, 752), (492, 686),
    (344, 618), (204, 562), (138, 540), (88, 490), (84, 416), (146, 362), (226, 340),  # the Americas
    (294, 346), (360, 372), (420, 424), (478, 474), (570, 484), (586, 396), (598, 308), (688, 286),
)
# fmt: on
_RUNWAY_END, _RUNWAY_PITCH = 1450, 78
_TAKEOFF_START = 1388
CENTRES: tuple[Point, ...] = (
    *_LOOP,
    *((_RUNWAY_END - (LANDING_RUNWAY[-1] - s) * _RUNWAY_PITCH, LANDING_STRIP.cy) for s in LANDING_RUNWAY),
    *((_TAKEOFF_START - (s - TAKEOFF_RUNWAY[0]) * _RUNWAY_PITCH, TAKEOFF_STRIP.cy) for s in TAKEOFF_RUNWAY),
)
DATE_LINE = (CITIES["AKL"].space, CITIES["AKL"].space + 1)
"""The step that leaves the map on the right and comes back on the left."""
HOME_LABEL = (682, 222)


class Label(NamedTuple):
    name: Point
    fee: Point


LABELS = {
    "ROM": Label((714, 466), (696, 507)),
    "ATH": Label((966, 366), (1092, 366)),
    "CAI": Label((898, 558), (878, 599)),
    "NBO": Label((886, 690), (866, 731)),
    "JNB": Label((752, 776), (798, 820)),
    "DXB": Label((1212, 544), (1195, 585)),
    "DEL": Label((1260, 388), (1238, 347)),
    "TYO": Label((1504, 346), (1386, 346)),
    "SIN": Label((1482, 574), (1464, 615)),
    "PER": Label((1118, 764), (1118, 805)),
    "MEL": Label((1324, 854), (1169, 854)),
    "SYD": Label((1388, 658), (1306, 706)),
    "AKL": Label((1498, 814), (1486, 855)),
    "SCL": Label((278, 688), (140, 698)),
    "BUE": Label((554, 814), (512, 855)),
    "RIO": Label((646, 684), (598, 725)),
    "MEX": Label((134, 607), (110, 648)),
    "LAX": Label((226, 438), (226, 479)),
    "CHI": Label((224, 278), (221, 237)),
    "NYC": Label((412, 310), (400, 269)),
    "LIS": Label((568, 546), (446, 546)),
    "LON": Label((686, 358), (683, 399)),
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
        return (geometry.smooth([a, (a[0], b[1]), (LANDING_STRIP.x, b[1]), b]),)
    if end == 0:
        return (geometry.smooth([a, (TAKEOFF_STRIP.x, a[1]), (b[0] + 110, a[1]), (b[0] + 70, b[1]), b]),)
    if end == TAKEOFF_RUNWAY[0]:
        return (geometry.smooth([a, (a[0] + 90, a[1]), (a[0] + 90, b[1]), b]),)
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
