"""One game by slash commands and one by buttons and menus, each with a restart in the middle."""

import pytest

from cogs.ui.controls import Page
from games.airport.game import AIRPORT
from tests.cogs.games.airport.tables import captains_move, press_for, say
from tests.cogs.simulator import offered, press, reply

COMMANDS = {
    "place": lambda a: ("place", {"route": a.route.lower()}),
    "move": lambda a: ("move", {"from": a.source, "to": " ".join(reversed(a.route.split("-")))}),
    "lease": lambda a: ("lease", {"route": a.route}),
    "order": lambda a: ("order", {"jets": str(a.count)}),
    "borrow": lambda a: ("borrow", {"amount": "50k"}),
    "end_lease": lambda a: ("end-lease", {"jet": a.source}),
    "buy_out": lambda a: ("buyout", {"route": a.route}),
    "options": lambda a: ("options", {"jets": str(a.count)}),
    "deliver": lambda a: ("deliver", {"jets": str(a.count)}),
}


async def assert_won_with_a_board_after_every_turn(sim):
    state = (await sim.peek()).state
    assert state.worth(state.winner) >= 600_000
    assert "Game over" in sim.post.content
    boards = [post for post in sim.posts() if [a.filename for a in post.attachments] == ["board.png"]]
    assert len(boards) == state.turn + 1


@pytest.mark.slow
async def test_a_whole_game_by_slash_commands(sim):
    await sim.start("airport", length="quick", pace="live")
    played = 0
    while move := await captains_move(sim):
        person, action = move
        command, options = COMMANDS.get(action.type, lambda a: (a.type, {}))(action)
        answer = await say(sim, person, command, **options)
        played += 1
        assert sum((await sim.peek()).acts) == played, answer.content
        if played == 40:
            await sim.restart()
    await assert_won_with_a_board_after_every_turn(sim)


async def tap(person, message, action):
    """Find the action on this message or the pages behind it."""
    while action not in (targets := [target for _, target, _ in offered(message, AIRPORT)]):
        ways = [Page(f"move/{getattr(action, 'source', '')}")] * (action.type == "move")
        ways += [Page(action.type), Page("bank"), Page()]
        message = await press_for(person, message, next(page for page in ways if page in targets))
    return await press_for(person, message, action)


async def sell_a_jet(sim):
    panel = reply(await press(sim.ada, sim.post, "My panel"))
    for label in ("Trade", "Sell a jet on NYC-LAX", "$25,000"):
        panel = reply(await press(sim.ada, panel, label))
    assert "offered **Ben** a jet on NYC-LAX for $25,000" in sim.post.content
    await press(sim.ben, sim.post, "Accept")


async def test_a_whole_game_by_buttons_and_menus(sim):
    await sim.start("airport", length="quick", pace="live")
    board, panel, played = sim.post, None, 0
    while move := await captains_move(sim):
        if played == 16:
            await sell_a_jet(sim)
            assert (await sim.peek()).state.airlines[1].hangar == 1
            move = await captains_move(sim)
        if played == 40:
            await sim.restart()
        panel = await tap(move[0], panel or board, move[1])
        if sim.post.attachments and sim.post.id != board.id:
            board, panel = sim.post, None
        played += 1
        assert played < 400
    await assert_won_with_a_board_after_every_turn(sim)
