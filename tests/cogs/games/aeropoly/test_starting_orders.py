"""The orders that an async game begins with."""

from tests.cogs.simulator import press, reply

SHOWN = (
    "Which die: Fly furthest, but ask about eating, fees and Chance. Wild cards: Play one against any delay."
)


async def answers(sim, seat):
    session = await sim.session()
    orders, kinds = session.orders_of(seat), session.game.kind
    return [orders.answer_for(kinds[kind]) for kind in ("die", "wild", "jail", "air_force_one")]


async def test_the_first_post_shows_them_and_one_tap_switches_them(sim):
    await sim.start("aeropoly")
    assert SHOWN in sim.post.content
    assert await answers(sim, 0) == ["plain", "play", "ask", "ask"]
    off = reply(await press(sim.ada, sim.post, "Ask me instead"))
    assert (await answers(sim, 0), await answers(sim, 1)) == (["ask"] * 4, ["plain", "play", "ask", "ask"])
    await press(sim.ada, off, "Switch them on")
    assert await answers(sim, 0) == ["plain", "play", "ask", "ask"]


async def test_they_can_be_switched_off_in_the_lobby_before_they_play_anything(sim):
    lobby = await sim.lobby("aeropoly", thread=False)
    assert SHOWN in lobby.content
    assert "no seat in this lobby" in reply(await press(sim.cy, lobby, "Ask me instead")).content
    await press(sim.ben, lobby, "Ask me instead")
    await sim.begin(lobby)
    assert await answers(sim, 1) == ["ask"] * 4


async def test_a_live_game_has_none(sim):
    await sim.start("aeropoly", pace="live")
    assert SHOWN not in sim.post.content
    assert await answers(sim, 0) == ["ask"] * 4
