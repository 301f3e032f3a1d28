"""What every board has around it: the header, whose turn it is, standings, and the end of the game."""

from collections.abc import Callable, Sequence
from typing import Any

from games.model import Seat
from images.kit import geometry, pieces, text, theme, tokens
from images.kit.canvas import Canvas
from images.kit.geometry import Box
from images.kit.png import Backdrop
from images.kit.sprites import once
from images.scene import Scene

HEADER = Box(theme.MARGIN, 16, theme.WIDTH - 2 * theme.MARGIN, 72)
CONTENT = Box(theme.MARGIN, 102, HEADER.w, theme.HEIGHT - 102 - theme.MARGIN)
"""What the header leaves for the game."""
ALT_TEXT_LIMIT = 1024

_STATUS_ROOM = 720

Turn = tuple[Sequence[Seat], str]
"""Who is to act, and what they are to do."""


def names(typed: Sequence[str]) -> list[str]:
    """Each seat's name as it can be drawn; the colour's name where nothing of it is left."""
    return [text.drawable(name, theme.livery(seat).name) for seat, name in enumerate(typed)]


def spoken_names(scene: Scene[Any], longest: int = 24) -> list[str]:
    """Each seat for alt text, such as "Amelia (Red)". Unlike `names`, it keeps every script."""
    spoken = []
    for seat, typed in enumerate(scene.names):
        name, colour = shorten(" ".join(typed.split()), longest), theme.livery(seat).name
        spoken.append(f"{name} ({colour})" if name and name != colour else colour)
    return spoken


def alt_text(sentences: Sequence[str]) -> str:
    """Sentences joined, most important first, within Discord's limit."""
    return shorten(" ".join(sentence for sentence in sentences if sentence), ALT_TEXT_LIMIT)


def shorten(words: str, longest: int) -> str:
    return words if len(words) <= longest else words[: longest - 1].rstrip() + "…"


def winners(ranks: Sequence[int]) -> list[Seat]:
    """The seats ranked first; nobody when all of several are level, as in a game that was called off."""
    first = [seat for seat, rank in enumerate(ranks) if rank == 1]
    return [] if 1 < len(first) == len(ranks) else first


def finishing_order(ranks: Sequence[int]) -> list[Seat]:
    return sorted(range(len(ranks)), key=lambda seat: ranks[seat])


def backdrop(
    title: str, *layers: Callable[[Canvas], None], colours: Sequence[theme.Colour] = ()
) -> Callable[[], Backdrop]:
    """A function that returns a game's `Backdrop`: the header and `layers`, drawn on first use."""

    def build() -> Backdrop:
        canvas = Canvas.board()
        header(canvas, title)
        for draw in layers:
            draw(canvas)
        return Backdrop(canvas, colours)

    return once(build)


def header(canvas: Canvas, title: str) -> None:
    """Draw the title as an airfield sign, at the top left."""
    title = title.upper()
    sign = HEADER._replace(w=text.width(title, theme.KEY, "heavy") + 114)
    canvas.box(sign, theme.ACCENT, 14)
    canvas.box(sign._replace(w=HEADER.h).inset(5), theme.NIGHT, 10)
    tokens.silhouette(canvas, (sign.x + HEADER.h / 2, sign.cy), theme.ACCENT, 45, 46)
    canvas.text((sign.x + 90, sign.cy), title, theme.KEY, theme.INK, "heavy")


def top_line(
    canvas: Canvas, title: str, note: str, names: Sequence[str], ranks: Sequence[int], turn: Turn = ((), "")
) -> None:
    """Draw the rest of the header: a quiet `note`, then who won if there are `ranks`, or whose turn it is."""
    seats, doing = turn
    if ranks:
        seats = winners(ranks)
        doing = {0: "Game over", 1: "wins"}.get(len(seats), "share the win")
    edge = turn_sign(canvas, seats, names, doing) if seats or ranks else HEADER.right
    x = HEADER.x + text.width(title.upper(), theme.KEY, "heavy") + 138
    canvas.text((x, HEADER.cy), note, theme.BODY, theme.MUTED, room=edge - x - 20, least=theme.DETAIL)


