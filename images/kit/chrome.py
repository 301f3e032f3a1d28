"""What every board has around it: the header, whose turn it is, standings, and the end of the game."""

from collections.abc import Callable, Sequence
from typing import Any

from games.contract import Game
from games.language import tr
from images.kit import geometry, pieces, text, theme, tokens
from images.kit.backdrop import Backdrop
from images.kit.canvas import TO_CENTRE, Align, Canvas
from images.kit.geometry import Box
from images.kit.looks import Look, finishing_order
from images.kit.sprites import once
from images.kit.theme import Colour, Livery
from images.scene import Scene

FREE_CORNER = Box(theme.WIDTH - 150, 0, 150, 100)
"""Discord puts its own buttons here."""
HEADER = Box(theme.MARGIN, 14, FREE_CORNER.x - theme.MARGIN, 72)
CONTENT = Box(theme.MARGIN, 102, theme.WIDTH - 2 * theme.MARGIN, theme.HEIGHT - 102 - theme.MARGIN)
"""What the header leaves for the game."""
ALT_TEXT_LIMIT = 1024


def spoken_names(scene: Scene[Any], longest: int = 24) -> list[str]:
    """Each seat for alt text, such as "Amelia (Red)", in whatever script it was typed."""
    spoken = []
    for typed, livery in zip(scene.names, scene.liveries, strict=False):
        name, colour = shorten(" ".join(typed.split()), longest), str(livery.name)
        spoken.append(f"{name} ({colour})" if name and name != colour else colour)
    return spoken


def spoken_leader(scene: Scene[Any], game: Game[Any]) -> str:
    """The alt text's sentence for the crown; empty if nobody leads or the game is over."""
    leader = scene.leader(game)
    return (
        ""
        if leader is None or scene.final_ranks(game)
        else tr("{player} leads.", player=scene.liveries[leader].name)
    )


def alt_text(sentences: Sequence[str]) -> str:
    """Sentences joined, most important first, within Discord's limit."""
    return shorten(" ".join(str(sentence) for sentence in sentences if sentence), ALT_TEXT_LIMIT)


def shorten(words: str, longest: int) -> str:
    return words if len(words) <= longest else words[: longest - 1].rstrip() + "…"


