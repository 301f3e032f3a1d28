"""The middle of the board: the map under its cross, the cards and dice, and the mover's limits."""

from collections.abc import Sequence

from games.aeropoly.box import BOARD, CARDS, Aircraft, Space
from games.aeropoly.state import AeropolyState
from games.aeropoly.wording import feet, instruction, place
from games.language import lazyc, tr
from images.aeropoly import layout
from images.aeropoly.squares import CLASS_COLOURS, class_chip
from images.kit import geometry, maps, pieces, text, theme, tokens
from images.kit.canvas import Canvas
from images.kit.geometry import Box, Point
from images.kit.looks import Look

DECK_COLOURS = {"yellow": theme.ACCENT, "blue": "#2563C9"}
_SECTOR_INITIALS = (
    lazyc("compass", "NW"),
    lazyc("compass", "NE"),
    lazyc("compass", "SE"),
    lazyc("compass", "SW"),
)
_SECTOR_COLOURS = (theme.PASTELS[3], theme.PASTELS[1], theme.PASTELS[0], theme.PASTELS[2])
_QUARTERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))
_SECTOR_LANDS = ("#255466", "#264C7E", "#4A4670", "#4B5560")


def draw_static(canvas: Canvas) -> None:
    area = layout.MAP
    north, south = area.rows(2)
    quarters = (*north.columns(2), *reversed(south.columns(2)))
    layer = Canvas.board()
    for quarter, land in zip(quarters, _SECTOR_LANDS, strict=True):
        maps.draw_us(layer, layout.project, quarter, 0, land=land, borders=theme.mix(land, theme.WHITE, 0.13))
    canvas.inlay(layer, area, 10)
    _cross(canvas)
    for initials, colour, (x, y) in zip(_SECTOR_INITIALS, _SECTOR_COLOURS, _QUARTERS, strict=True):
        canvas.text(
            (area.cx + 90 * x, area.cy + (116 if y > 0 else -56)), initials, 36, colour, "heavy", "centre"
        )
    for box, colour, icon in zip(
        layout.CARDS, DECK_COLOURS.values(), ("air-traffic-control", "cloud"), strict=True
    ):
        canvas.box(box, theme.mix(theme.NIGHT, colour, 0.3), theme.RADIUS, colour)
        canvas.icon(box.centre, icon, 64, colour)
    for space in BOARD:
        if space.kind == "airport":
            canvas.disc(_spot(space), 7, CLASS_COLOURS[space.airspace])


def draw_names(canvas: Canvas, spaces: list[int], covered: list[Box]) -> None:
    """Ring the airports among `spaces` on the map, and give them their full names where there is room."""
    fields = [BOARD[space] for space in spaces if BOARD[space].kind == "airport"]
    taken = [*layout.LIMITS, *layout.CARDS, layout.CAPTION, Box.around(layout.MAP.centre, 240, 150), *covered]
    for field in fields:
        spot = Box.around(_spot(field), 32, 32)
        if not any(spot.overlaps(box) for box in covered):
            canvas.disc(spot.centre, 16, None, theme.WHITE, 4)
        taken.append(spot)
    for field in fields:
        if box := _room_for(field, taken):
            pieces.tag(canvas, box.centre, field.name, theme.NIGHT, outline=theme.WHITE)
            taken.append(box)


def outcome(view: AeropolyState, names: Sequence[str]) -> str:
    """What came of the last throw, in a few words; empty if the plane did not move."""
    own = [leg for leg in view.trail if leg.seat == view.thrower and leg.how != "eaten"]
    prey = [names[leg.seat] for leg in view.trail if leg.how == "eaten"]
    if not own:
        return ""
    if own[-1].how == "jailed":
        return tr("Sent to jail")
    if prey:
        return (
            tr("Ate {prey}", prey=prey[0]) if len(prey) == 1 else tr("Ate {number} planes", number=len(prey))
        )
    return (
        tr("Back to {place}", place=place(own[-1].end))
        if own[-1].how == "back"
        else tr("Flew to {place}", place=place(own[-1].end))
    )


