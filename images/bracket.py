"""A knockout's bracket, or one branch of a large one."""

from collections.abc import Sequence
from typing import NamedTuple

from images.charts import plain_backdrop
from images.kit import chrome, theme, tokens
from images.kit.canvas import Canvas
from images.kit.geometry import Box
from images.kit.text import Weight
from images.standings import banner

MOST_PLACES = 16
"""In the earliest round that one picture shows."""
_GAP = 96
"""Shared between the first column's tables."""
_TALLEST = 110
_PLATE = 190


class Place(NamedTuple):
    """One line of a table. It has no name while it waits for an earlier table's winner."""

    name: str = ""
    seed: int = 0
    won: bool = False
    lost: bool = False


class Branch(NamedTuple):
    """A table, and the tables that feed its places, in the same order."""

    places: Sequence[Place]
    feeders: Sequence["Branch"] = ()


def paint(title: str, stage: str, headings: Sequence[str], root: Branch, prize: str) -> bytes:
    """Paint a column for each of `headings`, and above the last table its winner, under the word `prize`."""
    canvas = plain_backdrop().canvas()
    banner(canvas, title, stage)
    body = Box(chrome.CONTENT.x, chrome.CONTENT.y + 56, chrome.CONTENT.w, chrome.CONTENT.h - 56)
    if len(headings) == 1:
        body = Box.around(body.centre, 900, body.h)
    columns = body.columns(len(headings), 44 if len(headings) > 3 else 90)
    for column, heading in zip(columns, headings, strict=True):
        canvas.text((column.cx, body.y - 28), heading, theme.BODY, theme.MUTED, align="centre")
    first = _first_tables(root)
    places = sum(len(table.places) for table in first)
    height = int(min(_TALLEST, (body.h - _GAP) / places))
    gap = (body.h - height * places) / len(first)
    tops = [
        body.y + gap * (index + 0.5) + height * sum(len(table.places) for table in first[:index])
        for index in range(len(first))
    ]
    last = _draw(canvas, root, columns, tops, height)
    winner = next((place.name for place in root.places if place.won), "")
    _plate(canvas, Box(last.x, max(last.y - _PLATE - 60, body.y), last.w, _PLATE), prize, winner)
    return canvas.png()


def _first_tables(branch: Branch) -> list[Branch]:
    return [table for feeder in branch.feeders for table in _first_tables(feeder)] or [branch]


def _draw(canvas: Canvas, branch: Branch, columns: Sequence[Box], tops: list[float], height: int) -> Box:
    """Draw a branch whose table is in the last column, and return that table's box. It uses up `tops`."""
    column, count = columns[-1], len(branch.places)
    feeders = [_draw(canvas, feeder, columns[:-1], tops, height) for feeder in branch.feeders]
    if feeders:
        middle = (feeders[0].cy + feeders[-1].cy) / 2
        box = Box.around((column.cx, round(middle)), column.w, max(height, 80) * count)
    else:
        box = Box(column.x, round(tops.pop(0)), column.w, height * count)
    for feeder, earlier in zip(branch.feeders, feeders, strict=True):
        bend = (earlier.right + box.x) / 2
        colour = theme.ACCENT if any(place.won for place in feeder.places) else theme.BORDER
        for left, right, y in ((earlier.right, bend + 3, earlier.cy), (bend - 3, box.x, box.cy)):
            canvas.box(Box(left, y - 3, right - left, 6), colour)
        canvas.box(Box(bend - 3, min(earlier.cy, box.cy), 6, abs(earlier.cy - box.cy)), colour)
    canvas.box(box, theme.PANEL, theme.RADIUS, theme.RAISED)
    for row, place in zip(box.rows(count), branch.places, strict=True):
        _place(canvas, row, place)
    return box


def _place(canvas: Canvas, box: Box, place: Place) -> None:
    if not place.name:
        canvas.box(Box(box.x + 24, box.cy - 3, box.w - 48, 6), theme.RAISED, 3)
        return
    if place.won:
        canvas.box(box.inset(3), theme.PAPER, theme.RADIUS - 3)
    ink = theme.INK if place.won else theme.MUTED if place.lost else theme.WHITE
    weight: Weight = "medium" if place.lost else "bold"
    seed_ink = theme.INK_MUTED if place.won else theme.FAINT
    canvas.text((box.x + 40, box.cy), str(place.seed), theme.BODY, seed_ink, align="centre")
    size = 56 if box.h >= 80 and box.w > 600 else theme.KEY
    canvas.text((box.x + 82, box.cy), place.name, size, ink, weight, room=box.w - 96, least=theme.BODY)


def _plate(canvas: Canvas, box: Box, prize: str, winner: str) -> None:
    canvas.box(box, theme.NIGHT, theme.RADIUS, theme.ACCENT if winner else theme.RAISED, 4)
    ink = theme.ACCENT if winner else theme.FAINT
    canvas.text((box.cx, box.y + 52), str(prize).upper(), 36, ink, "heavy", "centre", box.w - 24, theme.BODY)
    if winner:
        tokens.crown(canvas, (box.cx, box.y - 8), 64)
        canvas.text((box.cx, box.y + 126), winner, 72, theme.WHITE, "heavy", "centre", box.w - 32, theme.BODY)
    else:
        canvas.icon((box.cx, box.y + 126), "trophy", 76, theme.FAINT)
