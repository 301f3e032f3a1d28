"""Every game can be finished by blue buttons alone, and every message on the way fits a phone."""

from collections import Counter
from random import Random

import pytest

from cogs.messages import layout
from cogs.messages.presenter import PRESENTERS
from cogs.ui import components
from cogs.ui.controls import MY_PANEL, Button, Handler, Item, Menu, Page
from cogs.ui.seat_view import SeatView
from games.autoplay import fly
from games.chance import derive_seed
from games.registry import GAMES
from games.table import Table
from tests.cogs.simulator import controls, press, reply

BLUE = 1
SHORT = {"airport": {"rounds": "4"}}


def blue(message):
    return [control for control in controls(message) if control.get("style") == BLUE]


async def play_by_blue(sim):
    """Press the blue button of the mover's panel, or of the latest post. Return the panels shown."""
    panels, shown = [], None
    while (await sim.session()).status != "over":
        mover = await sim.mover()
        if shown is None or shown[0] is not mover or not blue(shown[1]):
            shown = (mover, next(post for post in reversed(sim.posts()) if blue(post)))
        [button] = blue(shown[1])
        panel = reply(await mover.click(shown[1], custom_id=button["custom_id"]))
        shown = panel and (mover, panel)
        panels += [panel] if panel else []
        assert len(panels) < 400, panel.content
    return panels


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(("pace", "full_table"), [("live", False), ("async", True)])
async def test_blue_buttons_finish_a_game_whose_messages_fit_a_phone(sim, game, pace, full_table):
    lobby = await sim.lobby(game, 2, thread=False, pace=pace, **SHORT.get(game, {}))
    for _ in range(GAMES[game].players[-1] - 2 if full_table else 0):
        await press(sim.ada, lobby, "Add computer")
    await sim.begin(lobby)
    if (game, pace) == ("jumbojet", "live"):
        await sim.rig(lambda state: setattr(state, "flights_to_finish", 2))
    panels = await play_by_blue(sim)
    _, *posts, ending = sim.posts()
    assert "Game over" in ending.content
    for post in (*posts, ending):
        assert len(post.content.splitlines()) <= 8, post.content
        assert len(post.components) <= 2
        assert len(blue(post)) <= 1
    for post in (post for post in posts if "due <t:" in post.content):
        assert "Rules" in [control.get("label") for control in controls(post)]
    for panel in panels:
        assert len(panel.components) <= 3, panel.content
        assert len(blue(panel)) <= 1


def test_a_crowded_post_keeps_every_note_and_prompt_and_gives_up_advice():
    notes, prompts = [f"Note {n}." for n in range(8)], [f"Prompt {n}." for n in range(4)]
    frame = layout.Frame(notes=[*notes], standings=["Standings"], prompts=[*prompts], advice=["Advice"] * 3)
    frame.make_room(2)
    post = frame.around(["One", "Two"])
    assert len(post.splitlines()) == 8
    assert all(line in post for line in (*notes, *prompts, "Standings"))
    assert "Advice" not in post


def test_advice_gives_up_its_small_print_first_and_then_goes_whole():
    frame = layout.Frame(head=["Title", "Roster"], prompts=["Prompt"], advice=["Take", "Keep", "-# Fee"])
    frame.make_room(3)
    assert frame.advice == ["Take", "Keep"]
    frame.make_room(4)
    assert frame.advice == []


def test_the_referees_buttons_and_the_blue_one_outlast_a_decisions_other_controls():
    move = Button("Pass", Page("pass"), "primary")
    own = [Menu("Buy", [Item("One", Page("one"))]), move, Button("Bank", Page("bank"))]
    seats = [Button("Take this seat", Handler("seat", str(seat))) for seat in range(5)]
    assert [len(row) for row in components.rows(layout.post_rows(own, [MY_PANEL]))] == [1, 3]
    crowded = layout.post_rows(own, [*seats, MY_PANEL])
    assert [button.target for button in crowded] == [button.target for button in (move, *seats, MY_PANEL)]
    assert [button.label for button in crowded if button.style == "primary"] == ["Pass"]


@pytest.mark.parametrize("game_id", [game.id for game in GAMES.values() if not game.simultaneous])
async def test_every_kind_of_decision_has_one_blue_button_and_leaves_the_panel_a_row(sim, game_id):
    await sim.start(game_id, 3, pace="live")
    game, session, rng, seen = GAMES[game_id], await sim.session(), Random(1), Counter()
    for seed in range(6):
        table, _ = Table.start(game, game.setup(3, "classic"), derive_seed(seed))
        while table.decisions and table.state.turn < 150:
            decision = table.decisions[-1]
            seen[decision.kind] += 1
            if seen[decision.kind] <= 30:
                seat_view = SeatView(
                    game, session, decision.seat, table.view(decision.seat), table.decisions, 0
                )
                shown = PRESENTERS[game_id].decide(seat_view, decision).controls
                assert len(components.rows(shown)) < 3, decision
                assert [getattr(control, "style", "") for control in shown].count("primary") == 1, decision
            table.apply(decision.seat, fly(table, decision, rng.choice(["random", "captain"]), rng))
    assert set(seen) == {kind.id for kind in session.kinds} - {"offer"}
