"""The parts of the board that never change: the map, the track, the runways and the spaces."""

from itertools import pairwise

from PIL import Image

from games.jumbojet.board import BASE_FEES, CITIES, CITY_AT, FUEL, GROUND, HOME, KINDS, LOOP, RUNWAY_FEE
from images.jumbojet import layout
from images.kit import maps, pieces, text, theme
from images.kit.canvas import Canvas
from images.kit.geometry import Box
from images.kit.sprites import packed, sprite

TRACK = "#7C9BC7"
RED = "#C8404F"
BLUE = "#3F7CC4"
CLOUD = "#C9D6E8"

_LOOKS = {
    "home": (theme.PAPER, "air-traffic-control"),
    "arrows": (BLUE, "arrows-left-right"),
    "red": (RED, None),
    "fuel": (theme.ACCENT, "gas-pump"),
    "tailwind": (BLUE, "dice-five"),
    "blue": (BLUE, None),
    "white": (theme.WHITE, None),
}


def radius(space: int) -> int:
    return 29 if space >= LOOP else {"home": 34, "city": 27, "blue": 15}.get(KINDS[space], 23)


def draw_static(canvas: Canvas) -> None:
    maps.draw_world(canvas, layout.projection(), layout.MAP)
    for start, end in (*pairwise((*range(LOOP), 0)), *pairwise((0, *GROUND))):
        for piece in layout.link(start, end):
            canvas.line(piece, TRACK, 7)
    _runway(canvas, layout.LANDING_STRIP, "LANDING")
    _runway(canvas, layout.TAKEOFF_STRIP, "TAKE-OFF")
    for space, centre in enumerate(layout.CENTRES):
        canvas.paste(space_sprite(space), centre)
    canvas.text(layout.HOME_LABEL, HOME.name, theme.BODY, theme.WHITE, "heavy", "centre", halo=theme.SEA)
    _legend(canvas)


def _runway(canvas: Canvas, strip: Box, name: str) -> None:
    canvas.box(strip, theme.TARMAC, 10, theme.MUTED, 2)
    canvas.text((strip.x + 12, strip.cy), name, theme.BODY, theme.WHITE, "heavy")
    for x in range(round(strip.x) + 14, round(strip.right) - 20, 26):
        for y in (strip.y + 5, strip.bottom - 8):
            canvas.box(Box(x, y, 13, 3), theme.FAINT)


def _legend(canvas: Canvas) -> None:
    """Draw each continent's colour, and the fee for one right there."""
    for cell, (continent, fee) in zip(
        layout.LEGEND.columns(len(BASE_FEES), 8), BASE_FEES.items(), strict=True
    ):
        canvas.box(cell, theme.PANEL, 10)
        name = continent.replace("North", "N.").replace("South", "S.")
        words = f"{name} {pieces.thousands(fee, '')}"
        canvas.text(cell.centre, words, theme.BODY, layout.CONTINENT_COLOURS[continent], align="centre")


@sprite
def space_sprite(space: int) -> Image.Image:
    r, kind = radius(space), KINDS[space]
    canvas = Canvas.clear(2 * r + 32, 2 * r + 32)
    centre = x, y = canvas.bounds.centre
    if kind == "clouds":
        canvas.icon(centre, "cloud", 66, theme.NIGHT)
        canvas.icon(centre, "cloud", 56, CLOUD)
        return packed(canvas.image)
    fill, symbol = _LOOKS.get(kind) or (layout.CITY_COLOURS[CITY_AT[space]], "buildings")
    canvas.disc(centre, r, fill, theme.NIGHT, 3)
    if symbol:
        canvas.icon(centre, symbol, round(r * 1.25), theme.ink_on(fill))
    if kind == "red":
        canvas.text(centre, "?", theme.BODY, theme.WHITE, "heavy", "centre")
    elif kind == "white":
        canvas.text(centre, str(RUNWAY_FEE // 1_000), theme.BODY, theme.INK, "heavy", "centre")
    elif kind == "fuel":
        canvas.disc((x + 19, y + 19), 17, theme.NIGHT)
        canvas.text((x + 19, y + 19), str(FUEL[space] // 1_000), theme.BODY, theme.ACCENT, "heavy", "centre")
    return packed(canvas.image)


@sprite
def city_name(city: str) -> Image.Image:
    name, colour = CITIES[city].name, layout.CITY_COLOURS[city]
    canvas = Canvas.clear(text.width(name, theme.BODY) + 16, 52)
    canvas.text(canvas.bounds.centre, name, theme.BODY, colour, align="centre", halo=theme.SEA)
    return packed(canvas.image)
