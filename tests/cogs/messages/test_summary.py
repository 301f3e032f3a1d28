"""What a post says of the play since the last one."""

from tests.cogs.games.airport.tables import in_play
from tests.cogs.games.jumbojet.test_playing import live_game
from tests.cogs.simulator import press, reply


async def test_the_standings_put_the_leader_first_and_say_when_the_lead_changes(sim):
    first, second = await in_play(sim, cash=400_000)
    await first.slash(sim.table, "airport roll")

    def overtake(state):
        state.airlines[state.current].cash = 500_000

    await sim.rig(overtake)
    await second.slash(sim.table, "airport roll")
    [line] = [line for line in sim.post.content.splitlines() if line.startswith("👑")]
    assert line.startswith("👑 New leader:")
    assert line.index(second.name) < line.index(first.name)
    await first.slash(sim.table, "airport roll")
    assert "👑" in sim.post.content
    assert "New leader" not in sim.post.content


async def test_the_last_board_does_not_crown_a_player_who_resigned(sim):
    _, second = await in_play(sim, players=3)
    await sim.resign(second)
    seat = (await sim.session()).seat_of(second.id)

    def enrich(state):
        state.airlines[seat].cash = 900_000

    await sim.rig(enrich)
    await sim.finish()
    last_board, result = sim.posts()[-2:]
    assert f"**{second.name}** announced" in last_board.content
    assert "👑" not in last_board.content
    [line] = [line for line in last_board.content.splitlines() if all(b in line for b in "🔴🔵🟡")]
    assert second.name in line.split(" · ")[-1]
    assert f"**{second.name}** · resigned" in result.content


async def test_routine_turns_fold_into_one_line_and_the_full_story_has_every_throw(sim):
    await sim.start("jumbojet", 3)
    turns = (await sim.peek()).state.turn
    [folded] = [line for line in sim.post.content.splitlines() if line.startswith("⏩")]
    assert f"{turns} turns" in folded
    story = reply(await press(sim.dee, sim.post, "Full story")).content
    assert story.count("🎲") == (await sim.session()).steps - 1


async def test_one_turn_is_told_in_full(sim):
    first, *_ = await live_game(sim, rights=["NBO"], homing="CAI")
    for command in ("roll", "keep", "roll"):
        await first.slash(sim.table, f"jumbojet {command}")
    assert any("🎲" in post.content and "**Cairo**" in post.content for post in sim.posts())
