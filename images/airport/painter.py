"""Airport's picture, put together."""

from games.airport.board import CARDS, LAST_ROUND
from games.airport.game import AIRPORT
from games.airport.state import AirportState
from images.airport import airlines, ground, layout, network, track
from images.airport.wording import DOING, describe
from images.kit import chrome, pieces, theme
from images.kit.canvas import Canvas
from images.scene import Scene

_backdrop = chrome.backdrop(AIRPORT.title, track.draw_static, network.draw_static, ground.draw_static)


class AirportPainter:
    def paint(self, scene: Scene[AirportState]) -> bytes:
        return _backdrop().paint(_draw, scene)

    def describe(self, scene: Scene[AirportState]) -> str:
        return describe(scene, scene.final_ranks(AIRPORT))


def _draw(canvas: Canvas, scene: Scene[AirportState]) -> None:
    view, names = scene.view, chrome.names(scene.names)
    final = scene.final_ranks(AIRPORT)
    to_move = [] if final else scene.to_move
    track.draw_position(canvas, view, to_move)
    network.draw_position(canvas, view)
    ground.draw_position(canvas, view)
    airlines.draw(canvas, view, names, to_move, final)
    if final:
        chrome.game_over_sign(canvas, layout.GAME_OVER)
    else:
        _last_throw(canvas, view)
    chrome.top_line(canvas, AIRPORT.title, _progress(view), names, final, (to_move, DOING[view.phase]))


def _last_throw(canvas: Canvas, view: AirportState) -> None:
    if view.dice:
        pieces.dice(canvas, layout.DICE, view.dice, 62)
    if view.card:
        card, box = CARDS[view.card], layout.CARD
        amount = card.cash or card.per_jet
        effect = ("+" if amount > 0 else "") + pieces.thousands(amount) + (" a jet" if card.per_jet else "")
        ink = theme.INK_BAD if amount < 0 else theme.INK_GOOD
        pieces.card(canvas, box)
        canvas.text((box.cx, box.y + 22), card.title, theme.BODY, theme.INK, "bold", "centre")
        effect = f"{card.route} pays" if card.route else effect
        canvas.text((box.cx, box.y + 57), effect, theme.BODY, ink, "heavy", "centre")


def _progress(view: AirportState) -> str:
    limit = f" of {view.last_round}" if view.last_round < LAST_ROUND else ""
    stage = f"Round {view.round}{limit}" if view.round else "Opening"
    return f"{stage} · target {pieces.thousands(view.target)}"
