"""The Jumbo Jet position as a picture and in words."""

from dataclasses import replace

from games.formatting import listed
from games.jumbojet.board import CITIES, jumbos
from games.jumbojet.game import JUMBO_JET
from games.jumbojet.narration import space_name
from games.jumbojet.state import Airline, JumboState
from games.language import tr, trn
from images.jumbojet import layout, passes, traffic, world
from images.kit import chrome, pieces
from images.kit.canvas import Canvas
from images.kit.looks import seat_looks, winners
from images.scene import Scene

_backdrop = chrome.backdrop(
    JUMBO_JET.title, world.draw_static, colours=(world.TRACK, world.RED, world.BLUE, world.CLOUD)
)


class JumboPainter:
    def paint(self, scene: Scene[JumboState]) -> bytes:
        return _backdrop().paint(_draw, scene)

    def describe(self, scene: Scene[JumboState]) -> str:
        view, names, ranks = scene.view, chrome.spoken_names(scene, longest=16), scene.final_ranks(JUMBO_JET)
        if ranks:
            won = listed(names[seat] for seat in winners(ranks))
            opening = (
                tr("Jumbo Jet, game over: won by {won}.", won=won) if won else tr("Jumbo Jet, game over.")
            )
        else:
            opening = tr(
                "Jumbo Jet, round {round}: {player} {doing}.",
                round=view.round,
                player=names[view.mover],
                doing=_doing(view),
            )
        fleets = list(zip(names, view.airlines, strict=True))
        held = [
            tr("{player} holds {holdings}.", player=name, holdings=_holdings(airline))
            for name, airline in fleets
            if airline.rights
        ]
        leader = chrome.spoken_leader(scene, JUMBO_JET)
        return chrome.alt_text(
            [opening, leader, *(_whereabouts(name, airline) for name, airline in fleets), *held]
        )


def _draw(canvas: Canvas, scene: Scene[JumboState]) -> None:
    view, looks = scene.view, seat_looks(scene, JUMBO_JET, [scene.view.mover])
    if scene.final_ranks(JUMBO_JET):
        view = replace(view, over=True)
    chrome.top_line(canvas, JUMBO_JET.title, _progress(view), looks, None if view.over else _doing(view))
    passes.draw(canvas, view, looks)
    traffic.draw(canvas, view, looks)
    if view.over:
        figures = [pieces.thousands(a.score, "") if a.flying else tr("bankrupt") for a in view.airlines]
        chrome.game_over(canvas, layout.MAP.centre, looks, figures)


def _doing(view: JumboState) -> str:
    if view.debt:
        return tr("must sell")
    if view.stage == "landing":
        return tr("to keep or cash")
    return tr("to roll") if view.throwing == "first" else tr("to roll again")


def _progress(view: JumboState) -> list[str]:
    if view.last_round and not view.over:
        return [tr("Last round")]
    goal = view.flights_to_finish
    length = (
        trn("To {count} flight", "To {count} flights", goal)
        if goal
        else {"quick": tr("Quick"), "short": tr("Short"), "classic": tr("Classic")}[view.length]
    )
    return [tr("Round {round}", round=view.round), length]


def _whereabouts(name: str, airline: Airline) -> str:
    if not airline.flying:
        return tr("{player} is bankrupt.", player=name)
    heading = (
        tr("bound for {city}", city=CITIES[airline.next_call].name) if airline.next_call else tr("homeward")
    )
    money = tr("{cash}, worth {score}", cash=jumbos(airline.cash), score=jumbos(airline.score))
    return tr(
        "{player}: {money}, at {space}, {heading}.",
        player=name,
        money=money,
        space=space_name(airline.space),
        heading=heading,
    )


def _holdings(airline: Airline) -> str:
    return listed(CITIES[city].name for city in airline.rights)
