"""The Jumbo Jet position as a picture and in words."""

from dataclasses import replace

from games.formatting import listed, plural
from games.jumbojet.board import CITIES, jumbos
from games.jumbojet.game import JUMBO_JET
from games.jumbojet.narration import space_name
from games.jumbojet.state import Airline, JumboState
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
            opening = f"Jumbo Jet, game over{f': won by {won}' if won else ''}."
        else:
            opening = f"Jumbo Jet, round {view.round}: {names[view.mover]} {_doing(view)}."
        fleets = list(zip(names, view.airlines, strict=True))
        held = [f"{name} holds {_holdings(airline)}." for name, airline in fleets if airline.rights]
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
        figures = [pieces.thousands(a.score, "") if a.flying else "bankrupt" for a in view.airlines]
        chrome.game_over(canvas, layout.MAP.centre, looks, figures)


def _doing(view: JumboState) -> str:
    if view.debt:
        return "must sell"
    if view.stage == "landing":
        return "to keep or cash"
    return "to roll" if view.throwing == "first" else "to roll again"


def _progress(view: JumboState) -> list[str]:
    if view.last_round and not view.over:
        return ["Last round"]
    goal = view.flights_to_finish
    length = f"To {plural(goal, 'flight')}" if goal else view.length.capitalize()
    return [f"Round {view.round}", length]


def _whereabouts(name: str, airline: Airline) -> str:
    if not airline.flying:
        return f"{name} is bankrupt."
    heading = f"bound for {CITIES[airline.next_call].name}" if airline.next_call else "homeward"
    money = f"{jumbos(airline.cash)}, worth {jumbos(airline.score)}"
    return f"{name}: {money}, at {space_name(airline.space)}, {heading}."


def _holdings(airline: Airline) -> str:
    return listed(CITIES[city].name for city in airline.rights)
