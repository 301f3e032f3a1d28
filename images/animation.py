"""Boards in a row, as a GIF of bounded size."""

from collections.abc import Callable
from io import BytesIO

from PIL import Image

SIZE = (800, 600)
MOST_FRAMES = 60
"""All frames are in memory at once, so a longer game is sampled evenly."""
FRAME_MS = 600
LAST_FRAME_MS = 4000


class TooLarge(Exception):
    """Not even the first and last board fit."""


def shown(count: int) -> list[int]:
    """Which of so many boards `animate` asks for."""
    return _evenly(count, MOST_FRAMES)


def animate(paint: Callable[[int], bytes], count: int, limit: int) -> tuple[bytes, int]:
    """The GIF of `paint(0)` to `paint(count - 1)` within `limit` bytes, and how many of them it shows."""
    first = Image.open(BytesIO(paint(0)))
    # Every board of a game has the same palette, so unchanged areas stay equal and are stored once.
    frames = [_frame(paint(n), first) for n in shown(count)]
    while True:
        file = BytesIO()
        durations = [FRAME_MS] * (len(frames) - 1) + [LAST_FRAME_MS]
        frames[0].save(file, "GIF", save_all=True, append_images=frames[1:], duration=durations, loop=0)
        if file.tell() <= limit:
            return file.getvalue(), len(frames)
        if len(frames) <= 2:
            raise TooLarge
        frames = [frames[n] for n in _evenly(len(frames), max(2, len(frames) // 2))]


def _frame(png: bytes, palette: Image.Image) -> Image.Image:
    board = Image.open(BytesIO(png)).convert("RGB")
    return board.reduce(board.width // SIZE[0]).quantize(palette=palette, dither=Image.Dither.NONE)


def _evenly(count: int, most: int) -> list[int]:
    """Up to `most` of `range(count)`, with the first and the last."""
    return sorted({round(n * (count - 1) / (most - 1)) for n in range(most)})
