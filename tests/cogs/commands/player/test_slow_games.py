from tests.cogs.commands.player.games import HOUR, airport, labels, roll, say
from tests.cogs.simulator import press, reply


async def test_undo_by_command_and_by_button_and_never_past_the_dice(sim):
    first, _ = await airport(sim)
    before = (await sim.peek()).state
    await say(sim, first, "airport borrow")
    assert "Taken back" in (await say(sim, first, "game undo")).content
    panel = reply(await press(first, await say(sim, first, "airport order", jets="1"), "Undo"))
    assert ((await sim.peek()).state, "Undo" in labels(panel)) == (before, False)
    await say(sim, first, "airport roll")
    assert "never past a die" in (await say(sim, first, "game undo")).content


async def test_the_pace_changes_when_the_others_press_agree(sim):
    first, second = await airport(sim)
    assert "It still needs" in (await say(sim, first, "game pace", pace="live")).content
    await press(second, sim.post, "Agree")
    assert "Each decision now has 3 minutes" in sim.post.content
    assert sim.pings()[-1][1:] == ([first.id], sim.post.content)


async def test_a_silent_game_has_a_button_that_wakes_it(sim):
    first, second = await airport(sim)
    await sim.env.advance_time(5 * 24 * HOUR)
    assert "Nobody has played for a while" in sim.post.content
    assert "unless someone plays" in (await say(sim, second, "turns")).content
    await press(second, sim.post, "Resume")
    assert sim.pings()[-1][1:] == ([first.id], sim.post.content)
    assert "Roll" in labels(sim.post)


async def test_a_substitute_can_sit_down_from_the_status_message(sim):
    first, second = await airport(sim)
    for _ in range(3):
        await sim.env.advance_time(24 * HOUR + 1)
        await roll(sim, second)
    assert "The seat is yours" in reply(await press(sim.dee, sim.posts()[0], "Substitute")).content
    await roll(sim, second)
    assert sim.pings()[-1][1] == [sim.dee.id]
    assert "not playing" in (await say(sim, first, "airport roll")).content
