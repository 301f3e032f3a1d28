"""Line charts: a game's race and its chances of winning, and a player's rating."""

import math
from collections.abc import Sequence
from statistics import fmean
from typing import TYPE_CHECKING, Any

from games.contract import Game
from games.formatting import decimal_mark, format_percent
from games.language import tr, trc
from images.kit import chrome, pieces, text, theme, tokens
from images.kit.backdrop import Backdrop
from images.kit.canvas import Canvas
from images.kit.geometry import Box, Point, heading
from images.kit.looks import Look, finishing_order, seat_looks
from images.kit.maps import Projection
from images.kit.sprites import once
from images.scene import Scene

if TYPE_CHECKING:
    from images.kit.png import IndexedCanvas

_LINES = 5
_MARKER = 48
_MOST_BENDS = 100
_MOST_DOTS = 40


@once
def plain_backdrop() -> Backdrop:
    return Backdrop(Canvas.board())


def race(
    game: Game[Any],
    scene: Scene[Any],
    points: Sequence[tuple[int, Sequence[int | None]]],
    figures: Sequence[str],
) -> bytes:
    """Chart the scores of a game that ended in `scene`. `points` are (turn, each seat's score)."""
    lines = [
        [(turn, score) for turn, scores in points if (score := scores[seat]) is not None]
        for seat in range(len(figures))
    ]
    canvas, looks, panel = _frame(game, scene, [tr("The race")], figures)
    project = _axes(canvas, panel, [point for line in lines for point in line] or [(0, 0)], tr("Turn"))
    _draw_lines(canvas, panel, looks, [[project(*point) for point in line] for line in lines])
    return canvas.png()


