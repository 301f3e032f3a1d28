from dataclasses import replace
from random import Random

from cogs.games.airport.presenter import AirportPresenter
from cogs.ui import components
from cogs.ui.controls import Button, Entry, Page
from cogs.ui.seat_view import SeatView
from games.airport import actions as do
from games.airport.game import AIRPORT
from games.autoplay import fly
from games.chance import derive_seed
from games.model import Action
from games.orders import Plan
from games.table import Table
from tests.cogs.games.airport.tables import in_play, labels
from tests.cogs.simulator import press, reply

PRESENTER = AirportPresenter()


def targets(panel):
    assert len(components.rows(panel.controls)) <= 5
    for control in panel.controls:
        if not isinstance(control, Button):
            assert len(control.items) <= 25
            yield from (item.target for item in control.items)
        elif not control.disabled:
            yield control.target


def reachable(seat_view, panel):
    """The actions on a panel and the pages behind it, plans and trades apart."""
    found, seen, waiting = set(), set(), list(targets(panel))
    while waiting:
        target = waiting.pop()
        if isinstance(target, Action):
            found.add(target)
        elif isinstance(target, Page) and target.name.startswith(("move", "lease", "order", "bank")):
            waiting += [] if target in seen else targets(PRESENTER.page(seat_view, target.name))
            seen.add(target)
    return found


async def any_cockpit(sim, players=2):
    await sim.start("airport", players)
    return SeatView.of(await sim.service.runner.view(sim.session_id, sim.ada.id))


async def walk(person, message, *steps):
    for label in steps:
        message = reply(await press(person, message, label))
    return message


async def test_the_controls_offer_every_legal_action_and_no_other(sim):
    seated, rng, kinds = await any_cockpit(sim, 3), Random(1), set()
    for seed, pilots in enumerate((["random"] * 3, ["random", "captain", "random"]) * 2):
        table, _ = Table.start(AIRPORT, AIRPORT.setup(3, "quick"), derive_seed(seed))
        while not table.state.over and table.state.turn < 90:
            decision = table.decisions[0]
            seat_view = replace(seated, seat=decision.seat, state=table.state, decisions=table.decisions)
            if decision.kind != "turn" or rng.random() < 0.2:
                panel = PRESENTER.decide(seat_view, decision)
                assert len(panel.text) < 400
                assert len(components.rows(panel.controls)) <= 4
                offered = reachable(seat_view, panel)
                assert offered <= set(seat_view.legal)
                assert offered == set(seat_view.legal) or do.ANNOUNCE in offered
                kinds.add(decision.kind)
            table.apply(decision.seat, fly(table, decision, pilots[decision.seat], rng))
    assert kinds == {kind.id for kind in AIRPORT.kinds}


async def test_any_plan_built_with_menus_fits_its_controls_and_can_be_saved(sim):
    seat_view, rng, saved = await any_cockpit(sim), Random(2), set()
    for name in ("plan/", "cruise/", "opening/"):
        for _ in range(150):
            found = list(targets(PRESENTER.page(seat_view, name)))
            assert all(len(components.encode(target)) <= 70 for target in found)
            for entry in (target for target in found if isinstance(target, Entry)):
                plan = PRESENTER.submit(seat_view, entry.name, entry.text)
                assert isinstance(plan, Plan)
                saved.add(plan.type)
            name = rng.choice([target.name for target in found if isinstance(target, Page) and target.name])
    assert saved == {"turns", "cruise", "opening"}


async def test_a_plain_turn_is_one_tap(sim):
    mover, rival = await in_play(sim)
    assert labels(sim.post)[0] == "Roll"
    assert reply(await press(mover, sim.post, "Roll")) is None
    assert await sim.mover() is rival


async def test_a_rival_who_presses_the_movers_controls_is_told_so(sim):
    _, rival = await in_play(sim)
    for label in ("Roll", "Lease", "Cruise"):
        assert "not your turn" in reply(await press(rival, sim.post, label)).content


async def test_routes_are_ranked_for_the_opening_with_menus(sim):
    await sim.start("airport")
    mover = await sim.mover()
    await walk(mover, sim.post, "Rank routes", "SEA-SFO", "CHI-NYC", "DAL-MIA", "Remove the last", "Save")
    await press(await sim.mover(), sim.post, "Place for me")
    state, seat = (await sim.peek()).state, sim.people.index(mover)
    assert state.jets_at(seat, "SEA-SFO") >= 2
    assert state.jets_at(seat, "CHI-NYC") >= 2
    assert state.jets_at(seat, "DAL-MIA") == 0


async def test_turns_are_planned_with_menus_while_another_plays(sim):
    _, rival = await in_play(sim, {"SEA-SFO": [1]})
    panel = await walk(
        rival, sim.post, "Plan ahead", "Order 2 jets", "Roll, and", "Hangar", "CHI-SEA", "Repay"
    )
    assert "1. order 2, roll\n2. move hangar to CHI-SEA, repay $50k" in panel.content
    panel = await walk(rival, panel, "Remove the last", "Save, then cruise")
    assert "Next 2 turns: order 2, roll; move hangar to CHI-SEA, roll." in panel.content
    assert (
        "Cruise: roll until a jet reaches your hangar, your fares drop by 10% or 5 more turns pass."
        in panel.content
    )


async def test_a_cruise_is_set_up_with_menus_and_a_plan_typed_into_a_form(sim):
    _, rival = await in_play(sim)
    panel = await walk(rival, sim.post, "My panel", "Cruise", "For up to 10", "Ignore", "NYC-SFO", "Start")
    assert "waits in your hangar or 10 more turns pass. Send hangar jets to NYC-SFO." in panel.content
    form = await press(rival, await walk(rival, panel, "Plan ahead"), "Type a plan")
    assert (
        "Next 1 turn: borrow $50k, roll."
        in reply(await rival.submit_modal(form, {"answer": "borrow"})).content
    )


def test_every_page_of_the_rules_fits_a_message():
    assert all(len(page) <= 1_800 for page in PRESENTER.rule_pages({}).values())
