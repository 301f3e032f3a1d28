import pytest

from tests.cogs.commands.player.games import HOUR, labels, say
from tests.cogs.simulator import press, reply


@pytest.fixture
def manager(sim):
    return sim.member("Mo", manage_guild=True)


async def test_anyone_may_read_the_settings_and_only_a_manager_change_them(sim, manager):
    moderator = sim.member("Kit", manage_messages=True)
    assert "Only a server manager" in (await say(sim, moderator, "server", threads=False)).content
    await say(sim, manager, "server", time_zone="berlin", add_channel=sim.channel)
    shown = await say(sim, sim.ada, "server")
    assert all(words in shown.content for words in ("Europe/Berlin", "opens its own", sim.channel.mention))
    assert labels(shown) == []


async def test_an_unclear_zone_is_chosen_from_a_menu(sim, manager):
    panel = await say(sim, manager, "server", time_zone="AST")
    assert "**Time zone:** UTC" in panel.content
    halifax = next(label for label in labels(panel) if "Halifax" in label)
    assert "**Time zone:** America/Halifax" in reply(await press(manager, panel, halifax)).content


async def test_new_games_begin_with_the_servers_settings(sim, manager):
    await say(sim, manager, "server", threads=False, pace="live", deadline="5 min", every_board=True)
    await sim.lobby("aeropoly")
    config = (await sim.session()).config
    assert (config.thread, config.pace, config.allowance, config.every_board) == (False, "live", 300, True)


async def test_a_new_pace_brings_its_own_deadline_and_a_wild_one_is_refused(sim, manager):
    await say(sim, manager, "server", deadline="2d")
    assert (await sim.service.preferences.of_server(sim.guild.id)).deadline == 48 * HOUR
    assert "must be from" in (await say(sim, manager, "server", pace="live", deadline="9 weeks")).content
    assert "live, with 3 minutes" in (await say(sim, manager, "server", pace="live")).content


async def test_games_open_only_in_the_game_channels(sim, manager):
    hangar = sim.guild.create_text_channel("hangar")
    panel = await say(sim, manager, "server", add_channel=hangar)
    assert (
        "cannot be opened in this channel" in (await say(sim, sim.ada, "game new", game="aeropoly")).content
    )
    assert "**Game channels:** any" in reply(await press(manager, panel, "#hangar")).content
    await sim.lobby("aeropoly")
