"""Aeropoly's picture, put together."""

from games.aeropoly import navigation
from games.aeropoly.box import AIRCRAFT, CARDS, FINISH
from games.aeropoly.game import AEROPOLY
from games.aeropoly.state import AeropolyState
from games.aeropoly.wording import forecast, hand, progress, whereabouts
from games.formatting import format_money, listed
from games.language import lazy, tr
from images.aeropoly import chart, layout, pilots, squares, traffic
from images.kit import chrome
from images.kit.canvas import Canvas
from images.kit.looks import seat_looks, winners
from images.scene import Scene

_DOING = {
    "roll": lazy("to roll"),
    "jail": lazy("is in jail"),
    "die": lazy("to pick a die"),
    "chance": lazy("to draw"),
}
_COLOURS = (*squares.CLASS_COLOURS.values(), *squares.SHUT_COLOURS.values(), *chart.DECK_COLOURS.values())
_backdrop = chrome.backdrop(
    AEROPOLY.title, traffic.draw_static, squares.draw_all, chart.draw_static, colours=_COLOURS
)


class AeropolyPainter:
    def paint(self, scene: Scene[AeropolyState]) -> bytes:
        return _backdrop().paint(_draw, scene)

    def describe(self, scene: Scene[AeropolyState]) -> str:
        view, final = scene.view, scene.final_ranks(AEROPOLY)
        names = chrome.spoken_names(scene, 24 if len(view.planes) <= 4 else 12)
        if final:
            won = listed(names[seat] for seat in winners(final))
            sentences = [
                tr("Aeropoly, game over: won by {won}.", won=won) if won else tr("Aeropoly, game over.")
            ]
        else:
            sentences = [
                tr(
                    "Aeropoly, turn {turn}: {player} {doing}.",
                    turn=view.turn + 1,
                    player=names[view.mover],
                    doing=_doing(view),
                )
            ]
        sentences.append(chrome.spoken_leader(scene, AEROPOLY))
        for name, plane in zip(names, view.planes, strict=True):
            facts = (
                AIRCRAFT[plane.aircraft].short,
                whereabouts(plane),
                format_money(plane.cash),
                hand(plane.cards),
            )
            sentences.append(f"{name}: {', '.join(filter(None, facts))}.")
        if view.thrower is not None:
            name, dice = names[view.thrower], listed(map(str, view.dice))
            cards = listed(CARDS[card].title for card in view.drawn)
            sentences.append(
                tr("{player} rolled {dice}, and drew {cards}.", player=name, dice=dice, cards=cards)
                if cards
                else tr("{player} rolled {dice}.", player=name, dice=dice)
            )
        if not final and view.phase == "die":
            sentences += [f"{forecast(view, view.mover, die)}." for die in navigation.playable_dice(view)]
        return chrome.alt_text(sentences)


def _draw(canvas: Canvas, scene: Scene[AeropolyState]) -> None:
    view, final = scene.view, scene.final_ranks(AEROPOLY)
    to_move = [] if final else scene.to_move
    looks = seat_looks(scene, AEROPOLY, to_move)
    notes = [
        tr("Turn {turn}", turn=view.turn if final else view.turn + 1),
        tr("Quick") if view.quick else tr("Classic"),
    ]
    chrome.top_line(canvas, AEROPOLY.title, notes, looks, None if final else _doing(view))
    pilots.draw(canvas, view, looks)
    for seat in to_move:
        chart.draw_limits(canvas, AIRCRAFT[view.planes[seat].aircraft], looks[seat].livery)
        for space in range(FINISH):
            if navigation.traffic(view, seat, space)[0]:
                squares.draw_shut(canvas, space)
    choosing = to_move and view.phase == "die"
    dice = navigation.playable_dice(view) if choosing else ()
    goals = {die: navigation.landing(view, view.mover, die).space for die in dice}
    traffic.draw_trail(canvas, view, looks)
    covered = traffic.draw_planes(canvas, view, looks)
    for die, space in goals.items():
        traffic.draw_goal(canvas, view, die, space)
    if final:
        chrome.game_over(canvas, layout.MAP.centre, looks, list(map(progress, view.planes)))
        return
    chart.draw_names(canvas, list(goals.values()), covered)
    chart.draw_throw(canvas, view, looks)
    words = chart.outcome(view, [look.name for look in looks])
    if words and view.thrower is not None and not choosing:
        chrome.caption(canvas, layout.CAPTION, looks[view.thrower].livery, words, align="centre")


def _doing(view: AeropolyState) -> str:
    return _DOING.get(view.phase, tr("to decide"))
