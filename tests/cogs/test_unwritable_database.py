from tests.cogs.simulator import reply


async def test_a_player_is_told_when_nothing_can_be_saved_and_the_host_is_told_why(sim, errors):
    async def set_read_only(value):
        await sim.service.db._writer.execute_fetchall(f"PRAGMA query_only={value}")

    lobby = await sim.lobby("airport", players=1)
    await set_read_only(True)
    assert "cannot save anything just now" in reply(await sim.ben.click(lobby, label="Join")).content
    (logged,) = errors.take()
    assert "is read-only" in logged
    assert len((await sim.session()).seats) == 1

    await set_read_only(False)
    await sim.ben.click(lobby, label="Join")
    assert len((await sim.session()).seats) == 2
