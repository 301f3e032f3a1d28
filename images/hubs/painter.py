"""Paints a player's own deal, or else the match as the public sees it."""

from dataclasses import replace

from games.formatting import format_money, listed
from games.hubs import scoring
from games.hubs.cards import CARDS, REGION_NAMES, Code
from games.hubs.game import HUBS_AND_SPOKES as GAME
from games.hubs.state import Deal, HubsState
from games.language import lazy, tr, trn
from images.hubs import match
from images.hubs.deal import draw_deal, draw_static
from images.kit import chrome, pieces, theme
from images.kit.canvas import Canvas
from images.kit.looks import seat_looks
from images.scene import Scene

_MODES = {"solo": lazy("Practice"), "daily": lazy("Daily deal"), "table": lazy("Match")}
_backdrop = chrome.backdrop(GAME.title, draw_static, colours=[theme.BORDER, pieces.CARD_SHADOW])


class HubsPainter:
    def paint(self, scene: Scene[HubsState]) -> bytes:
        return _backdrop().paint(_draw, scene)

    def describe(self, scene: Scene[HubsState]) -> str:
        view, seat = scene.view, _seat_shown(scene)
        title = f"{GAME.title}. {_mode(view)}."
        if seat is not None:
            return chrome.alt_text([title, *_describe_deal(view.deal(seat))])
        ranks = scene.final_ranks(GAME)
        seats = sorted(range(len(view.deals)), key=lambda seat: ranks[seat] if ranks else 0)
        names, standings = chrome.spoken_names(scene), GAME.standings(view)
        return chrome.alt_text([title, *(f"{names[seat]}: {standings[seat].text}." for seat in seats)])


def _draw(canvas: Canvas, scene: Scene[HubsState]) -> None:
    view, seat = scene.view, _seat_shown(scene)
    playing = [number for number, deal in enumerate(view.deals) if deal.status == "playing"]
    looks = seat_looks(scene, GAME, playing)
    if seat is None:
        match.draw(canvas, view, looks)
        chrome.top_line(
            canvas, GAME.title, [_mode(view)], looks, None if scene.final_ranks(GAME) else tr("to play")
        )
    else:
        deal = view.deal(seat)
        draw_deal(canvas, deal, looks[seat].livery.colour)
        note = tr("Hinted") if deal.hinted else _mode(view)
        chrome.top_line(canvas, GAME.title, [note], [replace(looks[seat], active=True)], _doing(deal))


def _mode(view: HubsState) -> str:
    return tr("Solitaire") if view.mode == "table" and len(view.deals) == 1 else _MODES[view.mode]


def _seat_shown(scene: Scene[HubsState]) -> int | None:
    """The seat whose cards fill the picture: the viewer's, or a lone player's once they may be seen."""
    seat = 0 if len(scene.view.deals) == 1 else scene.viewer
    return seat if seat is not None and isinstance(scene.view.deals[seat], Deal) else None


def _doing(deal: Deal) -> str:
    if deal.status == "playing":
        return tr("to choose") if deal.choosing_hubs else tr("to play")
    return (
        tr("scored {final_score}", final_score=scoring.final_score(deal))
        if deal.status == "finished"
        else tr("has no score")
    )


def _describe_deal(deal: Deal) -> list[str]:
    if deal.status == "playing":
        score = scoring.running_score(deal)
        lines = [tr("In hand: {cards}.", cards="; ".join(map(_describe_card, deal.hand)))]
        lines.append(tr("Choose a hub.") if score is None else tr("Score so far: {score}.", score=score))
    elif deal.status == "finished":
        lines = [
            tr(
                "Final score {final_score}: {status}.",
                final_score=scoring.final_score(deal),
                status=match.format_status(deal),
            )
        ]
    else:
        lines = [tr("Not finished, so it has no score.")]
    for hub in deal.hubs:
        spokes = tr("spokes {spokes}", spokes=listed(hub.spokes)) if hub.spokes else tr("no spokes")
        gates = trn("{count} open gate", "{count} open gates", hub.open_gates)
        lines.append(
            trn(
                "Hub {card} ({region_names}): {spokes}, {gates}, {count} point.",
                "Hub {card} ({region_names}): {spokes}, {gates}, {count} points.",
                hub.points,
                card=hub.card,
                region_names=REGION_NAMES[hub.region],
                spokes=spokes,
                gates=gates,
            )
        )
    return [
        *lines,
        trn(
            "{count} card in the deck, {number} discarded.",
            "{count} cards in the deck, {number} discarded.",
            len(deal.deck),
            number=len(deal.discards),
        ),
    ]


def _describe_card(code: Code) -> str:
    card = CARDS[code]
    return tr(
        "{code} {card}, {region_names}, {gates} gates, {revenue}",
        code=code,
        card=card.name,
        region_names=REGION_NAMES[card.region],
        gates=card.gates,
        revenue=format_money(card.revenue),
    )
