import pytest


@pytest.fixture
def boss(sim):
    return sim.member("Boss", manage_guild=True)


@pytest.fixture
async def feed(sim, boss):
    channel = sim.guild.create_text_channel("feed")
    await sim.env.settle()
    await boss.slash(sim.channel, "server", feed=channel)
    return channel
