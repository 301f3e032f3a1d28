from tests.cogs.simulator import reply


async def test_a_command_that_meets_the_bot_stopping_is_told_so_and_logs_no_error(sim):
    await sim.env.bot.service.close()
    assert reply(await sim.ada.slash(sim.channel, "turns")).content.startswith("I am stopping.")
