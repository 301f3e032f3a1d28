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
from tests.cogs.games.airport.tables import in_play, walk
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
        elif isinstance(target, Page) and target.name.startswith(("move", "lease", "order", "bank", "fold")):
            waiting += [] if target in seen else targets(PRESENTER.page(seat_view, target.name))
            seen.add(target)
    return found


async def any_cockpit(sim, players=2):
    await sim.start("airport", players)
    return SeatView.of(await sim.service.runner.view(sim.session_id, sim.ada.id))


async def test_the_controls_offer_every_legal_action_and_no_other(sim):
    seated, rng, kinds = await any_cockpit(sim, 3), Random(1), set()
    for seed, pilots in enumerate((["random"] * 3, ["random", "captain", "random"]) * 2):
        table, _ = Table.start(AIRPORT, AIRPORT.setup(3, "quick"), derive_seed(seed))
        while not table.state.over and table.state.turn < 90:
            decision = table.decisions[0]
            seat_view = replace(seated, seat=decision.seat, state=table.state, decisions=table.decisions)
            if decision.kind != "turn" or rng.random() < 0.2:
                panel = PRESENTER.decide(seat_view, decision)
                assert len(PRESENTER.decide(replace(seat_view, public=True), decision).text) < 400
                assert len(components.rows(panel.controls)) <= 2
                offered = reachable(seat_view, panel)
                assert offered <= set(seat_view.legal)
                assert offered == set(seat_view.legal) or do.ANNOUNCE in offered
                kinds.add(decision.kind)
            table.apply(decision.seat, fly(table, decision, pilots[decision.seat], rng))
    assert kinds == {kind.id for kind in AIRPORT.kinds}


async def test_any_plan_built_with_menus_fits_its_controls_and_can_be_filed(sim):
    await in_play(sim, {"SEA-SFO": [0, 1], "NYC-LAX": [0, 1]}, leases=1)
    seat_view = SeatView.of(await sim.service.runner.view(sim.session_id, (await sim.mover()).id))
    rng, name, filed = Random(2), "flight", []
    for _ in range(300):
        page = PRESENTER.page(seat_view, name)
        found = list(targets(page))
        assert len(components.rows(page.controls)) <= 3
        assert all(len(components.encode(target)) <= 70 for target in found)
        filed += [PRESENTER.submit(seat_view, e.name, e.text) for e in found if isinstance(e, Entry)]
        name = rng.choice([target.name for target in found if isinstance(target, Page) and target.name])
    assert all(isinstance(plan, Plan) for plan in filed)
    assert len({plan.describe(seat_view.state) for plan in filed}) > 20


async def test_a_rival_who_presses_the_movers_controls_is_told_so(sim):
    _, rival = await in_play(sim)
    assert "not your turn" in reply(await press(rival, sim.post, "Roll")).content


async def test_a_cruise_is_set_up_with_menus_and_a_plan_typed_into_a_form(sim):
    _, rival = await in_play(sim)
    steps = ("Flight plan", "Cruise", "For up to 10", "Ignore", "NYC-SFO", "Start")
    panel = await walk(rival, sim.post, *steps)
    assert "waits in your hangar or 10 more turns pass. Send hangar jets to NYC-SFO." in panel.content
    form = await press(rival, await walk(rival, panel, "Flight plan"), "Type a plan")
    assert "Next 1 turn: borrow $50k." in reply(await rival.submit_modal(form, {"answer": "borrow"})).content


def test_every_page_of_the_rules_fits_a_message():
    assert all(len(page) <= 1_800 for page in PRESENTER.rule_pages({}).values())
