"""What never changes in a picture, drawn once."""

from collections.abc import Callable, Iterable
from functools import partial
from threading import Lock
from typing import TYPE_CHECKING, TypeVar

from images.kit.canvas import Canvas
from images.kit.theme import Colour

if TYPE_CHECKING:
    from images.kit.png import IndexedCanvas

T = TypeVar("T")

_DRAWING = Lock()


class Backdrop:
    """A static layer, and the palette for every picture that is drawn on it. It takes about 3 MB.

    Name in `colours` any that you fill with, and that is neither the theme's nor flat in the layer.
    """

    def __init__(self, layer: Canvas, colours: Iterable[Colour] = ()) -> None:
        # The bot's own process only describes pictures, and so is spared numpy.
        from images.kit.palette import Palette
        from images.kit.png import IndexedCanvas

        palette = Palette(layer.image, colours)
        self._new_canvas = partial(IndexedCanvas, palette.nearest(layer.image), palette)

    def paint(self, draw: Callable[[Canvas, T], None], subject: T) -> bytes:
        """Draw `subject` on a fresh canvas and return the PNG. Safe on several threads.

        Each of a board's hundreds of pastes lets go of the interpreter's lock, so two threads that draw at
        once spend their time passing it to and fro. One draws while the other encodes.
        """
        canvas = self.canvas()
        with _DRAWING:
            draw(canvas, subject)
        return canvas.png()

    def canvas(self) -> "IndexedCanvas":
        """A fresh copy to draw on."""
        return self._new_canvas()
