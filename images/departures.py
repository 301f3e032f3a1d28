"""A leaderboard, as an airport's split-flap departures board."""

from collections.abc import Sequence
from typing import NamedTuple

from PIL import Image

from games.language import tr
from images.charts import plain_backdrop
from images.kit import chrome, text, theme
from images.kit.canvas import Canvas
from images.kit.geometry import Box
from images.kit.sprites import sprite

MOST_LINES = 11
_FLAP = Box(0, 0, 44, 70)
_PITCH = 47
_ROW = 90
_LEFT = 50
_COLUMNS = ((0, 3), (3.6, 13), (17.2, 4), (21.8, 3), (25.4, 7))
"""Where each starts and how wide it is, in flaps."""


class Line(NamedTuple):
    rank: str
    name: str
    figure: str
    tally: str
    remark: str
    own: bool = False
    username: str = ""
    """Shown if `name` cannot be drawn."""


def paint(subtitle: str, headings: Sequence[str], lines: Sequence[Line]) -> bytes:
    """Paint the leaderboard. `headings` name the figure and the tally."""
    canvas = plain_backdrop().canvas()
    chrome.header(canvas, tr("Departures"))
    at = (chrome.HEADER.right, chrome.HEADER.cy)
    canvas.text(at, subtitle, theme.KEY, weight="heavy", align="right", room=960, least=theme.BODY)
    canvas.box(chrome.CONTENT, theme.INK, theme.RADIUS, theme.RAISED, 4)
    for heading, (start, _) in zip(
        (tr("Rank"), tr("Player"), *headings, tr("Remarks")), _COLUMNS, strict=True
    ):
        canvas.text((_LEFT + start * _PITCH - 8, 146), heading, theme.BODY, theme.MUTED)
    blank = Line("", "", "", "", "")
    for row, line in enumerate([*lines, *[blank] * (MOST_LINES - len(lines))]):
        y = 222 + row * _ROW
        if line.own:
            canvas.box(Box(28, y - 43, theme.WIDTH - 56, 86), None, 12, theme.ACCENT, 4)
        name = text.drawable(line.name, line.username, tr("Player")) if line.name else ""
        remark = theme.GOOD if line.rank == "1" or line.own else theme.MUTED
        inks = (theme.ACCENT, theme.WHITE, theme.ACCENT, theme.WHITE, remark)
        for column, (words, ink) in enumerate(zip((line.rank, name, *line[2:5]), inks, strict=True)):
            start, flaps = _COLUMNS[column]
            words = chrome.shorten(str(words).upper(), flaps)
            for n, letter in enumerate(words.ljust(flaps) if column in (1, 4) else words.rjust(flaps)):
                canvas.paste(_flap(letter, ink), (_LEFT + 12 + (start + n) * _PITCH, y))
    return canvas.png()


@sprite
def _flap(letter: str, ink: theme.Colour) -> Image.Image:
    canvas = Canvas.clear(_FLAP.w, _FLAP.h)
    canvas.box(_FLAP, theme.PANEL, 6)
    canvas.box(_FLAP._replace(h=_FLAP.h / 2), theme.RAISED, 6)
    canvas.box(Box(0, _FLAP.cy - 1, _FLAP.w, 2), theme.NIGHT)
    if letter.strip():
        glyph = text.lettering(letter, 48, "bold")
        # A wide letter is narrowed to its flap, so that all keep one height.
        squeeze = min(1, (_FLAP.w - 4) / max(text.width(letter, 48), 1))
        canvas.stamp(glyph.resize((round(glyph.width * squeeze), glyph.height)), _FLAP.centre, ink)
    return canvas.image