def chances(
    game: Game[Any],
    scene: Scene[Any],
    turns: Sequence[int],
    lines: Sequence[Sequence[float]],
    marks: Sequence[tuple[int, int]],
) -> bytes:
    """Chart each seat's chance of winning at these turns, and flag turning points: each an (index, seat)."""
    figures = [tr("best {percent}", percent=format_percent(max(line[:-1] or line))) for line in lines]
    title = (
        [trc("Chance of winning, first line", "Chance of"), trc("Chance of winning, second line", "winning")]
        if game.evaluation.rivalry
        else [
            trc("Chance of a winning score, first line", "Chance of a"),
            trc("Chance of a winning score, second line", "winning score"),
        ]
    )
    canvas, looks, panel = _frame(game, scene, title, figures)
    project = _axes(canvas, panel, [(0, 0), (turns[-1], 100)], tr("Turn"), unit="%")

    def point(index: int, seat: int) -> Point:
        return project(turns[index], 100 * lines[seat][min(index, len(lines[seat]) - 1)])

    for index, _ in marks:
        (x, top), (_, bottom) = project(turns[index], 100), project(turns[index], 0)
        canvas.box(Box(x - 2, top, 4, bottom - top), theme.FAINT)
    flagged = [index - before for index, _ in marks for before in (0, 1)]
    bends = sorted({*range(0, len(turns), len(turns) // _MOST_BENDS + 1), *flagged, len(turns) - 1})
    paths = [[point(index, seat) for index in bends] for seat in range(len(lines))]
    _draw_lines(canvas, panel, looks, paths, spread=0)
    for index, seat in marks:
        canvas.disc(point(index, seat), 40, theme.NIGHT, looks[seat].livery.colour, 7)
        canvas.text(point(index, seat), str(turns[index]), 38, theme.WHITE, "heavy", "centre", 66, 24)
    return canvas.png()


def _frame(
    game: Game[Any], scene: Scene[Any], title: Sequence[str], figures: Sequence[str]
) -> tuple["IndexedCanvas", Sequence[Look], Box]:
    """Draw the header and the standings of a finished game, and return the room between them."""
    canvas, looks = plain_backdrop().canvas(), seat_looks(scene, game, ())
    chrome.header(canvas, game.title)
    chrome.top_line(canvas, game.title, title, looks, None)
    rows = math.ceil(len(looks) / 2)
    legend = Box(chrome.CONTENT.x, chrome.CONTENT.bottom - rows * 86 + 10, chrome.CONTENT.w, rows * 86 - 10)
    cells = [cell for column in legend.columns(2, 12) for cell in column.rows(rows, 10)]
    # The message has the figures too, so they are left out if they would crowd the names.
    roomy = all(text.width(figure, 40, "heavy") <= 360 for figure in figures)
    for cell, seat in zip(cells, finishing_order(looks), strict=False):
        chrome.standing(canvas, cell, looks[seat], figures[seat] if roomy else "")
    return canvas, looks, chrome.CONTENT._replace(h=legend.y - chrome.CONTENT.y - 14)


def _draw_lines(
    canvas: Canvas, panel: Box, looks: Sequence[Look], lines: Sequence[Sequence[Point]], spread: int = 40
) -> None:
    """Draw each seat's line, the winner's on top, with its marker in the margin."""
    order = [seat for seat in finishing_order(looks) if lines[seat]]
    # Each line has a lane of its own, so that one player's does not hide another's with the same scores.
    lane, ends = min(12, spread / len(looks)), {}
    for place, seat in reversed(list(enumerate(order))):
        path = [(x, y + lane * (place - (len(looks) - 1) / 2)) for x, y in lines[seat]]
        _trace(canvas, path, looks[seat].livery.colour, 10 if looks[seat].active else 7)
        ends[seat] = path[-1]
    for seat, at in _marker_places({seat: ends[seat] for seat in order}, panel).items():
        canvas.line([ends[seat], at], looks[seat].livery.colour, 3)
        tokens.marker(canvas, at, looks[seat].livery, _MARKER)


def rating(name: str, history: Sequence[int], facts: Sequence[tuple[str, str]], username: str = "") -> bytes:
    """Chart a player's rating from before their first game, under tiles of (label, figure) `facts`."""
    canvas = plain_backdrop().canvas()
    chrome.header(canvas, tr("Logbook"))
    at = (chrome.HEADER.right, chrome.HEADER.cy)
    canvas.text(
        at,
        text.drawable(name, username, tr("Player")),
        56,
        weight="heavy",
        align="right",
        room=1060,
        least=theme.KEY,
    )
    tiles = chrome.CONTENT._replace(h=190)
    for tile, (label, figure) in zip(tiles.columns(len(facts), 14), facts, strict=True):
        pieces.panel(canvas, tile)
        canvas.text(
            (tile.cx, tile.y + 74), figure, 76, theme.ACCENT, "heavy", "centre", tile.w - 30, theme.KEY
        )
        canvas.text(
            (tile.cx, tile.y + 148),
            label,
            36,
            theme.MUTED,
            align="centre",
            room=tile.w - 12,
            least=theme.DETAIL,
        )
    panel = Box(tiles.x, tiles.bottom + 14, tiles.w, chrome.CONTENT.bottom - tiles.bottom - 14)
    points = list(enumerate(history))
    project = _axes(canvas, panel, points, tr("Game"))
    path = [project(*point) for point in _trend(points)]
    _trace(canvas, path, theme.ACCENT, 10)
    if len(points) <= _MOST_DOTS:
        for dot in path[:-1]:
            canvas.disc(dot, 13, theme.NIGHT, theme.ACCENT, 6)
    canvas.disc(path[-1], 44, theme.ACCENT)
    tokens.silhouette(canvas, path[-1], theme.INK, 90 if len(path) < 2 else heading(*path[-2:]), 60)
    return canvas.png()


def _trend(points: Sequence[Point]) -> list[Point]:
    """Return the first and last points and those between, averaged in runs if they would crowd a phone."""
    if len(points) <= _MOST_DOTS:
        return list(points)
    first, *between, last = points
    length = math.ceil(len(between) / _MOST_DOTS)
    runs = (between[start : start + length] for start in range(0, len(between), length))
    return [first, *((fmean(x for x, _ in run), fmean(y for _, y in run)) for run in runs), last]


def _axes(
    canvas: Canvas, panel: Box, points: Sequence[tuple[int, int]], counted: str, unit: str = ""
) -> Projection:
    pieces.panel(canvas, panel)
    plot = Box(panel.x + 150, panel.y + 56, panel.w - 270, panel.h - 146)
    xs, ys = zip(*points, strict=True)
    step = _tick_interval(max(ys) - min(ys))
    low = math.floor(min(ys) / step) * step
    high, last = max(math.ceil(max(ys) / step) * step, low + step), max(*xs, 1)

    def project(x: float, y: float) -> Point:
        return plot.x + plot.w * x / last, plot.bottom - plot.h * (y - low) / (high - low)

    for value in range(low, high + 1, step):
        _, y = project(0, value)
        canvas.box(Box(plot.x, y - 1, plot.w, 3), theme.RAISED)
        canvas.text((plot.x - 22, y), _format_tick(value, step) + unit, 36, theme.MUTED, align="right")
    for count in range(0, last + 1, _tick_interval(last)):
        at = (project(count, low)[0], plot.bottom + 52)
        canvas.text(at, str(count) if count else f"{counted} 0", 36, theme.MUTED, align="centre")
    return project


def _trace(canvas: Canvas, path: Sequence[Point], colour: theme.Colour, width: int) -> None:
    if len(set(path)) > 1:
        canvas.line(path, colour, width)


def _marker_places(ends: dict[int, Point], panel: Box) -> dict[int, Point]:
    """A place for each line's marker in the right margin, as near its end as the others allow."""
    order = sorted(ends, key=lambda seat: ends[seat][1])
    ys = [ends[seat][1] for seat in order]
    pitch = _MARKER + 6
    for n in range(1, len(ys)):
        ys[n] = max(ys[n], ys[n - 1] + pitch)
    floor = panel.bottom - 40
    ys = [min(y, floor - pitch * (len(ys) - 1 - n)) for n, y in enumerate(ys)]
    return {seat: (panel.right - 56, y) for seat, y in zip(order, ys, strict=True)}


def _tick_interval(span: float) -> int:
    """A round interval that divides the span into about five."""
    rough = max(span / _LINES, 1)
    power = 10 ** math.floor(math.log10(rough))
    return int(next(power * factor for factor in (1, 2, 5, 10) if power * factor >= rough))


def _format_tick(value: int, step: int) -> str:
    if abs(value) >= 1_000_000:
        return f"{value / 1_000_000:g}M".replace(".", decimal_mark())
    return f"{value // 1000}k" if step >= 1000 and value else str(value)
