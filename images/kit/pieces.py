"""Things on the table: dice, cards, panels, tags and bars."""

from collections.abc import Sequence

from PIL import Image

from games.formatting import decimal_mark, in_currency
from images.kit import geometry, text, theme
from images.kit.canvas import TO_CENTRE, Align, Canvas
from images.kit.geometry import Box, Point
from images.kit.sprites import sprite, trimmed
from images.kit.theme import Colour, Livery

CARD_SHADOW = theme.mix(theme.PAPER_SHADE, theme.NIGHT, 0.45)
_PIPS = {1: (4,), 2: (2, 6), 3: (2, 4, 6), 4: (0, 2, 6, 8), 5: (0, 2, 4, 6, 8), 6: (0, 2, 3, 5, 6, 8)}
"""Places on a three-by-three grid."""


def die(canvas: Canvas, at: Point, value: int, size: int = 72, faded: bool = False, tilt: int = 0) -> None:
    """Draw a die. `faded` is for one that was thrown but not played."""
    canvas.paste(_die(value, size, faded, tilt), at)


def dice(canvas: Canvas, centre: Point, values: Sequence[int], size: int = 72) -> None:
    """Draw a throw, side by side and a little askew. Two dice take about 2.4 times `size`."""
    for index, at in enumerate(geometry.spread(centre, len(values), size * 1.22)):
        die(canvas, at, values[index], size, tilt=7 if index % 2 else -8)


def panel(canvas: Canvas, box: Box, lit: Livery | None = None) -> None:
    """Draw a dark panel, or one that is `lit` in a seat's colour."""
    if lit:
        canvas.box(box, lit.tint, theme.RADIUS, lit.colour, 6)
    else:
        canvas.box(box, theme.PANEL, theme.RADIUS)


def card(
    canvas: Canvas, box: Box, title: str = "", band: Colour = theme.ACCENT, size: int = theme.BODY
) -> Box:
    """Draw a paper card, with any `title` on a coloured band, and return the room below the band."""
    canvas.box(box.moved(0, 5), CARD_SHADOW, theme.RADIUS)
    canvas.box(box, theme.PAPER, theme.RADIUS)
    top = box._replace(h=round(size * 1.6) if title else 0)
    if title:
        card_band(canvas, top, band)
        canvas.text(top.centre, title, size, theme.ink_on(band), "heavy", "centre", box.w - 24, theme.DETAIL)
    return Box(box.x, top.bottom, box.w, box.h - top.h).inset(14, 8)


def card_band(canvas: Canvas, box: Box, colour: Colour) -> None:
    """Draw the top of a card: a box with only its upper corners rounded."""
    canvas.box(box, colour, theme.RADIUS)
    canvas.box(box.rows(2)[1], colour)


def tag(
    canvas: Canvas,
    at: Point,
    words: str,
    fill: Colour = theme.ACCENT,
    size: int = theme.BODY,
    align: Align = "centre",
    ink: Colour | None = None,
    outline: Colour | None = None,
) -> Box:
    """Draw a few words on a small sign, and return where it lies."""
    w = round(text.width(words, size, "heavy") + size * 0.6)
    box = Box.around((at[0] + w * TO_CENTRE[align], at[1]), w, size * 1.3)
    canvas.paste(_tag(str(words), w, fill, size, ink or theme.ink_on(fill), outline), box.centre)
    return box


def progress(canvas: Canvas, box: Box, share: float, colour: Colour, track: Colour = theme.NIGHT) -> None:
    """Draw a bar filled to `share`, held between 0 and 1."""
    canvas.box(box, track, box.h / 2)
    if share > 0:
        canvas.box(box._replace(w=max(box.w * min(share, 1), box.h)), colour, box.h / 2)


def hold_short_line(canvas: Canvas, box: Box) -> None:
    """Draw the taxiway marking that the project is named for: two solid lines over two dashed ones."""
    stripes = box.rows(7)[::2]
    for stripe in stripes[:2]:
        canvas.box(stripe, theme.ACCENT)
    for stripe in stripes[2:]:
        for dash in stripe.columns(max(round(box.w / box.h / 0.75), 2), box.h * 0.3):
            canvas.box(dash, theme.ACCENT)


def thousands(amount: int, unit: str = "$") -> str:
    """Money in few characters: $950, $14k, $12.5k, $1.25M. It is cut, never rounded up to a target."""
    size = abs(amount)
    if size >= 1_000_000:
        figure = f"{size // 10_000 / 100:g}M"
    else:
        figure = f"{size // 100 / 10:g}k" if size >= 1_000 else str(size)
    return ("−" if amount < 0 else "") + in_currency(figure.replace(".", decimal_mark()), unit + "{amount}")


@sprite
def _tag(words: str, w: int, fill: Colour, size: int, ink: Colour, outline: Colour | None) -> Image.Image:
    canvas = Canvas.clear(w + 6, round(size * 1.3) + 6)
    if outline:
        canvas.box(canvas.bounds, outline, size * 0.3 + 3)
    canvas.box(canvas.bounds.inset(3), fill, size * 0.3)
    canvas.text(canvas.bounds.centre, words, size, ink, "heavy", "centre")
    return trimmed(canvas.image)


@sprite
def _die(value: int, size: int, faded: bool, tilt: int) -> Image.Image:
    large = size * 3
    canvas = Canvas.clear(large * 4 / 3, large * 4 / 3)
    face = Box.around(canvas.bounds.centre, large, large)
    canvas.box(face.inset(-large / 24), theme.NIGHT, large / 4)
    canvas.box(face, theme.RAISED if faded else theme.MUTED, large / 5)
    face = face._replace(h=large * 0.93)
    canvas.box(face, theme.FAINT if faded else theme.WHITE, large / 5)
    for pip in _PIPS[value]:
        at = face.cx + (pip % 3 - 1) * large * 0.26, face.cy + (pip // 3 - 1) * large * 0.255
        canvas.disc(at, large * (0.14 if value == 1 else 0.1), theme.INK)
    return trimmed(canvas.image.rotate(-tilt, Image.Resampling.BILINEAR).reduce(3))
