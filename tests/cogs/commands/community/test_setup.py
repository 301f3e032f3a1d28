"""The welcome, and Set up."""

from datetime import timedelta

import discord
import pytest
from simcord.backend.serializers import guild_create_payload

from games.registry import GAMES
from tests.cogs.commands.community.tables import said
from tests.cogs.simulator import offered, press, reply


async def join(sim):
    payload = guild_create_payload(sim.env.backend, sim.env.backend.guilds[sim.guild.id])
    sim.env.backend.emit("GUILD_CREATE", {**payload, "unavailable": None})
    await sim.env.settle()
    await sim.settle()


async def pick(person, panel, setting, *chosen):
    return reply(await person.select(panel, chosen, custom_id=f"hs:0:::csetup_pick={setting}"))


async def open_setup(sim, person):
    return reply(await press(person, reply(await person.slash(sim.channel, "help")), "Set up"))


async def test_a_server_is_welcomed_once_where_the_bot_may_post_with_the_buttons_that_help_leads_with(sim):
    muted = {sim.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    system = sim.guild.create_text_channel("rules", overwrites=muted)
    sim.env.backend.edit_guild(sim.guild.id, {"system_channel_id": system.id})
    for _ in range(2):
        await join(sim)
        await sim.restart()
    (welcome,) = sim.posts()
    labels = [label for label, _, _ in offered(welcome)]
    assert labels == ["Play", "Learn", "Daily deal", "Set up"]
    assert [label for label, _, _ in offered(reply(await sim.ada.slash(sim.channel, "help")))][:4] == labels
    assert "I opened" in reply(await press(sim.ada, welcome, "Play")).content
    assert "daily deal" in reply(await press(sim.ada, welcome, "Daily deal")).content
    assert "Manage Server" in reply(await press(sim.ada, welcome, "Set up")).content


async def test_set_up_saves_each_choice_and_names_what_the_bot_lacks(sim, boss):
    blind = {sim.guild.default_role: discord.PermissionOverwrite(create_public_threads=False)}
    lounge, feed = (
        sim.guild.create_text_channel("lounge", overwrites=blind),
        sim.guild.create_text_channel("feed"),
    )
    players, organisers = sim.guild.create_role("Players"), sim.guild.create_role("Organisers")
    panel = await open_setup(sim, boss)
    assert "every permission" in panel.content
    panel = await pick(boss, panel, "channels", sim.channel, lounge)
    assert f"In {lounge.mention} I need **Create Public Threads**" in panel.content
    for setting, chosen in (("feed", feed), ("players_role", players), ("organisers_role", organisers)):
        panel = await pick(boss, panel, setting, chosen)
    saved = await sim.service.preferences.of_server(sim.guild.id)
    assert (saved.channels, saved.feed) == ([sim.channel.id, lounge.id], feed.id)
    assert (saved.players_role, saved.organisers_role) == (players.id, organisers.id)
    assert offered(sim.posts(feed)[0])[-1][0] == "Ping me"
    assert "**Feed:** off" in (await pick(boss, panel, "feed")).content
    assert said(sim, feed) == []


async def test_members_cannot_be_offered_a_role_with_powers(sim, boss):
    mods = sim.guild.create_role("Mods", permissions=discord.Permissions(ban_members=True))
    organisers = sim.guild.create_role("Organisers")
    await boss.slash(sim.channel, "server", organisers_role=organisers)
    for role, why in (
        (mods, "moderator's"),
        (organisers, "organisers'"),
        (sim.guild.default_role, "cannot take"),
    ):
        assert why in reply(await boss.slash(sim.channel, "server", players_role=role)).content
    assert "moderator's" in (await pick(boss, await open_setup(sim, boss), "players_role", mods)).content
    assert (await sim.service.preferences.of_server(sim.guild.id)).players_role is None


@pytest.mark.parametrize(("days", "welcomes"), [(6, 1), (8, 0)])
async def test_a_server_that_added_the_bot_while_it_was_offline_is_welcomed_within_a_week(
    sim, days, welcomes
):
    own = sim.env.backend.guilds[sim.guild.id].members[sim.env.bot.user.id]
    own.joined_at = (sim.env.now() + timedelta(hours=1)).isoformat()
    for down_for in (days * 24 * 3600, 0):
        await sim.restart(down_for)
        await sim.settle()
    assert ["Hold Short is here" in post.content for post in sim.posts()] == [True] * welcomes


async def test_a_server_that_had_the_bot_before_an_outage_gets_no_late_welcome(sim):
    await sim.restart(3600)
    await sim.settle()
    assert sim.posts() == []


async def test_help_names_every_command_but_each_games_own(sim):
    shown = reply(await sim.ada.slash(sim.channel, "help")).content
    commands = {command.name for command in sim.env.bot.tree.get_commands()}
    assert {name for name in commands if f"`/{name}" not in shown} == {"help", *GAMES}


async def test_a_server_that_added_the_bot_before_its_first_run_is_welcomed(sim, tmp_path):
    await sim.restart(3600, database=tmp_path / "new.db")
    await sim.settle()
    assert "Hold Short is here" in sim.post.content
