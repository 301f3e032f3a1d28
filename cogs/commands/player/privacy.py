"""`/privacy`, and noticing when a server removes the bot."""

from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands
from pydantic_core import to_json

from bot.client import HoldShort
from cogs.interactions import replies
from cogs.interactions.files import send_file
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.ui.controls import Button, Handler, Message
from games.formatting import listed, plural

_POLICY = """\
I keep your Discord id, the names that you played under, your moves and their times, your orders, results \
and ratings, and your settings: pings, time zone, quiet hours, days away, reminders and avoid list. \
They are used only to run games and leaderboards, and each server sees only its own. I cannot read your \
messages. A server's data is deleted 30 days after it removes me."""
_WARNING = """\
**Erase everything about you, in every server?** This cannot be undone.
- You resign from games and tournaments in play, and your deals, streaks and settings are deleted. \
Your ratings start again.
- Other people's games and ratings stay, with your seat marked Anonymous.
- A ban stays in force: until it ends I keep a hash of your id, and nothing else about you.
- Messages already posted stay in Discord. The host's automatic backups expire within 30 days."""
_COUNTED = {
    "seats": "seat",
    "moves": "move",
    "results": "result",
    "ratings": "rating",
    "tournaments": "tournament place",
    "invitations": "invitation",
    "reliability": "reliability record",
    "moderation": "moderation record",
    "avoided": "avoided player",
    "subscriptions": "subscription",
}


@handler("privacy")
async def show(interaction: Interaction, _: int) -> None:
    counts = await interaction.client.service.privacy.summary(interaction.user.id)
    if counts is None:
        nothing = await _kept_for_bans(interaction) or "I store nothing about you."
        await replies.show(interaction, Message(f"## 🔒 Privacy\n{_POLICY}\n\n**{nothing}**"))
        return
    held = [plural(counts[part], noun) for part, noun in _COUNTED.items() if counts[part]]
    controls = [
        Button("Export my data", Handler("my_data")),
        Button("Erase me", Handler("erase", "ask"), "danger"),
    ]
    stored = f"**About you:** {listed(['your id', 'your settings', *held])}."
    await replies.show(interaction, Message(f"## 🔒 Privacy\n{_POLICY}\n\n{stored}", [*controls]))


@handler("my_data")
async def export(interaction: Interaction, _: int) -> None:
    data = to_json(await interaction.client.service.privacy.export(interaction.user.id), indent=1)
    await send_file(interaction, "Everything that I store about you.", "holdshort-my-data.json", data)


@handler("erase")
async def erase(interaction: Interaction, _: int, answer: str = "ask") -> None:
    if answer != "yes":
        controls = [
            Button("Erase everything", Handler("erase", "yes"), "danger"),
            Button("Keep it", Handler("privacy")),
        ]
        await replies.show(interaction, Message(_WARNING, [*controls]))
        return
    await interaction.client.service.privacy.erase(replies.user(interaction))
    nothing = await _kept_for_bans(interaction) or "I store nothing about you now."
    await replies.show(interaction, Message(f"Erased. {nothing}"))


async def _kept_for_bans(interaction: Interaction) -> str | None:
    if bans := await interaction.client.service.privacy.bans(interaction.user.id):
        return (
            f"I keep only a hash of your id, to uphold {plural(len(bans), 'ban')}. It goes when a ban ends."
        )
    return None


class PrivacyCommands(commands.Cog):
    def __init__(self, bot: HoldShort) -> None:
        self._privacy = bot.service.privacy

    @app_commands.command(description="See, export or erase what is stored about you")
    @app_commands.describe(action="By default, show")
    async def privacy(
        self, interaction: Interaction, action: Literal["show", "export", "erase"] = "show"
    ) -> None:
        await replies.acknowledge(interaction)
        if action == "show":
            await show(interaction, 0)
        elif action == "export":
            await export(interaction, 0)
        else:
            await erase(interaction, 0)

    @commands.Cog.listener()
    async def on_ready(self) -> None:
        await self._privacy.check_servers()

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._privacy.left_server(guild.id)

    @commands.Cog.listener("on_guild_join")
    @commands.Cog.listener("on_guild_available")
    async def on_back(self, guild: discord.Guild) -> None:
        await self._privacy.joined_server(guild.id)
