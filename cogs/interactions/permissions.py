"""Checks what the user of an interaction may do, and what the bot may do where it came from."""

import discord

from bot.model.actors import User
from cogs.interactions import replies
from cogs.interactions.replies import Interaction
from cogs.ui import errors, text
from games.formatting import listed
from games.language import lazy, tr, trn
from games.model import Refusal

PERMISSION_NAMES = {
    "view_channel": lazy("View Channel"),
    "send_messages": lazy("Send Messages"),
    "send_messages_in_threads": lazy("Send Messages in Threads"),
    "attach_files": lazy("Attach Files"),
    "create_public_threads": lazy("Create Public Threads"),
    "read_message_history": lazy("Read Message History"),
}


def is_manager(interaction: Interaction) -> bool:
    return interaction.permissions.manage_guild or interaction.permissions.administrator


def require_manager(interaction: Interaction) -> None:
    if not is_manager(interaction):
        raise Refusal(tr("You need the **Manage Server** permission to do that."))


async def is_organiser(interaction: Interaction) -> bool:
    """Return whether the user is a manager, or has the server's organisers' role."""
    if is_manager(interaction):
        return True
    settings = await interaction.client.service.preferences.of_server(replies.place(interaction).server_id)
    roles = interaction.user.roles if isinstance(interaction.user, discord.Member) else ()
    return any(role.id == settings.organisers_role for role in roles)


async def require_organiser(interaction: Interaction) -> None:
    if not await is_organiser(interaction):
        raise Refusal(
            tr("You need the **Manage Server** permission, or the organisers' role in `/server`, to do that.")
        )
    bans = interaction.client.service.bans
    if not is_manager(interaction) and await bans.on(
        replies.place(interaction).server_id, interaction.user.id
    ):
        raise Refusal(tr("You are banned from this server's games, so you cannot organise them."))


async def moderator(interaction: Interaction, *, whole_server: bool = False) -> User:
    """Return the user with a moderator's powers, or refuse one who may not use `/moderate`."""
    user, member = replies.user(interaction)._replace(moderator=True), interaction.user
    server_id = replies.place(interaction).server_id
    if is_manager(interaction):
        return user
    if not await is_organiser(interaction):
        if not interaction.permissions.manage_messages:
            raise Refusal(
                tr(
                    "You need the **Manage Messages** permission, or the organisers' role in `/server`,"
                    " to do that."
                )
            )
        if whole_server and not (
            isinstance(member, discord.Member) and member.guild_permissions.manage_messages
        ):
            raise Refusal(
                tr("Bans and the log cover the whole server, so they need **Manage Messages** in all of it.")
            )
    if await interaction.client.service.bans.on(server_id, user.discord_id):
        raise Refusal(tr("You are banned from this server's games, so you cannot moderate them."))
    return user


async def actor(interaction: Interaction) -> User:
    """Return the user, with a moderator's powers if they have them, for what a player may also try."""
    try:
        return await moderator(interaction)
    except Refusal:
        return replies.user(interaction)


def lacking(interaction: Interaction, *wanted: str) -> list[str]:
    """Return the names of those permissions that the bot does not have here."""
    return not_among(interaction.app_permissions, *wanted)


def not_among(held: discord.Permissions, *wanted: str) -> list[str]:
    return [
        str(PERMISSION_NAMES[name]) for name in wanted if not held.administrator and not getattr(held, name)
    ]


def require_posting(interaction: Interaction, *also: str) -> None:
    if interaction.guild_id and interaction.client.is_in_server(interaction.guild_id) is False:
        raise Refusal(
            tr(
                "Only my commands were added to this server, so I cannot post here. Ask a server "
                "manager to [add me as a bot](<{link}>), then try again.",
                link=interaction.client.invite_link,
            )
        )
    sending = (
        "send_messages_in_threads" if isinstance(interaction.channel, discord.Thread) else "send_messages"
    )
    if missing := lacking(interaction, "view_channel", sending, *also):
        names = listed(f"**{name}**" for name in missing)
        raise Refusal(
            trn(
                "I need the {names} permission here. Ask a server manager to allow it, then try again.",
                "I need the {names} permissions here. Ask a server manager to allow them, then try again.",
                len(missing),
                names=names,
            )
        )


async def require_venue(interaction: Interaction, *also: str) -> None:
    """Refuse a channel in which a game could not be played. In a private thread, this asks Discord."""
    require_posting(interaction, *also)
    thread, me = interaction.channel, interaction.client.user
    if not isinstance(thread, discord.Thread) or me is None:
        return
    if thread.locked:
        raise Refusal(tr("This thread is locked, so nobody could play in it. Unlock it, or choose another."))
    # Commands arrive, with ample permissions, from a private thread that the bot was never added to.
    if not thread.is_private() or interaction.app_permissions.manage_threads:
        return
    if not await in_thread(interaction, thread, me.id):
        raise Refusal(
            tr(
                "I have not been added to this private thread, so I cannot post here. Send a message "
                "here that mentions @{name}, then try again.",
                name=text.escaped(me.name),
            )
        )


async def in_thread(interaction: Interaction, thread: discord.Thread, discord_id: int) -> bool:
    """Return whether a user has been added to a thread that the bot can see."""
    await interaction.client.pacer.wait(urgent=True)
    try:
        await thread.fetch_member(discord_id)
    except discord.HTTPException as error:
        if not errors.refused(error):
            raise
        return False
    return True
