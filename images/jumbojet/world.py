"""The parts of the board that never change: the map, the track, the runways and the spaces."""

from itertools import pairwise

from PIL import Image

from games.jumbojet.board import BASE_FEES, CITIES, CITY_AT, FUEL, GROUND, HOME, KINDS, LOOP, RUNWAY_FEE
from games.language import ENGLISH, call_in, tr
from images.jumbojet import layout
from images.kit import maps, pieces, text, theme
from images.kit.canvas import Canvas
from images.kit.geometry import Box
from images.kit.sprites import sprite, trimmed

TRACK = "#6583B0"
CLOUD = "#B1C1D9"
RED = "#7E3346"
BLUE = "#2D5F9F"

_LOOKS = {
    "home": (theme.NIGHT, theme.PAPER, "air-traffic-control"),
    "arrows": (BLUE, CLOUD, "arrows-left-right"),
    "red": (RED, theme.BAD, None),
    "fuel": (theme.NIGHT, theme.ACCENT, None),
    "tailwind": (BLUE, CLOUD, "dice-five"),
    "blue": (BLUE, CLOUD, None),
    "white": (CLOUD, theme.INK, None),
}
"""Each kind of space's fill, ink and pictogram. The fills are subdued, so that full colour means a player."""


def radius(space: int) -> int:
    return 27 if space >= LOOP else {"home": 34, "city": 26, "blue": 13}.get(KINDS[space], 23)


def draw_static(canvas: Canvas) -> None:
    maps.draw_world(canvas, layout.projection(), layout.MAP, theme.mix(theme.SEA, theme.LAND, 0.62))
    for start, end in (*pairwise((*range(LOOP), 0)), *pairwise((0, *GROUND))):
        for piece in layout.link(start, end):
            canvas.line(piece, TRACK, 6)
    _runway(canvas, layout.LANDING_STRIP, tr("LANDING"))
    _runway(canvas, layout.TAKEOFF_STRIP, tr("TAKE-OFF"))
    for space, centre in enumerate(layout.CENTRES):
        canvas.paste(space_sprite(space), centre)
    canvas.text(layout.HOME_LABEL, HOME.name, theme.BODY, theme.WHITE, "heavy", "centre", halo=theme.SEA)
    for city, label in layout.LABELS.items():
        ink = theme.mix(theme.SEA, layout.CITY_COLOURS[city], 0.85)
        # The labels are placed for their English, so a much longer name shrinks.
        name = CITIES[city].name
        _, size = text.fit(
            name, call_in(ENGLISH, text.width, name, theme.BODY) + 16, theme.BODY, least=theme.DETAIL
        )
        canvas.text(label.name, name, size, ink, align="centre", halo=theme.SEA)
    _legend(canvas)


def _runway(canvas: Canvas, strip: Box, name: str) -> None:
    canvas.box(strip, theme.TARMAC, 10, theme.FAINT, 2)
    first = min(x for x, y in layout.CENTRES[LOOP:] if y == strip.cy)
    room = first - strip.x - 36
    canvas.text(
        (strip.x + 12, strip.cy), name, theme.BODY, theme.MUTED, "heavy", room=room, least=theme.DETAIL
    )
    for x in range(round(strip.x) + 14, round(strip.right) - 20, 26):
        for y in (strip.y + 5, strip.bottom - 8):
            canvas.box(Box(x, y, 13, 3), theme.FAINT)


def _legend(canvas: Canvas) -> None:
    """Draw each continent's colour, and the fee for one right there."""
    for cell, (continent, fee) in zip(
        layout.LEGEND.columns(len(BASE_FEES), 8), BASE_FEES.items(), strict=True
    ):
        canvas.box(cell, theme.PANEL, 10)
        name = {"North America": tr("N. America"), "South America": tr("S. America")}.get(
            continent, continent
        )
        words = f"{name} {pieces.thousands(fee, '')}"
        canvas.text(
            cell.centre,
            words,
            theme.BODY,
            layout.CONTINENT_COLOURS[continent],
            align="centre",
            room=cell.w - 4,
            least=theme.DETAIL,
        )


@sprite
def space_sprite(space: int) -> Image.Image:
    r, kind = radius(space), KINDS[space]
    canvas = Canvas.clear(2 * r + 32, 2 * r + 32)
    centre = canvas.bounds.centre
    if kind == "clouds":
        canvas.icon(centre, "cloud", 66, theme.NIGHT)
        canvas.icon(centre, "cloud", 56, CLOUD)
        return trimmed(canvas.image)
    fill, ink, symbol = _LOOKS.get(kind) or (theme.NIGHT, layout.CITY_COLOURS[CITY_AT[space]], "buildings")
    canvas.disc(centre, r, fill, ink if fill == theme.NIGHT else theme.NIGHT)
    if symbol:
        canvas.icon(centre, symbol, round(r * 1.2), ink)
    elif kind == "red":
        canvas.text(centre, "?", theme.BODY, ink, "heavy", "centre")
    elif kind != "blue":
        price = FUEL[space] if kind == "fuel" else RUNWAY_FEE
        canvas.text(centre, str(price // 1_000), theme.BODY, ink, "heavy", "centre")
    if kind == "fuel":
        canvas.disc((centre[0] + 20, centre[1] + 18), 14, theme.NIGHT)
        canvas.icon((centre[0] + 20, centre[1] + 18), "gas-pump", 22, ink)
    return trimmed(canvas.image)
