"""Flight plans, from the lobby to the recap."""

from dataclasses import replace

import pytest

from bot.model.actors import Place, User
from bot.model.session import Config
from bot.store.queries import steps
from cogs.games.airport import drafts
from cogs.games.airport.plan_editor import Editor
from cogs.games.airport.presenter import AirportPresenter
from cogs.ui.seat_view import SeatView
from games.airport.plan_lines import describe_line
from games.airport.plans import FlightPlan
from tests.cogs.games.airport.tables import in_play, labels, say, walk
from tests.cogs.simulator import press, reply

BLUE = "Play, and file 2 more turns"


async def plan_of(sim, person):
    session = await sim.session()
    return FlightPlan.filed_in(session.orders_of(session.seat_of(person.id)))


async def lines_of(sim, person):
    return [describe_line(line) for line in (await plan_of(sim, person)).lines]


async def test_one_tap_plays_the_turn_and_files_the_two_that_the_post_suggested(sim):
    mover, rival = await in_play(sim, hangar=3)
    post = sim.post
    assert reply(await press(mover, post, BLUE)) is None
    second, third = await lines_of(sim, mover)
    assert f"**2** {second} · **3** {third}" in post.content
    assert second.startswith("move hangar")
    assert await sim.mover() is rival


async def test_a_turn_that_is_answered_by_filing_a_plan_logs_how_long_it_waited(sim):
    mover, rival = await in_play(sim)
    await say(sim, mover, "plan", steps="roll")
    before = (await sim.session()).steps
    await sim.env.advance_time(600)
    await press(rival, sim.post, BLUE)
    first, *_ = await steps.read(sim.service.db.reader, sim.session_id, after=before)
    assert first.took == pytest.approx(600, abs=5)


async def test_a_rival_who_presses_blue_is_shown_their_own_plan_to_file(sim):
    mover, rival = await in_play(sim)
    await walk(rival, sim.post, BLUE, "File 3 turns")
    assert len(await lines_of(sim, rival)) == 3
    await press(mover, sim.post, BLUE)
    assert (await sim.peek()).state.round == 4


async def test_each_line_and_answer_is_changed_by_menu_in_private_and_across_a_restart(sim):
    _, rival = await in_play(sim, {"SEA-SFO": [1]})
    post = sim.post
    panel = await walk(rival, post, "Flight plan", "Turn 1", "Roll only", "Turn 1", "Order 2")
    panel = await walk(rival, panel, "Turn 2", "Roll only", "Turn 2", "Move from SEA-SFO", "CHI-SEA")
    await sim.restart()
    panel = await walk(rival, panel, "Turn 3", "Roll only", "Hangar", "DAL-MIA", "Done", "Factory", "Order 4")
    panel = await walk(rival, panel, "Buy Out and", "Ask me on Buy Out", "Buy Out and", "Buy up to 2")
    assert await lines_of(sim, rival) == []
    await walk(rival, panel, "File 3 turns")
    plan = await plan_of(sim, rival)
    assert await lines_of(sim, rival) == ["order 2 jets", "move SEA-SFO to CHI-SEA", "roll only"]
    assert (plan.hangar, plan.order, plan.buy_out, plan.options) == (["DAL-MIA"], 4, "ask", 2)
    assert sim.post.id == post.id


async def test_suggest_puts_the_captains_lines_back(sim):
    _, rival = await in_play(sim)
    first = (await walk(rival, sim.post, "Flight plan")).content.splitlines()[1]
    changed = await walk(rival, sim.post, "Flight plan", "Turn 1", "Borrow")
    assert first not in changed.content
    assert first in (await walk(rival, changed, "Suggest")).content


async def test_the_posts_blue_button_keeps_the_answers_that_its_player_chose(sim):
    mover, rival = await in_play(sim)
    plan = FlightPlan(buy_out="ask", hangar=["CHI-NYC"])
    await sim.service.sessions.leave_plan(sim.session_id, User(rival.id, "Rival"), plan)
    await say(sim, mover, "plan", steps="roll")
    await press(rival, sim.post, BLUE)
    plan = await plan_of(sim, rival)
    assert (plan.buy_out, plan.hangar, len(plan.lines)) == ("ask", ["CHI-NYC"], 2)


async def test_a_draft_is_not_filed_once_one_of_its_turns_has_been_played(sim):
    mover, rival = await in_play(sim)
    await say(sim, rival, "plan", steps="borrow")
    draft = await walk(rival, sim.post, "Flight plan")
    await say(sim, mover, "plan", steps="roll")
    assert "You have played since" in (await walk(rival, draft, "Turn 2")).content


async def test_the_recap_says_why_a_step_was_skipped(sim):
    mover, rival = await in_play(sim)
    await say(sim, rival, "plan", steps="repay, order 1")
    await say(sim, mover, "plan", steps="roll")
    assert "skipped" not in sim.post.content
    recap = await walk(rival, await walk(rival, sim.post, "My panel"), "Since your last turn")
    assert "skipped “repay $50k”. You owe the bank nothing." in recap.content


async def test_the_opening_is_one_visit_and_its_list_can_be_changed(sim):
    await sim.start("airport")
    mover = await sim.mover()
    panel = await walk(mover, sim.post, "Flight plan", "Opening", "Clear", "SEA-SFO", "CHI-NYC", "DAL-MIA")
    await walk(mover, panel, "Remove the last", "Done", "File my opening and 3 turns")
    assert (await plan_of(sim, mover)).opening == ["CHI-NYC", "SEA-SFO"]
    assert (await sim.peek()).state.routes["SEA-SFO"] == [sim.people.index(mover)]
    await press(await sim.mover(), sim.post, "File my opening and 3 turns")
    assert (await sim.peek()).state.round == 4


