"""At async pace, a visit ends with keep-or-cash for the flight in the air."""

from games.jumbojet.board import CITIES, SCHEDULES, jumbos
from tests.cogs.simulator import press, reply


async def after_a_landing(sim):
    """Return the person who has just taken a payment from the post, their seat, and the private answer."""
    await sim.start("jumbojet", 3)
    mover = await sim.mover()
    return mover, sim.people.index(mover), reply(await press(mover, sim.post, "Take"))


async def test_a_visit_ends_by_asking_about_the_next_flight_with_its_figures(sim):
    mover, seat, panel = await after_a_landing(sim)
    schedule = SCHEDULES[(await sim.peek()).state.airlines[seat].schedule]
    assert "Keep or cash?" in panel.content
    assert f"Take {jumbos(schedule.payment)}**. Cash after" in panel.content
    assert f"Keep {CITIES[schedule.destination].name}**: rivals who stop there pay you" in panel.content
    answered = reply(await press(mover, panel, "Keep"))
    assert "Keep or cash?" not in answered.content
    assert (await sim.session()).orders_of(seat).plans[0].schedule == schedule.id


async def test_a_player_with_a_standing_order_is_not_asked(sim):
    mover, _, _ = await after_a_landing(sim)
    await mover.slash(sim.table, "orders", decision="landing", answer="cash")
    assert "Keep or cash?" not in reply(await press(mover, sim.post, "My panel")).content
