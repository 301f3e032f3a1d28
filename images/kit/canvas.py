"""A surface on which everything comes out with smooth edges."""

import math
from collections.abc import Iterable
from itertools import pairwise, product
from typing import Literal, Self

from PIL import Image, ImageChops, ImageDraw

from images.kit import geometry, text, theme
from images.kit.geometry import Box, Path, Point
from images.kit.sprites import sprite, trimmed
from images.kit.text import Weight
from images.kit.theme import Colour

Align = Literal["left", "centre", "right"]
TO_CENTRE: dict[Align, float] = {"left": 0.5, "centre": 0, "right": -0.5}
"""From where something is anchored to its centre, as a share of its width."""
Corner = tuple[int, int]

_OVERSAMPLE = 4
_LARGE_AREA = 500_000
"""Shapes that cover more pixels are oversampled only twice, to keep the scratch mask small."""
_LINE_PIECE = 96
"""Lines are drawn in pieces this long, because a long diagonal's mask would be nearly all empty."""


class Canvas:
    """A picture, or a transparent sprite, in the making.

    `box`, `disc`, `text`, `icon` and `paste` use cached masks and cost microseconds. `polygon` and `line`
    are oversampled on every call: a few are fine on each picture, and the rest belong in the static layer
    or in a `@sprite` function that returns `Canvas.clear(...).image`.
    """

    def __init__(self, image: Image.Image) -> None:
        self.image = image
        self.size = image.size

    @classmethod
    def board(cls, colour: Colour = theme.NIGHT) -> Self:
        """A whole empty picture."""
        return cls(Image.new("RGB", (theme.WIDTH, theme.HEIGHT), colour))

    @classmethod
    def clear(cls, w: float, h: float) -> Self:
        """A transparent canvas for a sprite."""
        return cls(Image.new("RGBA", (math.ceil(w), math.ceil(h))))

    @classmethod
    def mask(cls, w: float, h: float) -> Self:
        """An empty greyscale canvas: draw on it in white, and `stamp` its image."""
        return cls(Image.new("L", (round(w), round(h))))

    @property
    def bounds(self) -> Box:
        return Box(0, 0, *self.size)

    def paste(self, image: Image.Image, centre: Point) -> None:
        """Lay a sprite on the canvas."""
        self._lay(image, _corner(image, centre))

    def stamp(self, mask: Image.Image, centre: Point, colour: Colour) -> None:
        """Paint through a greyscale mask."""
        self._fill(mask, _corner(mask, centre), colour)

    def box(
        self, box: Box, fill: Colour | None, radius: float = 0, outline: Colour | None = None, width: int = 3
    ) -> None:
        """Draw a rounded rectangle. The outline lies inside it; with no fill, only that is drawn."""
        left, top, right, bottom = box.pixels
        if right <= left or bottom <= top:
            return
        r = min(round(radius), (right - left) // 2, (bottom - top) // 2)
        if fill and outline:
            self.box(box, outline, r)
            self.box(box.inset(width), fill, max(r - width, 0))
        elif fill:
            for side, x in enumerate((left, right - r) if r else ()):
                self._fill(_end(r, bottom - top, side), (x, top), fill)
            self._block(fill, left + r, top, right - r, bottom)
        elif outline:
            for (column, x), (row, y) in product(enumerate((left, right - r)), enumerate((top, bottom - r))):
                self._fill(_quadrant(r, width, column, row), (x, y), outline)
            self._block(outline, left + r, top, right - r, top + width)
            self._block(outline, left + r, bottom - width, right - r, bottom)
            self._block(outline, left, top + r, left + width, bottom - r)
            self._block(outline, right - width, top + r, right, bottom - r)

    def disc(
        self,
        centre: Point,
        radius: float,
        fill: Colour | None,
        outline: Colour | None = None,
        width: float = 3,
    ) -> None:
        """Draw a circle. The outline lies inside it; with no fill, it is a ring."""
        if fill:
            self.paste(_filled_disc(radius, fill, outline, width), centre)
        elif outline:
            self.stamp(_disc(radius, width), centre, outline)

    def polygon(self, points: Path, fill: Colour, outline: Colour | None = None, width: float = 3) -> None:
        """Draw a filled shape. The outline lies outside it."""
        if outline:
            self.shapes(outline, polygons=[points], lines=[[*points, points[0]]], width=2 * width)
        self.shapes(fill, polygons=[points])

    def line(self, path: Path, colour: Colour, width: float, dash: tuple[float, float] | None = None) -> None:
        """Draw a line with round ends and joints. `dash` is the length of a dash and of a gap."""
        on, off = dash or (_LINE_PIECE, 0)
        total = geometry.length(path)
        starts = (piece * (on + off) for piece in range(math.ceil(total / (on + off))))
        traces = (self._trace([], [geometry.section(path, start, start + on)], width) for start in starts)
        before, (x, y) = Image.new("L", (1, 1)), (0, 0)
        for mask, corner in filter(None, traces):
            # Where pieces overlap, a soft edge is painted only once, or it would show a nick.
            painted = Image.new("L", mask.size)
            painted.paste(before, (x - corner[0], y - corner[1]))
            solid = ImageChops.subtract(mask, Image.new("L", mask.size, 254), scale=1 / 256)
            self._fill(ImageChops.lighter(ImageChops.subtract(mask, painted), solid), corner, colour)
            before, (x, y) = mask, corner

    def shapes(
        self, colour: Colour, polygons: Iterable[Path] = (), lines: Iterable[Path] = (), width: float = 1
    ) -> None:
        """Draw polygons and lines in one colour and one pass, so that no seam shows where they touch."""
        if traced := self._trace(list(polygons), list(lines), width):
            self._fill(*traced, colour)

    def text(
        self,
        at: Point,
        words: str,
        size: int = theme.BODY,
        colour: Colour = theme.WHITE,
        weight: Weight = "bold",
        align: Align = "left",
        room: float | None = None,
        least: int | None = None,
        halo: Colour | None = None,
    ) -> float:
        """Write one line and return its width. The y of `at` is the middle of the capitals.

        Text wider than `room` shrinks as far as `least` and is then cut with an ellipsis. A `halo` keeps
        it legible over a map. Pass a person's name through `text.drawable` first.
        """
        words = str(words)
        if room is not None:
            words, size = text.fit(words, room, size, weight, least)
        wide = text.width(words, size, weight)
        x = at[0] + wide * TO_CENTRE[align]
        mask = text.tight_lettering(words, size, weight)
        if halo:
            for angle in range(0, 360, 30):
                self.stamp(mask, geometry.step((x, at[1]), angle, size / 9), halo)
        self.stamp(mask, (x, at[1]), colour)
        return wide

    def icon(self, centre: Point, name: str, size: int, colour: Colour = theme.WHITE) -> None:
        """Draw a pictogram such as "wrench", "gas-pump" or "cloud"; assets/fonts/icons.json lists them."""
        self.stamp(text.icon(name, size), centre, colour)

    def inlay(self, layer: "Canvas", box: Box, radius: float = 0) -> None:
        """Copy the part of an opaque `layer` that lies in `box`, with rounded corners: a way to clip."""
        part = layer.image.crop(box.pixels)
        window = Canvas.mask(*part.size)
        window.box(window.bounds, theme.WHITE, radius)
        part.putalpha(window.image)
        self._lay(part, box.pixels[:2])

    def _trace(
        self, polygons: list[Path], lines: list[Path], width: float
    ) -> tuple[Image.Image, Corner] | None:
        """A mask of these shapes and where it lies, unless they are off the canvas."""
        xs, ys = zip(*(point for path in (*polygons, *lines) for point in path), strict=True)
        left, top = max(math.floor(min(xs) - width), 0), max(math.floor(min(ys) - width), 0)
        w = min(math.ceil(max(xs) + width), self.size[0]) - left
        h = min(math.ceil(max(ys) + width), self.size[1]) - top
        if w <= 0 or h <= 0:
            return None
        scale = _OVERSAMPLE if w * h < _LARGE_AREA else 2
        mask = Image.new("L", (w * scale, h * scale))
        draw, r = ImageDraw.Draw(mask), width * scale / 2
        for polygon in polygons:
            draw.polygon([((x - left) * scale, (y - top) * scale) for x, y in polygon], 255)
        for line in lines:
            points = [((x - left) * scale, (y - top) * scale) for x, y in line]
            for leg in pairwise(points):
                draw.line(leg, 255, round(2 * r))
            for x, y in points if r > 2 else ():
                draw.ellipse((x - r + 0.5, y - r + 0.5, x + r - 0.5, y + r - 0.5), 255)
        return mask.reduce(scale), (left, top)

    def _lay(self, sprite: Image.Image, corner: Corner) -> None:
        if self.image.mode == "RGBA":
            self.image.alpha_composite(sprite, corner)
        else:
            self.image.paste(sprite, corner, sprite)

    def _fill(self, mask: Image.Image, corner: Corner, colour: Colour) -> None:
        if self.image.mode == "RGBA":
            layer = Image.new("RGBA", mask.size, colour)
            layer.putalpha(mask)
            self._lay(layer, corner)
        else:
            self.image.paste(colour, corner, mask)

    def _block(self, colour: Colour, left: int, top: int, right: int, bottom: int) -> None:
        if right > left and bottom > top:
            self.image.paste(colour, (left, top, right, bottom))


def _corner(image: Image.Image, centre: Point) -> Corner:
    width, height = image.size
    return math.floor(centre[0] - width / 2 + 0.5), math.floor(centre[1] - height / 2 + 0.5)


@sprite
def _disc(radius: float, width: float) -> Image.Image:
    side = 2 * math.ceil(radius) * _OVERSAMPLE
    mask = Image.new("L", (side, side))
    edge = round(side / 2 - radius * _OVERSAMPLE)
    for inset, value in ((edge, 255), (edge + round(width * _OVERSAMPLE), 0)):
        if 2 * inset < side - 1:
            ImageDraw.Draw(mask).ellipse((inset, inset, side - 1 - inset, side - 1 - inset), value)
    return mask.reduce(_OVERSAMPLE)


@sprite
def _filled_disc(radius: float, fill: Colour, outline: Colour | None, width: float) -> Image.Image:
    canvas = Canvas.clear(*_disc(radius, radius).size)
    canvas.stamp(_disc(radius, radius), canvas.bounds.centre, outline or fill)
    if outline:
        canvas.stamp(_disc(radius - width, radius - width), canvas.bounds.centre, fill)
    return trimmed(canvas.image)


@sprite
def _quadrant(radius: int, width: int, column: int, row: int) -> Image.Image:
    x, y = column * radius, row * radius
    return _disc(radius, width).crop((x, y, x + radius, y + radius))


@sprite
def _end(radius: int, height: int, side: int) -> Image.Image:
    """The left or right end of a rounded box."""
    mask = Image.new("L", (radius, height), 255)
    for row, y in enumerate((0, height - radius)):
        mask.paste(_quadrant(radius, radius, side, row), (0, y))
    return mask
