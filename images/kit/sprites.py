"""Caches of drawn images. FreeType and supersampling are slow, and pasting is quick."""

from collections.abc import Callable, Hashable
from functools import cache, partial
from operator import call
from threading import Lock, RLock
from typing import ParamSpec, TypeVar, cast

from cachetools import LRUCache, cached
from PIL.Image import Image

from games.language import current

P = ParamSpec("P")
T = TypeVar("T")

BUDGET = 32 * 2**20
"""Bytes that all cached sprites together may take."""
TRACING_BUDGET = 34 * 2**20


class SpriteCache:
    """Images by the call that draws them. The least recently used go once they pass the budget."""

    def __init__(self, budget: int) -> None:
        self._images: LRUCache[Hashable, Image] = LRUCache(budget, getsizeof=_weight)
        self.get = cached(self._images, key=_key, lock=Lock())(call)

    @property
    def used(self) -> float:
        return self._images.currsize


def _key(*args: Hashable, **kwargs: Hashable) -> Hashable:
    return args, *kwargs.items()


def _weight(image: Image) -> int:
    bookkeeping = 1024
    # Pillow's bytes for each pixel, and those of `Palette.inks`.
    return image.width * image.height * (3 if image.mode == "L" else 8) + bookkeeping


_SPRITES = SpriteCache(BUDGET)
_TRACINGS = SpriteCache(TRACING_BUDGET)
_BUILDING = RLock()


def sprite(draw: Callable[P, Image]) -> Callable[P, Image]:
    """Cache a function from hashable arguments to an image. The image is shared: never draw on it."""
    return cast(Callable[P, Image], partial(_SPRITES.get, draw))


def tracing(draw: Callable[P, Image]) -> Callable[P, Image]:
    """Cache one of a limited set of slow shapes, apart from `sprite`, where names cannot push it out."""
    return cast(Callable[P, Image], partial(_TRACINGS.get, draw))


def trimmed(image: Image) -> Image:
    """A mask or sprite with less empty margin and the same centre. Pasting costs as much for empty pixels."""
    left, top, right, bottom = image.getbbox() or (0, 0, *image.size)
    x, y = min(left, image.width - right), min(top, image.height - bottom)
    return image.crop((x, y, image.width - x, image.height - y))


def once(build: Callable[[], T]) -> Callable[[], T]:
    """Build a static layer once for each language. Builds take turns, so their memory never adds up."""
    kept = cache(lambda _language: build())

    def get() -> T:
        with _BUILDING:
            return kept(current())

    return get
