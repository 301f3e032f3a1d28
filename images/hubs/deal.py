"""One player's deal: the hand, the score, and each hub with its gates."""

from PIL import Image

from games.hubs import rules, scoring
from games.hubs.actions import AddSpoke, Play
from games.hubs.captain import best_play
from games.hubs.cards import CARDS, doubles, points
from games.hubs.state import Deal, Hub
from games.language import lazy, tr, trn
from images.hubs import cards, network
from images.kit import chrome, geometry, pieces, theme, tokens
from images.kit.canvas import Canvas
from images.kit.geometry import Box
from images.kit.sprites import sprite, trimmed

TOP = chrome.CONTENT._replace(h=network.MAP.h)
HAND = TOP._replace(w=760)
TALLY = Box(1348, TOP.y, 232, TOP.h)
ROWS = Box(TOP.x, TOP.bottom + 14, TOP.w, chrome.CONTENT.bottom - TOP.bottom - 14).rows(2, 14)

_TALL = 1.35
"""The height of a card in the hand, to its width."""
_ADVICE = (
    (lazy("Choose your first hub"), lazy("Each gate holds one more card, so look for many gates.")),
    (lazy("Choose your second hub"), lazy("Cards from a hub’s own region will score double there.")),
)


def draw_static(canvas: Canvas) -> None:
    network.draw_land(canvas)
    for box in (HAND, TALLY, *ROWS):
        pieces.panel(canvas, box)


def draw_deal(canvas: Canvas, deal: Deal, colour: theme.Colour) -> None:
    """Draw a deal. Wherever the latest card went is ringed in the player's `colour`."""
    latest = deal.played[-1] if deal.played and deal.status == "playing" else None
    hint = best_play(deal) if deal.hint_showing else None
    if deal.choosing_hubs:
        canvas.box(TOP.inset(-2), theme.NIGHT)
        _hand(canvas, deal, TOP, 278, hint)
    else:
        network.draw_routes(canvas, deal)
        _tally(canvas, deal, colour if latest in deal.discards else None)
        if deal.status == "finished":
            _score_sheet(canvas, deal)
        elif len(deal.hand) == 1 and deal.status == "playing":
            _card_in_hand(canvas, deal, hint)
        else:
            _hand(canvas, deal, HAND, 232, hint)
    for number, row in enumerate(ROWS):
        if number < len(deal.hubs):
            _terminal(canvas, row, deal.hubs[number], latest, colour)
        else:
            _empty_terminal(canvas, row, number, number == len(deal.hubs) and deal.status == "playing")


def _hand(canvas: Canvas, deal: Deal, room: Box, width: int, hint: Play | None) -> None:
    places = geometry.spread((room.cx, room.cy - 2), len(deal.hand), width * (1.14 if room == TOP else 1.07))
    for code, at in zip(deal.hand, places, strict=True):
        ring = theme.ACCENT if hint and hint.card == code else None
        cards.face(canvas, Box.around(at, width, width * _TALL), code, ring)


def _card_in_hand(canvas: Canvas, deal: Deal, hint: Play | None) -> None:
    card = Box(HAND.x + 16, HAND.y + 14, 264, 264 * _TALL)
    cards.face(canvas, card, deal.hand[0])
    room = Box(card.right + 20, card.y, HAND.right - card.right - 36, card.h + 5)
    *at_hubs, discard = room.rows(3, 12)
    plays = {play.hub if isinstance(play, AddSpoke) else None: play for play in rules.plays(deal)}
    for box, hub in zip(at_hubs, deal.hubs, strict=True):
        play, look = plays.get(hub.card), cards.suit(hub.card)
        if play is None:
            _option(canvas, box, look.icon, hub.card, tr("full"), theme.FAINT, theme.FAINT, False)
            continue
        doubled, figure = doubles(play.card, hub.card), f"+{scoring.gain(deal, play)}"
        ink = theme.GOOD if doubled else theme.WHITE
        _option(canvas, box, look.icon, hub.card, figure, look.colour, ink, play == hint)
        if doubled:
            pieces.tag(canvas, (box.x + 256, box.cy), "×2", theme.GOOD)
    cost = scoring.signed(scoring.gain(deal, plays[None]))
    _option(canvas, discard, "trash", tr("Discard"), cost, theme.MUTED, theme.BAD, plays[None] == hint)


def _option(
    canvas: Canvas, box: Box, icon: str, words: str, figure: str, colour: str, ink: str, hinted: bool
) -> None:
    canvas.box(box, theme.NIGHT, theme.RADIUS, theme.ACCENT if hinted else None, 6)
    canvas.icon((box.x + 48, box.cy), icon, 54, colour)
    canvas.text((box.x + 88, box.cy), words, 48, colour, "heavy", room=box.w - 190, least=theme.BODY)
    canvas.text((box.right - 22, box.cy), figure, 60, ink, "heavy", "right")


def _score_sheet(canvas: Canvas, deal: Deal) -> None:
    sheet, verdict = HAND._replace(h=HAND.h - 5), scoring.band(scoring.final_score(deal))
    won = scoring.final_score(deal) >= scoring.WINNING_SCORE
    room = pieces.card(canvas, sheet, str(verdict.name).upper(), theme.GOOD if won else theme.ACCENT, size=52)
    for row, (label, figure) in zip(room.inset(20, 4).rows(4), scoring.score_lines(deal), strict=True):
        canvas.text((row.x, row.cy), label, theme.KEY, theme.INK, room=row.w - 110, least=theme.BODY)
        ink = theme.INK_BAD if figure < 0 else theme.INK
        canvas.text((row.right, row.cy), scoring.signed(figure), 52, ink, "heavy", "right")
        if row.bottom < room.bottom - 10:
            canvas.box(Box(row.x, row.bottom - 1, row.w, 3), theme.PAPER_SHADE)


