"""Airport's picture, put together."""

from games.airport.board import CARDS, LAST_ROUND, TRACK
from games.airport.game import AIRPORT
from games.airport.state import AirportState
from games.language import tr
from images.airport import airlines, ground, layout, network, track
from images.airport.wording import DOING, describe
from images.kit import chrome, pieces, theme
from images.kit.canvas import Canvas
from images.kit.looks import seat_looks
from images.scene import Scene

_backdrop = chrome.backdrop(AIRPORT.title, track.draw_static, network.draw_static, ground.draw_static)


class AirportPainter:
    def paint(self, scene: Scene[AirportState]) -> bytes:
        return _backdrop().paint(_draw, scene)

    def describe(self, scene: Scene[AirportState]) -> str:
        return describe(scene, scene.final_ranks(AIRPORT))


def _draw(canvas: Canvas, scene: Scene[AirportState]) -> None:
    view, looks, over = scene.view, seat_looks(scene, AIRPORT, scene.to_move), scene.final_ranks(AIRPORT)
    network.draw_position(canvas, view, looks)
    ground.draw_position(canvas, view, looks)
    airlines.draw(canvas, view, looks)
    chrome.top_line(canvas, AIRPORT.title, _progress(view), looks, None if over else DOING[view.phase])
    track.draw_position(canvas, view, looks)
    if over:
        chrome.game_over_sign(canvas, layout.GAME_OVER)
    elif view.dice and view.roller is not None:
        pieces.dice(canvas, layout.DICE, view.dice, 62)
        chrome.caption(canvas, layout.CAPTION, looks[view.roller].livery, *outcome(view))
    elif move := view.jet_move:
        chrome.caption(
            canvas, layout.CAPTION, looks[move.seat].livery, tr("A jet on {route}", route=move.route)
        )


def outcome(view: AirportState) -> tuple[str, str, theme.Colour]:
    """What came of the last roll: a few words, any figure, and the figure's ink."""
    if len(view.path) == 1:
        return tr("Still on strike"), "", theme.INK
    if view.is_blank(view.path[-1]):
        return tr("Nothing happens"), "", theme.INK
    square = TRACK[view.path[-1]]
    words, flat, per_jet = square.name, -square.flat, -square.per_jet
    if view.card:
        card = CARDS[view.card]
        words, flat, per_jet = card.title, card.cash, card.per_jet
    if view.paid and view.flying(view.paid):
        return tr("{paid} pays", paid=view.paid), "", theme.INK
    if not (amount := flat or per_jet):
        return words, "", theme.INK
    figure = ("+" if amount > 0 else "") + pieces.thousands(amount)
    return (
        words,
        tr("{figure} a jet", figure=figure) if per_jet else figure,
        theme.INK_GOOD if amount > 0 else theme.INK_BAD,
    )


def _progress(view: AirportState) -> list[str]:
    stage = (
        tr("Round {round} of {last_round}", round=view.round, last_round=view.last_round)
        if view.last_round < LAST_ROUND
        else tr("Round {round}", round=view.round)
    )
    return [
        stage if view.round else tr("Opening"),
        tr("Target {target}", target=pieces.thousands(view.target)),
    ]
