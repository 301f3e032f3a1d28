"""A tournament's standings, or one division of a league's."""

from collections.abc import Sequence
from typing import NamedTuple

from games.language import tr
from images.charts import plain_backdrop
from images.kit import chrome, text, theme
from images.kit.canvas import Canvas
from images.kit.geometry import Box

MOST_LINES = 12
_TALLEST = 146
_ARROWS = {-1: ("arrow-fat-up", theme.GOOD), 1: ("arrow-fat-down", theme.BAD)}


class Cell(NamedTuple):
    """One game: its points, or a mark. `share` of a win, if it has been played, sets its colour."""

    words: str
    share: float | None = None


class Line(NamedTuple):
    place: int
    """0 before any result."""
    name: str
    cells: Sequence[Cell]
    points: str
    opponents: str
    move: int = 0
    """-1 for going up a division, and 1 for going down."""
    out: bool = False
    own: bool = False


def paint(title: str, stage: str, headings: Sequence[str], lines: Sequence[Line]) -> bytes:
    """Paint a page. `headings` name the columns of cells, then the points, then the opponents' points."""
    canvas = plain_backdrop().canvas()
    banner(canvas, title, stage)
    body = Box(chrome.CONTENT.x, chrome.CONTENT.y + 56, chrome.CONTENT.w, chrome.CONTENT.h - 56)
    games = headings[:-2]
    pitch = min(110, 660 // len(games))
    first = body.right - 350 - pitch * (len(games) - 0.5)
    columns = [first + pitch * column for column in range(len(games))]
    for x, heading in zip([*columns, body.right - 262, body.right - 96], headings, strict=True):
        canvas.text((x, body.y - 28), heading, theme.BODY, theme.MUTED, align="centre")
    height = min(_TALLEST, body.h // max(len(lines), 1))
    for row in range(len(lines), int(body.h // height)):
        canvas.box(Box(body.x, body.y + row * height, body.w, height - 8), None, theme.RADIUS, theme.PANEL)
    for row, line in enumerate(lines):
        box = Box(body.x, body.y + row * height, body.w, height - 8)
        _line(canvas, box, line, first - pitch / 2 - 16)
        for x, cell in zip(columns, line.cells, strict=False):
            _cell(canvas, Box.around((x, box.cy), pitch - 8, min(box.h - 16, 80)), cell)
    return canvas.png()


def banner(canvas: Canvas, title: str, stage: str) -> None:
    """Draw the header: the stage on the sign, and the tournament's name beside it."""
    chrome.header(canvas, stage)
    room = chrome.HEADER.w - text.width(str(stage).upper(), theme.KEY, "heavy") - 144
    at, name = (chrome.HEADER.right, chrome.HEADER.cy), text.drawable(title, tr("Tournament"))
    canvas.text(at, name, 52, weight="heavy", align="right", room=room, least=theme.BODY)


def _line(canvas: Canvas, box: Box, line: Line, names_end: float) -> None:
    leads, size = line.place == 1 and not line.out, 64 if box.h > 110 else 48
    outline = theme.ACCENT if leads else theme.WHITE if line.own else None
    canvas.box(box, theme.RAISED if leads else theme.PANEL, theme.RADIUS, outline, 4)
    ink = theme.FAINT if line.out else theme.WHITE
    if leads:
        chrome.place(canvas, (box.x + 60, box.cy), 1, size)
    elif line.place:
        canvas.text((box.x + 60, box.cy), str(line.place), theme.KEY, ink, "heavy", "centre")
    x = box.x + 124
    if line.move:
        icon, colour = _ARROWS[line.move]
        canvas.icon((x + 18, box.cy), icon, 52, colour)
        x += 60
    canvas.text((x, box.cy), line.name, size, ink, room=names_end - x, least=theme.BODY)
    points_ink = theme.FAINT if line.out else theme.ACCENT
    canvas.text((box.right - 262, box.cy), line.points, size + 8, points_ink, "heavy", "centre")
    canvas.text((box.right - 96, box.cy), line.opponents, 40, theme.MUTED, align="centre")


def _cell(canvas: Canvas, box: Box, cell: Cell) -> None:
    if cell.share is None:
        fill, ink = theme.NIGHT, theme.MUTED
    elif cell.share == 1:
        fill, ink = theme.GOOD, theme.INK
    else:
        fill, ink = (theme.LAND, theme.WHITE) if cell.share else (theme.NIGHT, theme.MUTED)
    canvas.box(box, fill, 10)
    canvas.text(box.centre, cell.words, 40, ink, "heavy", "centre", box.w - 6, theme.DETAIL)
