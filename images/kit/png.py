"""Draws straight in a palette's indexes, which is what a small PNG holds."""

import struct

import numpy as np
from isal import isal_zlib
from PIL import Image

from images.kit.canvas import Canvas, Corner
from images.kit.palette import Palette, Pixels
from images.kit.theme import Colour

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_INDEXED_COLOUR = 3


class IndexedCanvas(Canvas):
    """A canvas with no `image`. Going to RGB and back would take a third of a picture's time."""

    def __init__(self, pixels: Pixels, palette: Palette) -> None:
        height, width = pixels.shape
        # In a PNG each row starts with its filter type, which is 0 for none.
        self._rows = np.zeros((height, 1 + width), np.uint8)
        self._pixels, self._palette = self._rows[:, 1:], palette
        self._pixels[:] = pixels
        self.size = width, height

    def png(self) -> bytes:
        """Encode it with ISA-L, which deflates five times as fast as Pillow's writer, and 6% larger."""
        chunks = (
            b"IHDR" + struct.pack(">II5B", *self.size, 8, _INDEXED_COLOUR, 0, 0, 0),
            b"PLTE" + self._palette.colours,
            b"IDAT" + isal_zlib.compress(self._rows.data, 2),
            b"IEND",
        )
        return _SIGNATURE + b"".join(
            struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", isal_zlib.crc32(chunk))
            for chunk in chunks
        )

    def _lay(self, sprite: Image.Image, corner: Corner) -> None:
        self._blend(sprite, corner)

    def _fill(self, mask: Image.Image, corner: Corner, colour: Colour) -> None:
        self._blend(mask, corner, colour)

    def _block(self, colour: Colour, left: int, top: int, right: int, bottom: int) -> None:
        self._within(left, top, right, bottom).fill(self._palette.index(colour))

    def _blend(self, image: Image.Image, corner: Corner, colour: Colour | None = None) -> None:
        inks = self._palette.inks(image)
        (left, top), (height, width) = corner, inks.shape
        under = self._within(left, top, left + width, top + height)
        if under.shape != inks.shape:
            inks = inks[max(-top, 0) :, max(-left, 0) :][: under.shape[0], : under.shape[1]]
        under[:] = self._palette.blend(inks, under, colour)

    def _within(self, left: int, top: int, right: int, bottom: int) -> Pixels:
        return self._pixels[max(top, 0) : max(bottom, 0), max(left, 0) : max(right, 0)]
