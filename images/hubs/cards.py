"""Airport cards: face up, face down, and as a chip."""

from typing import NamedTuple

from PIL import Image

from games.formatting import format_money
from games.hubs.cards import CARDS, Code, Region
from games.language import current, lazy, tr
from images.hubs.places import PLACES
from images.kit import geometry, pieces, text, theme, tokens
from images.kit.canvas import Canvas
from images.kit.geometry import Box, Point
from images.kit.sprites import sprite, tracing, trimmed
from images.kit.theme import Colour

WIDTH, HEIGHT = 220, 256
_SHADOW = 6
"""Of a card on the table. A card of any other size is this one scaled by its width."""


class Suit(NamedTuple):
    label: str
    colour: Colour
    icon: str


SUITS: dict[Region, Suit] = {
    "East": Suit(lazy("East"), theme.PASTELS[1], "buildings"),
    "Central": Suit(lazy("Central"), theme.PASTELS[3], "tree-evergreen"),
    "West": Suit(lazy("West"), theme.PASTELS[2], "sun"),
    "International": Suit(lazy("Int’l"), theme.PASTELS[0], "globe-hemisphere-west"),
}


def suit(code: Code) -> Suit:
    return SUITS[CARDS[code].region]


def face(canvas: Canvas, box: Box, code: Code, ring: Colour | None = None) -> None:
    """Draw a card face up. One that is tall enough also shows its gates as a row of aircraft."""
    card, scale = CARDS[code], box.w / WIDTH
    if ring:
        _ring(canvas, box, ring)
    pieces.card(canvas, box)
    band, look = box._replace(h=round(54 * scale)), suit(code)
    pieces.card_band(canvas, band, look.colour)
    _labelled(canvas, band.centre, look.icon, look.label, round(theme.BODY * scale), theme.INK)

    def line(y: float, words: str, size: int, colour: Colour, weight: text.Weight) -> None:
        at, room = (box.cx, box.y + y * scale), box.w - 14 * scale
        canvas.text(at, words, round(size * scale), colour, weight, "centre", room, round(theme.BODY * scale))

    line(104, code, 76, theme.INK, "heavy")
    line(162, PLACES[code].city, theme.BODY, theme.INK_MUTED, "bold")

    foot = Box(box.x + 12 * scale, box.bottom - 62 * scale, box.w - 24 * scale, 62 * scale)
    if foot.y - box.y > 220 * scale:
        for at in geometry.spread((box.cx, foot.y - 27 * scale), card.gates, 39 * scale):
            tokens.silhouette(canvas, at, theme.INK, 0, round(35 * scale))
    canvas.box(foot._replace(h=3), theme.PAPER_SHADE)
    key, small = round(theme.KEY * scale), round(theme.BODY * scale)
    wide = canvas.text((foot.x, foot.cy), str(card.gates), key, theme.INK, "heavy")
    baseline = foot.cy + (key - small) * text.CAP_HEIGHT / 2
    revenue = format_money(card.revenue).replace("\N{NO-BREAK SPACE}", "")
    paid = canvas.text((foot.right, foot.cy), revenue, key, theme.INK_GOOD, "heavy", "right")
    at, room = (foot.x + wide + 6 * scale, baseline), foot.w - wide - paid - 6 * scale
    # Translators: on a card, after a number from 2 to 5. There is room for about six letters.
    canvas.text(at, tr("gates"), small, theme.INK_MUTED, "medium", room=room, least=round(20 * scale))


def placed(canvas: Canvas, box: Box, code: Code, ring: Colour | None = None) -> None:
    """Draw a card of the usual size face up. It is quicker than `face`, since each is drawn only once."""
    if ring:
        _ring(canvas, box, ring)
    canvas.paste(_placed(code, current()), (box.cx, box.cy + _SHADOW / 2))


def _ring(canvas: Canvas, box: Box, colour: Colour) -> None:
    canvas.box(Box(box.x, box.y, box.w, box.h + 4).inset(-9), colour, theme.RADIUS + 9)


@tracing
def _placed(code: Code, _language: str) -> Image.Image:
    canvas = Canvas.clear(WIDTH, HEIGHT + _SHADOW)
    face(canvas, Box(0, 0, WIDTH, HEIGHT), code)
    return trimmed(canvas.image)


def back(canvas: Canvas, at: Point, width: int, tilt: int = 0) -> None:
    canvas.paste(_back(width, tilt), at)


def chip(canvas: Canvas, box: Box, code: Code, hub: bool = False) -> None:
    """Draw a card's code and region in one line. A hub's is in full colour."""
    look = suit(code)
    ink = theme.INK if hub else look.colour
    canvas.box(box, look.colour if hub else theme.NIGHT, 10)
    _labelled(canvas, box.centre, look.icon, code, theme.BODY, ink)


def _labelled(canvas: Canvas, centre: Point, icon: str, words: str, size: int, ink: Colour) -> None:
    side, gap = round(size * 1.15), size / 5
    left = centre[0] - (side + gap + text.width(words, size, "heavy")) / 2
    canvas.icon((left + side / 2, centre[1]), icon, side, ink)
    canvas.text((left + side + gap, centre[1]), words, size, ink, "heavy")


@sprite
def _back(width: int, tilt: int) -> Image.Image:
    w = width * 2
    canvas = Canvas.clear(w * 1.8, w * 1.8)
    box = Box.around(canvas.bounds.centre, w, w * 1.35)
    canvas.box(box.inset(-w / 60), theme.NIGHT, w / 10)
    canvas.box(box, theme.LAND, w / 12, theme.PAPER, round(w / 20))
    for angle in range(0, 360, 45):
        end = geometry.step(box.centre, angle, w * (0.36 if angle % 180 else 0.5))
        canvas.shapes(theme.ACCENT, lines=[[box.centre, end]], width=w / 60)
        canvas.disc(end, w / 28, theme.ACCENT)
    canvas.disc(box.centre, w * 0.22, theme.NIGHT, theme.ACCENT, w / 40)
    tokens.silhouette(canvas, box.centre, theme.ACCENT, 45, round(w * 0.27))
    return canvas.image.rotate(-tilt, Image.Resampling.BILINEAR).reduce(2)
