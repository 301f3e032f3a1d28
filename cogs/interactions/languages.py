"""Which language an interaction is answered in, and the translation of the commands themselves."""

from contextlib import AbstractContextManager, suppress

import discord
from discord import app_commands
from discord.app_commands import TranslationContextLocation as Location

from bot.client import HoldShort
from bot.errors import StoreError
from games import language

_NAMES = (Location.command_name, Location.group_name, Location.parameter_name)


async def listen(interaction: discord.Interaction[HoldShort]) -> None:
    """Speak the user's language for the rest of this interaction, and note the server's for `in_public`."""
    preferences, theirs = interaction.client.service.preferences, language.nearest(interaction.locale.value)
    language.use(theirs)
    if interaction.client.service.is_closed:
        return
    with suppress(StoreError):
        users, servers = await preferences.languages(interaction.user.id, interaction.guild_id, theirs)
        language.use(users)
        if interaction.guild_id:
            interaction.extras["server_language"] = servers


def in_public(interaction: discord.Interaction[HoldShort]) -> AbstractContextManager[None]:
    """Speak the server's language, while writing an answer that everyone will see."""
    return language.speaking(interaction.extras.get("server_language", language.current()))


class CommandTranslator(app_commands.Translator):
    """Translates descriptions and choices. The names of commands and options stay English."""

    async def translate(
        self,
        string: app_commands.locale_str,
        locale: discord.Locale,
        context: app_commands.TranslationContextTypes,
    ) -> str | None:
        if context.location in _NAMES or (spoken := language.nearest(locale.value)) == language.ENGLISH:
            return None
        translated = language.call_in(spoken, translate_description, string.message)
        return None if translated == string.message else translated


def translate_description(english: str) -> str:
    """Return a command's description or choice, which needs no marking in the source."""
    return str(english) if isinstance(english, language.Text) else language.look_up(english)