def standing(
    canvas: Canvas,
    box: Box,
    seat: Seat,
    name: str,
    figure: str = "",
    active: bool = False,
    out: bool = False,
    rank: int | None = None,
) -> Box:
    """Draw a seat's panel. Its top line has any rank, the marker, the name and a key `figure`.

    Returns the room below that line. A box under 100 pixels high is all top line.
    """
    pieces.panel(canvas, box, seat, active)
    line = box if box.h < 100 else box._replace(h=68)
    x, right = box.x + 16, box.right - 16
    if rank is not None:
        place(canvas, (x + 18, line.cy), rank, 40, 36)
        x += 48
    tokens.marker(canvas, (x + 22, line.cy), seat, min(44, int(line.h) - 12), faded=out)
    ink = theme.FAINT if out else theme.WHITE
    if figure:
        right -= canvas.text((right, line.cy), figure, 40, ink, "heavy", "right") + 14
    canvas.text((x + 56, line.cy), name, 36, ink, room=right - x - 56, least=theme.BODY)
    return Box(box.x + 18, line.bottom, box.w - 36, max(box.bottom - line.bottom - 12, 0))


def game_over(
    canvas: Canvas, centre: geometry.Point, names: Sequence[str], ranks: Sequence[int], figures: Sequence[str]
) -> None:
    """Draw the final standings on a banner 760 wide, and 124 plus 72 a seat high. Lists are by seat."""
    box = Box.around(centre, 760, 124 + 72 * len(names))
    _banner(canvas, box, box.y + 58, 56)
    rows = Box(box.x + 20, box.y + 110, box.w - 40, box.h - 130).rows(len(names), 6)
    won = winners(ranks)
    for row, seat in zip(rows, finishing_order(ranks), strict=True):
        standing(
            canvas, row, seat, names[seat], figures[seat], seat in won, rank=ranks[seat] if won else None
        )


def game_over_sign(canvas: Canvas, box: Box) -> None:
    """Draw only the words, at least 440 by 76, for a board whose own panels give the final order."""
    _banner(canvas, box, box.cy, theme.KEY)


def _banner(canvas: Canvas, box: Box, y: float, size: int) -> None:
    canvas.box(box.inset(-6), theme.NIGHT, 26)
    canvas.box(box, theme.NIGHT, 20, theme.ACCENT, 4)
    w = (box.w - canvas.text((box.cx, y), "GAME OVER", size, theme.ACCENT, "heavy", "centre")) / 2 - 44
    h = size // 8 * 7
    for x in (box.x + 22, box.right - 22 - w):
        pieces.hold_short_line(canvas, Box(x, round(y - h / 2), w, h))


def place(canvas: Canvas, at: geometry.Point, rank: int, trophy_size: int, size: int) -> None:
    """Draw a trophy for first place, or else the rank."""
    if rank == 1:
        canvas.icon(at, "trophy", trophy_size, theme.ACCENT)
    else:
        canvas.text(at, str(rank), size, theme.MUTED, "heavy", "centre")


def turn_sign(canvas: Canvas, seats: Sequence[Seat], names: Sequence[str], doing: str) -> float:
    """Draw who is to act or has won ("Amelia to roll"), and return the sign's left edge."""
    name, fill = (names[seats[0]], theme.livery(seats[0]).colour) if len(seats) == 1 else ("", theme.RAISED)
    markers = 52 * len(seats) + 20 if seats else 0
    doing_width = text.width(doing, 40, "medium")
    name, size = text.fit(name, _STATUS_ROOM - markers - doing_width - 60, theme.KEY, "heavy", 36)
    name_width = text.width(name, size, "heavy") + 14 if name else 0
    w = markers + name_width + doing_width + 44
    box, ink = Box(HEADER.right - w, HEADER.y, w, HEADER.h), theme.ink_on(fill)
    canvas.box(box, fill, 14)
    if seats:
        canvas.box(box._replace(w=markers).inset(5), theme.NIGHT, 10)
    for seat, at in zip(seats, geometry.spread((box.x + markers / 2, box.cy), len(seats), 52), strict=True):
        tokens.marker(canvas, at, seat)
    # Both sizes stand on one baseline.
    canvas.text((box.x + markers + 18, box.cy + (40 - size) * text.CAP_HEIGHT / 2), name, size, ink, "heavy")
    canvas.text((box.right - 24, box.cy), doing, 40, ink, "medium", "right")
    return box.x
