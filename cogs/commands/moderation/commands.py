"""The `/moderate` commands."""

import discord
from discord import app_commands
from discord.ext import commands

from cogs.commands.moderation import panels
from cogs.interactions import permissions, replies
from cogs.interactions.handlers import handler
from cogs.interactions.lookup import here
from cogs.interactions.replies import Interaction
from cogs.ui import text
from cogs.ui.controls import Button, Handler, Message
from games.formatting import format_duration
from games.language import tr
from games.model import Refusal
from games.reading import parse_duration, squash

_FOR_GOOD = ("forgood", "forever", "permanent", "permanently", "indefinite", "indefinitely")


@handler("unban")
async def unban(interaction: Interaction, _: int, ban_id: int) -> None:
    actor, server_id = (
        await permissions.moderator(interaction, whole_server=True),
        replies.place(interaction).server_id,
    )
    ban = await interaction.client.service.bans.unban(server_id, actor, ban_id)
    await replies.show(interaction, panels.unbanned(ban))


@handler("bans")
async def show_bans(interaction: Interaction, _: int, page: int = 0) -> None:
    await permissions.moderator(interaction, whole_server=True)
    bans = await interaction.client.service.bans.in_server(replies.place(interaction).server_id)
    await replies.show(interaction, panels.bans(bans, page))


@handler("moderation_log")
async def show_log(interaction: Interaction, _: int, page: int = 0) -> None:
    await permissions.moderator(interaction, whole_server=True)
    entries = await interaction.client.service.moderation_log.read(replies.place(interaction).server_id)
    await replies.show(interaction, panels.log(entries, page))


@handler("moderate_resume")
async def resume(interaction: Interaction, session_id: int) -> None:
    await interaction.client.service.sessions.moderate_resume(
        session_id, await permissions.moderator(interaction)
    )
    await replies.show(interaction, Message(tr("The game goes on, and its players have been told.")))


@app_commands.guild_only()
class ModerateCommands(commands.GroupCog, name="moderate", description="For moderators and organisers"):
    @app_commands.command(description="Ban someone from this server's games; their seats go to substitutes")
    @app_commands.describe(player="Whom to ban", length="How long, such as 7 days; by default for good")
    async def ban(self, interaction: Interaction, player: discord.User, length: str | None = None) -> None:
        await replies.acknowledge(interaction)
        actor = await permissions.moderator(interaction, whole_server=True)
        seconds = None if length is None or squash(length) in _FOR_GOOD else parse_duration(length)
        _require_bannable(interaction, player)
        bans, server_id = interaction.client.service.bans, replies.place(interaction).server_id
        kept = await bans.ban(server_id, actor, replies.other_user(player), seconds)
        await replies.show(interaction, panels.banned(await bans.on(server_id, player.id), kept))

    @app_commands.command(description="Lift a ban")
    @app_commands.describe(player="Whose ban")
    async def unban(self, interaction: Interaction, player: discord.User) -> None:
        await replies.acknowledge(interaction)
        await permissions.moderator(interaction, whole_server=True)
        ban = await interaction.client.service.bans.on(replies.place(interaction).server_id, player.id)
        if ban is None:
            raise Refusal(
                tr(
                    "**{player}** is not banned. `/moderate log` shows who is.",
                    player=text.escaped(player.display_name),
                )
            )
        await unban(interaction, 0, ban.id)

    @app_commands.command(description="Stop the clocks of the game here, until a moderator resumes it")
    async def pause(self, interaction: Interaction) -> None:
        await replies.acknowledge(interaction)
        actor = await permissions.moderator(interaction)
        view = await interaction.client.service.sessions.moderate_pause(await here(interaction), actor)
        said = tr("The game is paused, and its players have been told. Only a moderator can resume it.")
        await replies.show(
            interaction, Message(said, [Button(tr("Resume"), Handler("moderate_resume"))]), view.session.id
        )

    @app_commands.command(description="End any pause of the game here")
    async def resume(self, interaction: Interaction) -> None:
        await replies.acknowledge(interaction)
        await permissions.moderator(interaction)
        await resume(interaction, await here(interaction))

    @app_commands.command(description="Change the time for each decision here; no running clock is shortened")
    @app_commands.describe(length="Such as 3 min, 48 h or 2d")
    async def deadline(self, interaction: Interaction, length: str) -> None:
        await replies.acknowledge(interaction)
        actor, seconds = await permissions.moderator(interaction), parse_duration(length)
        await interaction.client.service.sessions.set_deadline(await here(interaction), actor, seconds)
        await replies.say(
            interaction,
            tr(
                "The deadline is now {duration}, and the players have been told.",
                duration=format_duration(seconds),
            ),
        )

    @app_commands.command(description="What moderators have done in this server, and who is banned")
    async def log(self, interaction: Interaction) -> None:
        await replies.acknowledge(interaction)
        await show_log(interaction, 0)


def _require_bannable(interaction: Interaction, player: discord.User | discord.Member) -> None:
    if player.bot:
        raise Refusal(tr("Bots cannot take a seat, so there is no need to ban one."))
    manages = isinstance(player, discord.Member) and player.guild_permissions.manage_guild
    if manages and not permissions.is_manager(interaction):
        raise Refusal(tr("Only a server manager can ban another manager."))
