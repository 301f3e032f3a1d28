"""Whose language a message is in."""

from types import SimpleNamespace

import discord
import pytest
from discord.app_commands import TranslationContextLocation, locale_str

from bot.model.posts import DirectQueue
from bot.store.queries import people
from cogs.interactions.languages import CommandTranslator
from games import language
from games.language import PSEUDO, pseudo
from tests.cogs.simulator import press, reply

TOO_LONG = "That is too long: {most} characters at most."


@pytest.fixture
def german(monkeypatch):
    """Stand the pseudo-language in for German, so that no test depends on what a catalogue says."""
    load = language._catalogue
    monkeypatch.setattr(language, "_catalogue", lambda code: load(PSEUDO if code == "de" else code))


@pytest.fixture
def german_app(german, monkeypatch):
    begin = discord.Interaction._from_data
    monkeypatch.setattr(
        discord.Interaction, "_from_data", lambda self, data: begin(self, data | {"locale": "de"})
    )


async def refusal(sim, person):
    return reply(await person.slash(sim.channel, "settings", digest_time="x" * 201)).content


async def test_a_reply_follows_the_discord_app_until_a_language_is_chosen(sim, german_app):
    assert await refusal(sim, sim.ada) == pseudo(TOO_LONG).format(most=200)
    await sim.ada.slash(sim.channel, "settings", language="en-GB")
    assert await refusal(sim, sim.ada) == TOO_LONG.format(most=200)


async def test_the_apps_language_is_remembered_for_direct_messages_but_not_for_a_stranger(sim, german_app):
    await refusal(sim, sim.ada)
    assert not (await people.languages(sim.service.db.reader, sim.ada.id)).is_player
    await sim.ada.slash(sim.channel, "settings", pings="dm")
    async with sim.service.db.transaction() as db:
        player = await people.player_id(db, sim.ada.id)
    assert await sim.service.preferences.queue_language(DirectQueue(player)) == "de"


async def test_posts_and_boards_follow_the_server_and_replies_do_not(sim, german):
    await sim.member("Meg", manage_guild=True).slash(sim.channel, "server", language="de")
    await sim.start("airport")
    assert pseudo("your turn to place a jet") in sim.post.content
    assert pseudo("Fares and jets:") in sim.post.attachments[0].description
    assert await refusal(sim, sim.ada) == TOO_LONG.format(most=200)


async def test_set_up_offers_the_managers_language(sim, german_app):
    manager = sim.member("Meg", manage_guild=True)
    panel = reply(await manager.slash(sim.channel, "server"))
    panel = reply(await manager.click(panel, custom_id="hs:0:::csetup="))
    await press(manager, panel, pseudo("Post in {language}").format(language="Deutsch"))
    assert await sim.service.preferences.server_language(sim.guild.id) == "de"


async def test_descriptions_are_translated_and_names_are_not(german):
    async def translated(where, locale=discord.Locale.german):
        context = SimpleNamespace(location=TranslationContextLocation[where])
        return await CommandTranslator().translate(locale_str("roll"), locale, context)

    assert await translated("command_description") == await translated("choice_name") == pseudo("roll")
    assert await translated("command_name") is await translated("parameter_name") is None
    assert await translated("command_description", discord.Locale.japanese) is None
