"""The 256 colours of a picture, and how any two of them blend."""

import math
import weakref
from collections.abc import Iterable
from typing import cast

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from images.kit import theme
from images.kit.theme import Colour

Rgb = tuple[int, int, int]
Pixels = NDArray[np.uint8]
"""Rows of indexes into a palette."""
Inks = NDArray[np.uint16] | NDArray[np.uint32]
"""For each pixel of a mask or a sprite, where its row of blends begins: see `Palette._all_blends`."""

_OPACITIES = 16
_DARKS = (theme.NIGHT, theme.PANEL, theme.RAISED, theme.TARMAC, theme.SEA, theme.LAND)
_ON_DARK = (theme.WHITE, theme.MUTED, theme.FAINT, theme.ACCENT, theme.GOOD, theme.BAD, theme.PAPER)
_ON_PAPER = (theme.INK, theme.INK_MUTED, theme.INK_GOOD, theme.INK_BAD, theme.PAPER_SHADE)
_FLAT = 1500
"""A colour that covers this many pixels of the static layer is kept exactly."""
_MOST_EXACT = 110


class Palette:
    """The theme's colours, the liveries' colours and tints, a layer's flat colours and `extras`, exactly.

    The rest of it is blends for smooth edges. Any other colour comes out as its nearest neighbour.
    """

    def __init__(self, layer: Image.Image, extras: Iterable[Colour]) -> None:
        self.colours = b"".join(map(bytes, _choose(layer, list(extras))))
        self._image = Image.new("P", (1, 1))
        self._image.putpalette(self.colours)
        self._blends = self._all_blends()
        self._indexes: dict[Colour, int] = {}
        self._inks: dict[int, Inks] = {}

    def nearest(self, image: Image.Image) -> Pixels:
        return np.asarray(image.convert("RGB").quantize(palette=self._image, dither=Image.Dither.NONE))

    def index(self, colour: Colour) -> int:
        if colour not in self._indexes:
            self._indexes[colour] = self.nearest(Image.new("RGB", (1, 1), colour)).item()
        return self._indexes[colour]

    def inks(self, image: Image.Image) -> Inks:
        """Prepare a mask or a sprite for `blend`. The result is kept for as long as the image is."""
        if id(image) not in self._inks:
            self._inks[id(image)] = _mask_inks(image) if image.mode == "L" else self._sprite_inks(image)
            weakref.finalize(image, self._inks.pop, id(image), None)
        return self._inks[id(image)]

    def blend(self, inks: Inks, under: Pixels, colour: Colour | None) -> Pixels:
        """Return `under` with a sprite's inks on it, or with a mask's in a `colour`."""
        blends = self._blends[self.index(colour)] if colour else self._blends
        return blends.take(inks + under)

    def _sprite_inks(self, sprite: Image.Image) -> Inks:
        return self.nearest(sprite) * np.uint32(_OPACITIES * 256) + _mask_inks(sprite.getchannel("A"))

    def _all_blends(self) -> Pixels:
        """The index that results, by the colour on top, its opacity, and the colour under it."""
        rgb = np.frombuffer(self.colours.ljust(3 * 256, b"\0"), np.uint8).reshape(256, 3)
        top, under = (Image.fromarray(pairs) for pairs in np.broadcast_arrays(rgb[:, None], rgb[None, :]))
        steps = [self.nearest(Image.blend(under, top, n / (_OPACITIES - 1))) for n in range(_OPACITIES)]
        blends = np.stack(steps, axis=1)
        blends[:, 0], blends[:, -1] = np.arange(256), np.arange(256)[:, None]
        return blends


def _mask_inks(mask: Image.Image) -> NDArray[np.uint16]:
    opacities: NDArray[np.integer] = np.asarray(mask) // (256 // _OPACITIES)
    return opacities.astype(np.uint16) * np.uint16(256)


def _choose(layer: Image.Image, extras: list[Colour]) -> list[Rgb]:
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
    return _distinct([*exact, *zip(cut[::3], cut[1::3], cut[2::3], strict=True)])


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