async def test_openings_left_in_the_lobby_are_played_as_the_game_starts(sim):
    lobby = await sim.lobby("airport", thread=False)
    assert "no seat in this lobby" in (await walk(sim.cy, lobby, "My opening")).content
    await walk(sim.ada, lobby, "My opening", "Remove the last", "Suggest", "File my opening")
    assert "SEA-SFO, then CHI-NYC" in (await say(sim, sim.ben, "opening", routes="sea sfo, chi nyc")).content
    await sim.begin(lobby)
    state = (await sim.peek()).state
    assert (state.round, state.jets_at(1, "SEA-SFO") >= 2) == (1, True)


async def test_a_typed_roll_plays_one_turn(sim):
    mover, _ = await in_play(sim)
    await say(sim, mover, "roll")
    assert await lines_of(sim, mover) == []


async def test_at_live_pace_the_blue_button_is_one_roll(sim):
    await sim.start("airport", pace="live")
    for _ in range(2):
        await press(await sim.mover(), sim.post, "Place all my jets")
    assert (labels(sim.post)[0], (await sim.peek()).state.round) == ("Roll", 1)


async def test_where_plans_are_required_a_typed_roll_tops_up_and_the_plan_cannot_be_withdrawn(sim):
    lobby = await sim.lobby("airport", thread=False)
    await sim.ada.slash(sim.channel, "game options", flight_plans=True)
    assert "flight plans required" in sim.posts()[0].content
    await press(sim.ben, lobby, "Join")
    await sim.begin(lobby)
    for _ in range(2):
        await say(sim, await sim.mover(), "place", route="DAL-MIA")
    assert "Roll" not in labels(sim.post)
    mover = await sim.mover()
    await say(sim, mover, "roll")
    assert await lines_of(sim, mover) == ["roll only"] * 3
    orders = reply(await mover.slash(sim.table, "orders"))
    assert "requires flight plans" in (await walk(mover, orders, "Next 3 turns")).content


async def test_plans_can_be_required_in_a_session_with_no_lobby(sim):
    users = [User(person.id, "Pilot") for person in (sim.ada, sim.ben)]
    config = Config(length="quick", thread=False, flight_plans=True)
    place = Place(sim.guild.id, sim.channel.id)
    sim.session_id = await sim.service.opening.without_host(place, "airport", users, config)
    await sim.settle()
    for _ in range(2):
        await say(sim, await sim.mover(), "place", route="DAL-MIA")
    mover = await sim.mover()
    await say(sim, mover, "cruise", turns=1)
    assert await lines_of(sim, mover) == ["roll only"] * 2


async def test_a_new_lobby_can_require_plans(sim):
    assert "flight plans required" in (await sim.lobby("airport", 1, flight_plans=True)).content


async def test_a_game_without_flight_plans_cannot_require_them(sim):
    refusal = reply(await sim.ada.slash(sim.channel, "game new", game="aeropoly", flight_plans=True))
    assert refusal.content == "Aeropoly has no flight plans to require."


async def test_the_plan_controls_of_1_0_still_work(sim):
    _, rival = await in_play(sim)
    presenter, seat_view = (
        AirportPresenter(),
        SeatView.of(await sim.service.runner.view(sim.session_id, rival.id)),
    )
    for name in ("plan/", "plan/oBr/hangar", "opening/01"):
        assert "Your flight plan" in presenter.page(seat_view, name).text
    plan = presenter.submit(seat_view, "turns+cruise", "oBrb")
    assert ([describe_line(line) for line in plan.lines], plan.cruise.turns) == (
        ["order 2 jets", "borrow $50k"],
        5,
    )
    await say(sim, rival, "cruise")
    await sim.service.sessions.withdraw_plan(sim.session_id, User(rival.id, "Rival"), "cruise")
    assert (await plan_of(sim, rival)).cruise is None


async def test_the_blue_button_files_the_answer_to_buy_out_that_the_post_shows(sim):
    mover, _ = await in_play(sim, {"NYC-LAX": [0, 1]})
    post = sim.post
    await press(mover, post, BLUE)
    assert "Buy out the richest rival's jet on NYC-LAX." in post.content
    assert (await plan_of(sim, mover)).buy_out == "NYC-LAX"


async def test_a_players_own_pass_outlasts_the_blue_button_until_they_press_suggest(sim):
    _, rival = await in_play(sim, {"NYC-LAX": [0, 1]})
    await walk(rival, sim.post, "Flight plan", "Buy Out and", "Pass on Buy Out", "File 3 turns")
    seat_view = SeatView.of(await sim.service.sessions.view(sim.session_id, rival.id))
    suggested = Editor(replace(seat_view, public=True))
    assert suggested.plan.buy_out == "NYC-LAX"
    assert drafts.parse_draft(seat_view, suggested.file_button().target.text).buy_out == "pass"
    await walk(rival, sim.post, "Flight plan", "File 3 turns")
    assert (await plan_of(sim, rival)).buy_out == "pass"
    await walk(rival, sim.post, "Flight plan", "Suggest", "File 3 turns")
    assert (await plan_of(sim, rival)).buy_out == "NYC-LAX"
