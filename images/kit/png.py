"""From a canvas to a small PNG, by way of a palette that is worked out once."""

import math
import struct
from collections.abc import Callable, Iterable
from threading import Lock
from typing import TypeVar, cast

from isal import isal_zlib
from PIL import Image

from images.kit import theme
from images.kit.canvas import Canvas
from images.kit.theme import Colour

T = TypeVar("T")
Rgb = tuple[int, int, int]

_DARKS = (theme.NIGHT, theme.PANEL, theme.RAISED, theme.TARMAC, theme.SEA, theme.LAND)
_ON_DARK = (theme.WHITE, theme.MUTED, theme.FAINT, theme.ACCENT, theme.GOOD, theme.BAD, theme.PAPER)
_ON_PAPER = (theme.INK, theme.INK_MUTED, theme.INK_GOOD, theme.INK_BAD, theme.PAPER_SHADE)
_FLAT = 1500
"""A colour that covers this many pixels of the static layer is kept exactly."""
_MOST_EXACT = 110
_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_INDEXED_COLOUR = 3
_DRAWING = Lock()


class Backdrop:
    """A static layer, and the palette for every picture that is drawn on it. It takes about 2 MB.

    The palette has, exactly, the theme's colours, each livery's colour and tint, the layer's flat colours
    and `colours`; the rest of it is blends for smooth edges. Name in `colours` any other that you fill
    with: it would come out as its nearest neighbour.
    """

    def __init__(self, layer: Canvas, colours: Iterable[Colour] = ()) -> None:
        self._palette = _palette(layer.image, list(colours))
        # This also has Pillow build the palette's look-up table before threads share it.
        self._layer = self._indexed(layer)

    def paint(self, draw: Callable[[Canvas, T], None], subject: T) -> bytes:
        """Draw `subject` on a fresh canvas and return the PNG. Safe on several threads.

        Pillow lets go of the interpreter's lock for each of a board's hundreds of pastes, so two threads
        that draw at once spend their time passing it to and fro. One draws while the other encodes.
        """
        canvas = self.canvas()
        with _DRAWING:
            draw(canvas, subject)
        return self.png(canvas)

    def canvas(self) -> Canvas:
        """A fresh copy to draw on."""
        return Canvas(self._layer.convert("RGB"))

    def png(self, canvas: Canvas) -> bytes:
        return _encode(self._indexed(canvas))

    def _indexed(self, canvas: Canvas) -> Image.Image:
        return canvas.image.quantize(palette=self._palette, dither=Image.Dither.NONE)


def _encode(indexed: Image.Image) -> bytes:
    """Write a PNG with ISA-L, which deflates five times as fast as Pillow's writer, and 6% larger."""
    width, height = indexed.size
    # Each row starts with its filter type. A stride one longer than the row supplies a 0, for none.
    rows, packer = memoryview(indexed.tobytes("raw", "P", width + 1)), isal_zlib.compressobj(2)
    chunks = (
        b"IHDR" + struct.pack(">II5B", width, height, 8, _INDEXED_COLOUR, 0, 0, 0),
        b"PLTE" + bytes(indexed.getpalette() or ()),
        b"IDAT" + packer.compress(b"\0") + packer.compress(rows[:-1]) + packer.flush(),
        b"IEND",
    )
    return _SIGNATURE + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", isal_zlib.crc32(chunk))
        for chunk in chunks
    )


def _palette(layer: Image.Image, extras: list[Colour]) -> Image.Image:
    liveries = [livery.colour for livery in theme.LIVERIES]
    tints = [livery.tint for livery in theme.LIVERIES]
    named = [*liveries, *_DARKS, *_ON_DARK, *_ON_PAPER, *extras, *tints, *theme.PASTELS]
    counts = sorted(cast(list[tuple[int, Rgb]], layer.getcolors(2**18) or []), reverse=True)
    exact = _distinct([*map(theme.rgb, named), *(c for count, c in counts if count >= _FLAT)])[:_MOST_EXACT]

    edges = [(colour, theme.NIGHT) for colour in (*liveries, *_ON_DARK, *theme.PASTELS, *extras)]
    edges += [(colour, theme.ink_on(colour)) for colour in (*liveries, *extras)]
    edges += [(colour, theme.PAPER) for colour in (*_ON_PAPER, *extras)]
    edges += [(colour, theme.PANEL) for colour in (*liveries, *_ON_DARK)]
    edges += [(tint, theme.WHITE) for tint in tints]
    blends = [theme.rgb(theme.mix(a, b, step / 12)) for a, b in edges for step in range(1, 12)]
    blends += [colour for _, colour in counts[:1000]]
    sample = Image.frombytes("RGB", (len(blends), 1), b"".join(map(bytes, blends)))
    cut = sample.quantize(256 - len(exact), Image.Quantize.MEDIANCUT, kmeans=2).getpalette() or []

    palette = Image.new("P", (1, 1))
    colours = _distinct([*exact, *zip(cut[::3], cut[1::3], cut[2::3], strict=True)])
    palette.putpalette(b"".join(map(bytes, colours)))
    return palette


def _distinct(colours: Iterable[Rgb]) -> list[Rgb]:
    """The colours, without any that would be chosen in place of an earlier one."""
    kept: list[Rgb] = []
    for colour in colours:
        if all(_keeps_its_place(other, colour) and _keeps_its_place(colour, other) for other in kept):
            kept.append(colour)
    return kept


def _keeps_its_place(colour: Rgb, rival: Rgb) -> bool:
    """Whether Pillow, which looks up the top six bits of each channel, picks `colour` over `rival`."""
    looked_up = [channel & 0xFC for channel in colour]
    return math.dist(looked_up, colour) < math.dist(looked_up, rival)