def _tally(canvas: Canvas, deal: Deal, discards_ring: theme.Colour | None) -> None:
    score = "–" if deal.status == "gave_up" else str(scoring.running_score(deal)).replace("-", "−")
    caption = {"playing": tr("so far"), "finished": tr("points"), "gave_up": tr("no score")}[deal.status]
    canvas.text((TALLY.cx, TALLY.y + 72), score, 108, theme.ACCENT, "heavy", "centre", TALLY.w - 20, 80)
    canvas.text((TALLY.cx, TALLY.y + 146), caption, theme.BODY, theme.MUTED, "bold", "centre")
    counts = Box(TALLY.x + 12, TALLY.y + 182, TALLY.w - 24, TALLY.h - 194).rows(2, 8)
    piles = (
        ("cards", tr("in deck"), len(deal.deck), None),
        ("trash", tr("discarded"), len(deal.discards), discards_ring),
    )
    for box, (icon, label, count, ring) in zip(counts, piles, strict=True):
        canvas.box(box, theme.NIGHT, 10, ring, 6)
        canvas.icon((box.cx - 34, box.y + 31), icon, 42, theme.MUTED)
        canvas.text((box.cx - 4, box.y + 31), str(count), theme.KEY, theme.WHITE, "heavy")
        canvas.text(
            (box.cx, box.y + 72), label, theme.BODY, theme.MUTED, "medium", "centre", box.w, theme.DETAIL
        )


def _stand(row: Box, number: int) -> Box:
    """Where the hub's card lies (number 0), or the card at one of its gates."""
    x = row.x + 12 + number * (cards.WIDTH + 10) + (10 if number else 0)
    return Box(x, row.bottom - cards.HEIGHT - 14, cards.WIDTH, cards.HEIGHT)


def _terminal(canvas: Canvas, row: Box, hub: Hub, latest: str | None, ring: theme.Colour) -> None:
    """Draw a hub's cards under a pier in its colour, with each card's points on the pier."""
    gates, look = CARDS[hub.card].gates, cards.suit(hub.card)
    first, y = _stand(row, 0), row.y + 31
    canvas.box(Box(first.cx, y - 5, _stand(row, gates).cx - first.cx, 10), look.colour)
    for number in range(gates + 1):
        stand = _stand(row, number)
        canvas.box(Box(stand.cx - 5, y, 10, stand.y - y), look.colour)
        if number >= len(hub.pile):
            canvas.disc((stand.cx, y), 14, theme.PANEL, look.colour, 6)
            _open_gate(canvas, stand, tr("Gate {number}", number=number), theme.FAINT)
            continue
        card = hub.pile[number]
        cards.placed(canvas, stand, card, ring if card == latest else None)
        figure = f"+{points(card, hub.card)}"
        if doubles(card, hub.card):
            words = (
                f"{CARDS[card].revenue}×2 = {points(card, hub.card)}"
                if number
                else tr("HUB {figure}", figure=figure)
            )
            pieces.tag(canvas, (stand.cx, y), words, look.colour, 36)
        else:
            pieces.tag(canvas, (stand.cx, y), figure, theme.NIGHT, 36, outline=look.colour)
    x = (_stand(row, 5).right + row.right) / 2
    canvas.icon((x, row.cy - 78), look.icon, 60, look.colour)
    canvas.text((x, row.cy + 8), str(hub.points), 80, theme.WHITE, "heavy", "centre")
    note = trn("{count} open", "{count} open", hub.open_gates) if hub.open_gates else tr("full")
    canvas.text((x, row.cy + 74), note, theme.BODY, theme.MUTED, "bold", "centre")


def _open_gate(canvas: Canvas, stand: Box, label: str, ink: str) -> None:
    canvas.paste(_empty_stand(), stand.centre)
    canvas.text((stand.cx, stand.bottom - 36), label, theme.BODY, ink, "bold", "centre")


@sprite
def _empty_stand() -> Image.Image:
    canvas = Canvas.clear(cards.WIDTH, cards.HEIGHT)
    stand = canvas.bounds
    canvas.box(stand, theme.SEA, theme.RADIUS, theme.RAISED, 3)
    for y in range(24, 180, 32):
        canvas.box(Box(stand.cx - 2, y, 4, 18), theme.BORDER)
    tokens.silhouette(canvas, (stand.cx, 104), theme.RAISED, 0, 132)
    return trimmed(canvas.image)


def _empty_terminal(canvas: Canvas, row: Box, number: int, due: bool) -> None:
    stand = _stand(row, 0)._replace(y=row.cy - cards.HEIGHT / 2).moved(22, 0)
    _open_gate(canvas, stand, tr("Hub {number}", number=number + 1), theme.ACCENT if due else theme.FAINT)
    if due:
        canvas.box(stand, None, theme.RADIUS, theme.ACCENT, 5)
    title, advice = _ADVICE[number]
    room = row.right - stand.right - 56
    canvas.text(
        (stand.right + 44, row.cy - 40),
        title,
        68,
        theme.WHITE if due else theme.FAINT,
        "heavy",
        room=room,
        least=theme.KEY,
    )
    canvas.text(
        (stand.right + 44, row.cy + 48), advice, theme.KEY, theme.MUTED, "medium", room=room, least=theme.BODY
    )