def backdrop(
    title: str, *layers: Callable[[Canvas], None], colours: Sequence[Colour] = ()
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
    title = str(title).upper()
    sign = HEADER._replace(w=text.width(title, theme.KEY, "heavy") + 114)
    canvas.box(sign, theme.ACCENT, 14)
    canvas.box(sign._replace(w=HEADER.h).inset(5), theme.NIGHT, 10)
    tokens.silhouette(canvas, (sign.x + HEADER.h / 2, sign.cy), theme.ACCENT, 45, 46)
    canvas.text((sign.x + 90, sign.cy), title, theme.KEY, theme.INK, "heavy")


def top_line(
    canvas: Canvas, title: str, notes: Sequence[str], looks: Sequence[Look], doing: str | None
) -> None:
    """Draw the rest of the header: up to two quiet `notes`, then what the active seats are `doing`.

    With None for that, the game is over and they have won.
    """
    x = HEADER.x + text.width(title.upper(), theme.KEY, "heavy") + 132
    lines = zip(notes, geometry.spread((x, HEADER.cy - 1), len(notes), 36, 180), strict=True)
    x += max(canvas.text(at, note, theme.BODY, theme.MUTED) for note, at in lines) + 18
    active = [look for look in looks if look.active]
    if doing is None:
        _sign(
            canvas,
            HEADER.right - x,
            active,
            {0: tr("Game over"), 1: tr("wins")}.get(len(active), tr("share the win")),
        )
    elif active:
        _sign(canvas, HEADER.right - x, active, doing)


def caption(
    canvas: Canvas,
    room: Box,
    livery: Livery,
    words: str,
    figure: str = "",
    ink: Colour = theme.INK,
    align: Align = "left",
) -> None:
    """Draw what a seat has just done on a slip of paper, with any `figure` in its own `ink`."""
    figure_width = text.width(figure, theme.KEY, "heavy") + 14 if figure else 0
    words, size = text.fit(words, room.w - room.h - figure_width - 24, theme.KEY, "heavy", theme.BODY)
    w = round(room.h + text.width(words, size, "heavy") + figure_width + 24)
    box = Box.around((room.cx - (room.w - w) * TO_CENTRE[align], room.cy), w, room.h)
    canvas.box(box, theme.PAPER, theme.RADIUS, livery.colour, 5)
    tokens.marker(canvas, (box.x + room.h / 2 + 4, box.cy), livery, 48)
    canvas.text((box.x + room.h + 4, box.cy), words, size, theme.INK, "heavy")
    if figure:
        canvas.text((box.right - 20, box.cy), figure, theme.KEY, ink, "heavy", "right")


def standing(canvas: Canvas, box: Box, look: Look, figure: str = "", out: bool = False) -> Box:
    """Draw a seat's panel. Its top line has any rank, the marker, the name, and a `figure` or the crown.

    Returns the room below that line. A box under 100 pixels high is all top line.
    """
    pieces.panel(canvas, box, look.livery if look.active else None)
    line = box if box.h < 100 else box._replace(h=52 if box.h < 150 else 60)
    x, right, ink = box.x + 14, box.right - 14, theme.FAINT if out else theme.WHITE
    if look.active and line != box:
        pieces.card_band(canvas, line, look.livery.colour)
        ink = look.livery.ink
    if look.rank and (figure or not look.leads):
        place(canvas, (x + 20, line.cy), look.rank, 36, ink)
        x += 50
    tokens.marker(canvas, (x + 21, line.cy), look.livery, min(44, int(line.h) - 12), faded=out)
    if figure:
        right -= canvas.text((right, line.cy), figure, 40, ink, "heavy", "right") + 14
    elif look.leads and text.width(look.name, theme.BODY) > right - x - 52 - 62:
        # The name needs the room, so the marker wears the crown.
        tokens.crown(canvas, (x + 4, line.cy - 20), 40, tilt=16)
    elif look.leads:
        tokens.crown(canvas, (right - 28, line.cy + 1), 54)
        right -= 62
    canvas.text((x + 52, line.cy), look.name, 36, ink, room=right - x - 52, least=theme.BODY)
    return Box(box.x + 16, line.bottom, box.w - 32, max(box.bottom - line.bottom - 12, 0))


def game_over(canvas: Canvas, centre: geometry.Point, looks: Sequence[Look], figures: Sequence[str]) -> None:
    """Draw the final standings on a banner 760 wide, and 124 plus 72 a seat high. Lists are by seat."""
    box = Box.around(centre, 760, 124 + 72 * len(looks))
    _banner(canvas, box, box.y + 58, 56)
    rows = Box(box.x + 20, box.y + 110, box.w - 40, box.h - 130).rows(len(looks), 6)
    for row, seat in zip(rows, finishing_order(looks), strict=True):
        standing(canvas, row, looks[seat], figures[seat])


def game_over_sign(canvas: Canvas, box: Box) -> None:
    """Draw only the words, at least 440 by 76, for a board whose own panels give the final order."""
    _banner(canvas, box, box.cy, theme.KEY)


def _banner(canvas: Canvas, box: Box, y: float, size: int) -> None:
    canvas.box(box.inset(-6), theme.NIGHT, 26)
    canvas.box(box, theme.NIGHT, 20, theme.ACCENT, 4)
    w = (
        box.w
        - canvas.text(
            (box.cx, y), tr("GAME OVER"), size, theme.ACCENT, "heavy", "centre", box.w - 130, theme.DETAIL
        )
    ) / 2 - 44
    h = size // 8 * 7
    for x in (box.x + 22, box.right - 22 - w):
        pieces.hold_short_line(canvas, Box(x, round(y - h / 2), w, h))


def place(canvas: Canvas, at: geometry.Point, rank: int, size: int, ink: Colour = theme.WHITE) -> None:
    """Draw a crown for first place, or else the rank."""
    if rank == 1:
        tokens.crown(canvas, at, size + 4)
    else:
        canvas.text(at, str(rank), size, ink, "heavy", "centre")


def _sign(canvas: Canvas, room: float, looks: Sequence[Look], doing: str) -> None:
    """Draw who is to act or has won ("Amelia to roll"), up to `room` wide, beside the free corner."""
    name, fill = (looks[0].name, looks[0].livery.colour) if len(looks) == 1 else ("", theme.RAISED)
    markers = 52 * len(looks) + 20 if looks else 0
    doing, doing_size = text.fit(doing, room - markers - (200 if name else 44), 40, "medium", theme.BODY)
    doing_width = text.width(doing, doing_size, "medium")
    name, size = text.fit(name, room - markers - doing_width - 58, 52, "heavy", 36)
    name_width = text.width(name, size, "heavy") + 14 if name else 0
    w = markers + name_width + doing_width + 44
    box, ink = Box(HEADER.right - w, HEADER.y, w, HEADER.h), theme.ink_on(fill)
    canvas.box(box, fill, 14)
    if looks:
        canvas.box(box._replace(w=markers).inset(5), theme.NIGHT, 10)
    for look, at in zip(looks, geometry.spread((box.x + markers / 2, box.cy), len(looks), 52), strict=True):
        tokens.marker(canvas, at, look.livery)
    canvas.text((box.x + markers + 18, box.cy), name, size, ink, "heavy")
    # Both sizes stand on one baseline.
    drop = (size - doing_size) * text.CAP_HEIGHT / 2 if name else 0
    canvas.text((box.right - 24, box.cy + drop), doing, doing_size, ink, "medium", "right")
