"""Replies that say what was done, give the right advice, or ask first."""

import re

from tests.cogs.games.airport.tables import in_play, labels, say, walk
from tests.cogs.games.jumbojet.test_playing import live_game, type_in
from tests.cogs.simulator import controls, press, reply


async def test_undo_says_what_it_took_back(sim):
    mover, _ = await in_play(sim)
    await say(sim, mover, "lease", route="NYC-LAX")
    undone = reply(await mover.slash(sim.table, "game undo")).content
    assert f"Taken back:\n> **{mover.name}** leased a jet for NYC-LAX" in undone


async def test_undoing_a_step_that_was_posted_tells_the_table_what_it_was(sim):
    await sim.start("airport", pace="live")
    mover = await sim.mover()
    await say(sim, mover, "place", route="NYC-LAX")
    await mover.slash(sim.table, "game undo")
    assert f"**{mover.name}** took back their last steps: placed a jet." in sim.post.content


async def test_a_second_plan_says_what_it_replaces(sim):
    _, rival = await in_play(sim)
    assert "replaces" not in (await say(sim, rival, "plan", steps="order 2, roll")).content
    second = (await say(sim, rival, "plan", steps="order 3, roll")).content
    assert re.search("It replaces your earlier plan: .*order 2", second)


async def test_nothing_that_is_withdrawn_stays_in_the_menu(sim):
    def withdrawable(panel):
        menus = [control for control in controls(panel) if control.get("placeholder") == "Withdraw one"]
        return {
            line["label"]: (menu["custom_id"], line["value"]) for menu in menus for line in menu["options"]
        }

    await sim.start("aeropoly")
    panel = reply(await sim.ada.slash(sim.table, "orders", decision="chance", answer="captain"))
    menu, line = withdrawable(panel)["Chance"]
    panel = reply(await sim.ada.select(panel, [line], custom_id=menu))
    assert "The order is withdrawn: Chance." in panel.content
    assert "Chance" not in withdrawable(panel)
    assert withdrawable(reply(await press(sim.ada, panel, "Withdraw all"))) == {}


async def test_the_opening_can_be_filed_from_a_rivals_post(sim):
    await sim.start("airport", pace="live")
    early = sim.ben if await sim.mover() is sim.ada else sim.ada
    panel = reply(await press(early, sim.post, "Place all my jets"))
    assert "not your turn" not in panel.content
    await press(early, panel, "File my opening")
    await press(await sim.mover(), sim.post, "Place all my jets")
    assert (await sim.peek()).state.phase == "turn"


async def test_choosing_an_aircraft_before_joining_says_to_join(sim):
    lobby = await sim.lobby("aeropoly", 1)
    assert "Press **Join** first" in reply(await press(sim.ben, lobby, "Sopwith")).content


async def test_an_airline_cannot_take_the_name_of_a_rival_who_has_named_their_own(sim):
    await sim.lobby("airport")
    await say(sim, sim.ben, "name", name="Tailwind Air")
    assert "already goes by that name" in (await say(sim, sim.ada, "name", name="ben")).content


async def test_jumbo_jets_airline_shows_cash_and_rights_on_ones_own_turn(sim):
    first, *_ = await live_game(sim, rights=["NBO"], cash=123_000, homing="CAI")
    assert re.search("You have 123,000 J.*Nairobi", (await type_in(sim, first, "airline")).content, re.S)
    await type_in(sim, first, "roll")
    assert re.search("You have 123,000 J.*Nairobi", (await type_in(sim, first, "airline")).content, re.S)


async def test_an_auction_does_not_ask_a_player_who_cannot_reach_its_reserve(sim):
    seller, poor, rich = await live_game(sim, rights=["NBO"])
    seat = (await sim.session()).seat_of
    await sim.rig(lambda state: setattr(state.airlines[seat(poor.id)], "cash", 1_000))
    await type_in(sim, seller, "auction", city="Nairobi")
    assert [decision.seat for decision in (await sim.peek()).decisions if not decision.blocks] == [
        seat(rich.id)
    ]
    assert poor.name not in sim.post.content
    assert str(poor.id) not in sim.post.content


async def test_an_auction_asks_a_player_who_could_sell_rights_to_reach_its_reserve(sim):
    seller, poor, _ = await live_game(sim, rights=["CAI"])
    seat = (await sim.session()).seat_of(poor.id)

    def arrange(state):
        state.airlines[seat].cash, state.airlines[seat].rights = 1_000, {"SYD": "SYD"}
        state.schedules.undrawn.remove("SYD")

    await sim.rig(arrange)
    await type_in(sim, seller, "auction", city="Cairo")
    assert seat in [decision.seat for decision in (await sim.peek()).decisions]


async def test_a_pause_says_when_it_runs_out_in_a_whole_sentence(sim):
    await sim.start("airport")
    for person in (sim.ada, sim.ben):
        await person.slash(sim.table, "game pause")
    assert "<t:" in sim.post.content
    assert not re.search(r"until <t:\d+:R>", sim.post.content)


async def test_a_replay_counts_the_same_turns_as_the_board(sim):
    await sim.start("aeropoly")
    await sim.finish()
    turns = (await sim.peek()).state.turn
    end = await walk(sim.ada, sim.post, "Replay", "End")
    assert f"after turn {turns} of {turns}" in end.content


async def test_closing_a_lobby_by_button_asks_first(sim):
    question = await walk(sim.ada, await sim.lobby("airport"), "Options", "Cancel game")
    assert (await sim.session()).status == "lobby"
    await press(sim.ada, question, "Close the lobby")
    assert (await sim.session()).ending == "cancelled"


async def test_going_out_of_business_by_button_asks_first(sim):
    mover, _ = await in_play(sim, cash=0, loans=2, on_strike=True)
    await walk(mover, sim.post, "My panel", "Orders", "Ask me about lone")
    panel = await say(sim, mover, "roll")
    question = await walk(mover, panel, "Go out of business")
    assert not (await sim.peek()).state.over
    assert labels(question)[0] == "Back"
    await press(mover, question, "Yes, go out of business")
    assert (await sim.peek()).state.over
