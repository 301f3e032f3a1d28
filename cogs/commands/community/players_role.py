"""The role that members take to be pinged for a new table."""

import discord

from bot.model.preferences import ServerSettings
from cogs.interactions import replies
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.messages.feed import PING_ME
from cogs.ui.controls import Button, Handler, Message
from games.language import lazy, tr
from games.model import Refusal

_STOP = Button(lazy("Stop the pings"), Handler("table_pings", "false"), emoji="🔕")


@handler("table_pings")
async def set_pings(interaction: Interaction, _: int, wanted: bool) -> None:
    service, place = interaction.client.service, replies.place(interaction)
    settings, member = await service.preferences.of_server(place.server_id), interaction.user
    role = interaction.guild and interaction.guild.get_role(settings.players_role or 0)
    if not role or not isinstance(member, discord.Member):
        raise Refusal(tr("This server has no role for new tables. A manager can choose one in `/server`."))
    if not wanted:
        await service.subscriptions.set(place, "tables", member.id, wanted=False)
    if (role in member.roles) != wanted:
        await interaction.client.pacer.wait(urgent=True)
        await _set_role(member, role, settings, wanted)
    await service.subscriptions.set(place, "tables", member.id, wanted=wanted)
    if wanted:
        told = "🔔 " + tr(
            "I will ping you for a new table: once an hour at most, and never in your quiet hours."
        )
        await replies.show(interaction, Message(told, [_STOP]))
    else:
        await replies.show(interaction, Message("🔕 " + tr("I will not ping you for new tables."), [PING_ME]))


async def note_role(interaction: Interaction, settings: ServerSettings) -> None:
    """Learn whether the user has the role, which someone else may have given or taken away."""
    if settings.players_role and isinstance(member := interaction.user, discord.Member):
        wanted = member.get_role(settings.players_role) is not None
        subscriptions = interaction.client.service.subscriptions
        await subscriptions.set(replies.place(interaction), "tables", member.id, wanted=wanted)


def require_harmless(role: discord.Role, organisers_role: int | None) -> None:
    """Refuse a role that it would not do for any member to give themselves."""
    if role.is_default() or role.managed:
        raise Refusal(tr("Members cannot take or drop that role. Make a new one for pings, and choose that."))
    if role.id == organisers_role:
        raise Refusal(tr("Any member can take the players' role, so it cannot be the organisers' role too."))
    powers = discord.Permissions.elevated() | discord.Permissions(mention_everyone=True)
    if (role.permissions & powers & ~role.guild.default_role.permissions).value:
        raise Refusal(
            tr(
                "Any member could take {role}, and it has a moderator's permissions. The players' "
                "role must have none.",
                role=role.mention,
            )
        )


def may_manage(role: discord.Role) -> bool:
    return role.guild.me.guild_permissions.manage_roles and role.is_assignable()


async def _set_role(
    member: discord.Member, role: discord.Role, settings: ServerSettings, wanted: bool
) -> None:
    if wanted:
        require_harmless(role, settings.organisers_role)
    try:
        if may_manage(role):
            await (member.add_roles(role) if wanted else member.remove_roles(role))
            return
    except discord.Forbidden:
        pass
    if wanted:
        raise Refusal(
            tr(
                "I may not give out {role}. The server's owner, or anyone with **Manage Roles**, "
                "can give it to you. Then press **Ping me** again, so that I keep to your quiet "
                "hours.",
                role=role.mention,
            )
        )
    raise Refusal(
        tr(
            "I may not take {role} away. The server's owner, or anyone with **Manage Roles**, can.",
            role=role.mention,
        )
    )
