import pytest

from tests.cogs.club import press, reply
from tests.cogs.slow.games import HOUR, labels, say


@pytest.fixture
def manager(club):
    return club.member("Mo", manage_guild=True)


async def test_anyone_may_read_the_settings_and_only_a_manager_change_them(club, manager):
    moderator = club.member("Kit", manage_messages=True)
    assert "Only a server manager" in (await say(club, moderator, "server", threads=False)).content
    await say(club, manager, "server", time_zone="berlin", add_channel=club.channel)
    shown = await say(club, club.ada, "server")
    assert all(words in shown.content for words in ("Europe/Berlin", "opens its own", club.channel.mention))
    assert labels(shown) == []


async def test_new_games_begin_with_the_servers_settings(club, manager):
    await say(club, manager, "server", threads=False, pace="live", deadline="5 min", every_board=True)
    await club.lobby("aeropoly")
    config = (await club.session()).config
    assert (config.thread, config.pace, config.allowance, config.every_board) == (False, "live", 300, True)


async def test_a_new_pace_brings_its_own_deadline_and_a_wild_one_is_refused(club, manager):
    await say(club, manager, "server", deadline="2d")
    assert (await club.service.preferences.of_server(club.guild.id)).deadline == 48 * HOUR
    assert "must be from" in (await say(club, manager, "server", pace="live", deadline="9 weeks")).content
    assert "live, with 3 minutes" in (await say(club, manager, "server", pace="live")).content


async def test_games_open_only_in_the_game_channels(club, manager):
    hangar = club.guild.create_text_channel("hangar")
    panel = await say(club, manager, "server", add_channel=hangar)
    assert (
        "cannot be opened in this channel" in (await say(club, club.ada, "game new", game="aeropoly")).content
    )
    assert "**Game channels:** any" in reply(await press(manager, panel, "#hangar")).content
    await club.lobby("aeropoly")
