"""Caches. FreeType and supersampling are slow, and pasting is quick."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from functools import partial, wraps
from threading import Lock, RLock
from typing import ParamSpec, TypeVar, cast

from PIL.Image import Image

P = ParamSpec("P")
T = TypeVar("T")

BUDGET = 32 * 2**20
"""Bytes that all cached sprites together may take."""
TRACING_BUDGET = 12 * 2**20


class SpriteCache:
    """Images by the call that draws them. The least recently used go once they pass the budget."""

    def __init__(self, budget: int) -> None:
        self.budget = budget
        self.used = 0
        self._images: OrderedDict[Hashable, Image] = OrderedDict()
        self._lock = Lock()

    def get(self, draw: Callable[..., Image], /, *args: Hashable, **kwargs: Hashable) -> Image:
        key = (draw, args, *kwargs.items())
        with self._lock:
            if (image := self._images.get(key)) is not None:
                self._images.move_to_end(key)
                return image
        image = draw(*args, **kwargs)
        with self._lock:
            if key not in self._images:
                self._images[key] = image
                self.used += _weight(image)
            while self.used > self.budget:
                self.used -= _weight(self._images.popitem(last=False)[1])
        return image


def _weight(image: Image) -> int:
    bookkeeping = 1024
    return image.width * image.height * (1 if image.mode == "L" else 4) + bookkeeping


_SPRITES = SpriteCache(BUDGET)
_TRACINGS = SpriteCache(TRACING_BUDGET)
_BUILDING = RLock()


def sprite(draw: Callable[P, Image]) -> Callable[P, Image]:
    """Cache a function from hashable arguments to an image. The image is shared: never draw on it."""
    return _cached_in(_SPRITES, draw)


def tracing(draw: Callable[P, Image]) -> Callable[P, Image]:
    """A `sprite` for one of a limited set of slow shapes, kept where names and figures cannot push it out."""
    return _cached_in(_TRACINGS, draw)


def _cached_in(cache: SpriteCache, draw: Callable[P, Image]) -> Callable[P, Image]:
    return cast(Callable[P, Image], partial(cache.get, draw))


def trimmed(image: Image) -> Image:
    """A mask or sprite with less empty margin and the same centre. Pasting costs as much for empty pixels."""
    left, top, right, bottom = image.getbbox() or (0, 0, *image.size)
    x, y = min(left, image.width - right), min(top, image.height - bottom)
    return image.crop((x, y, image.width - x, image.height - y))


def packed(image: Image) -> Image:
    """A finished sprite, trimmed and with its alpha premultiplied, which more than halves a paste's time."""
    return trimmed(image).convert("RGBa")


def once(build: Callable[[], T]) -> Callable[[], T]:
    """Build a static layer on first use and keep it. Builds take turns, so their memory never adds up."""
    kept: list[T] = []

    @wraps(build)
    def get() -> T:
        if not kept:
            with _BUILDING:
                if not kept:
                    kept.append(build())
        return kept[0]

    return get