def draw_throw(canvas: Canvas, view: AeropolyState, looks: Sequence[Look]) -> None:
    """Draw the dice and the cards last drawn. A Chance card lies on top of the one of its colour."""
    if view.thrower is None:
        return
    aircraft = view.aircraft(view.thrower)
    pad = Box.around(layout.DICE, 168, 112)
    canvas.box(pad, theme.NIGHT, theme.RADIUS, looks[view.thrower].livery.colour, 5)
    pieces.dice(canvas, pad.centre, view.dice, 62)
    tokens.marker(canvas, (pad.cx, pad.y - 2), looks[view.thrower].livery, 36)
    with_the_throw = 0 if view.throw == "jail" or len(view.drawn) < 2 else 2
    on_top = {CARDS[card].deck: (CARDS[card], at >= with_the_throw) for at, card in enumerate(view.drawn)}
    for box, (deck, colour) in zip(layout.CARDS, DECK_COLOURS.items(), strict=True):
        if deck in on_top:
            card, on_chance = on_top[deck]
            bad = card.delay(aircraft) or card.effect in ("jail", "reroute")
            words = instruction(card, aircraft, on_chance=on_chance)
            if card.effect == "divert" and not on_chance and view.throw != "turn":
                words = tr("First roll only")
            if card.effect == "proceed":
                # Most cards change nothing, and stay unlit.
                canvas.box(box, theme.NIGHT, theme.RADIUS, colour)
                title, room = box.inset(0, 10).rows(2)
                canvas.text(
                    title.centre,
                    card.title,
                    theme.BODY,
                    theme.MUTED,
                    "heavy",
                    "centre",
                    box.w - 12,
                    theme.DETAIL,
                )
                ink = theme.FAINT
            else:
                room = pieces.card(canvas, box, card.title, colour)
                harmless = theme.INK if card.effect == "divert" else theme.INK_GOOD
                ink = theme.INK_BAD if bad else harmless
            canvas.text(room.centre, words, theme.BODY, ink, "bold", "centre", box.w - 12, theme.DETAIL)
            if on_chance:
                x = box.x + 68 if box.cx < layout.MAP.cx else box.right - 68
                pieces.tag(canvas, (x, box.y - 20), tr("Chance"), theme.RAISED)


def draw_limits(canvas: Canvas, aircraft: Aircraft, livery: theme.Livery) -> None:
    """Draw the classes and the runway that the plane to move needs."""
    classes, runway = layout.LIMITS
    for box in layout.LIMITS:
        canvas.box(box, theme.NIGHT, theme.RADIUS)
    tokens.marker(canvas, (classes.x + 28, classes.y + 26), livery, 32)
    canvas.text(
        (classes.x + 54, classes.y + 26),
        tr("may land at"),
        theme.BODY,
        theme.MUTED,
        room=classes.w - 60,
        least=theme.DETAIL,
    )
    chips = Box(classes.x + 12, classes.y + 50, classes.w - 24, 40).columns(len(CLASS_COLOURS), 6)
    for chip, letter in zip(chips, CLASS_COLOURS, strict=True):
        off = None if letter in aircraft.classes else (theme.PANEL, theme.RAISED)
        class_chip(canvas, chip, letter, theme.BODY, off)
    canvas.text(
        (runway.cx, runway.y + 26),
        tr("Runway needed"),
        theme.BODY,
        theme.MUTED,
        align="centre",
        room=runway.w - 8,
        least=theme.DETAIL,
    )
    canvas.text((runway.cx, runway.y + 70), feet(aircraft.runway), theme.KEY, weight="heavy", align="centre")


def _spot(field: Space) -> Point:
    return layout.project(field.lat, field.lon)


def _room_for(field: Space, taken: list[Box]) -> Box | None:
    (x, y), w, h = _spot(field), text.width(field.name, theme.BODY, "heavy") + 26, 48
    area = layout.MAP.inset(w / 2 + 4, 0)
    held = min(max(x, area.x), area.right)
    for centre in ((held, y - 46), (held, y + 46), (x - w / 2 - 36, y), (x + w / 2 + 36, y)):
        box = Box.around(centre, w, h)
        if area.x <= centre[0] <= area.right and not any(box.overlaps(other) for other in taken):
            return box
    return None


def _cross(canvas: Canvas) -> None:
    """Draw two runways, each edge in the colour of the sector beside it."""
    area, half = layout.MAP, layout.ARM / 2
    across, down = Box.around(area.centre, area.w, layout.ARM), Box.around(area.centre, layout.ARM, area.h)
    canvas.box(across, theme.TARMAC)
    canvas.box(down, theme.TARMAC)
    for colour, (x, y) in zip(_SECTOR_COLOURS, _QUARTERS, strict=True):
        inner = area.cx + x * half, area.cy + y * half
        edge = [(area.cx + x * (area.w / 2 - 2), inner[1]), inner, (inner[0], area.cy + y * (area.h / 2 - 2))]
        canvas.line(edge, colour, 4)
    for heading in range(0, 360, 90):
        reach = (area.w if heading % 180 else area.h) / 2 - 10
        stripe = [geometry.step(area.centre, heading, 50), geometry.step(area.centre, heading, reach)]
        canvas.line(stripe, theme.FAINT, 3, (18, 16))
    canvas.disc(area.centre, 40, theme.NIGHT, theme.PAPER, 3)
    for heading, colour in zip(range(0, 360, 90), (theme.ACCENT, *[theme.PAPER] * 3), strict=True):
        canvas.polygon(
            geometry.turned([(0, -33), (8, -8), (0, 0), (-8, -8)], heading, to=area.centre), colour
        )
