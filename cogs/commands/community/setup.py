"""Set up: one panel for a server's channels and roles, which checks what the bot may do in them."""

from typing import Any, Literal

import discord

from bot.model.preferences import ServerSettings
from cogs.commands.community import players_role
from cogs.interactions import permissions, replies
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.ui import components
from cogs.ui.controls import MENU_SIZE, Button, Control, Handler, Message, Picker
from games.formatting import listed
from games.language import LANGUAGES, nearest, tr
from games.model import Refusal

Setting = Literal["channels", "feed", "players_role", "organisers_role"]

_POSTING = ("view_channel", "send_messages", "attach_files", "read_message_history")
_PROBLEMS_SHOWN = 6


@handler("setup")
async def show(interaction: Interaction, _: int) -> None:
    server = _managed_server(interaction)
    chosen = await interaction.client.service.preferences.of_server(server.id)
    problems = problems_with(server, chosen, interaction.channel_id)
    lines = [
        "## 🛠️ " + tr("Set up"),
        describe_channels(chosen),
        *describe(chosen),
        "",
        *(problems or ["✅ " + tr("I have every permission that I need.")]),
        "-# " + tr("Each choice is saved at once. `/server` sets the pace, the deadline and the time zone."),
    ]
    channels = [channel for channel in chosen.channels if server.get_channel(channel)]
    feed = [chosen.feed] if chosen.feed and server.get_channel(chosen.feed) else []
    controls: list[Control] = [
        Picker(
            tr("Game channels"),
            of="channels",
            target=_pick("channels"),
            chosen=channels,
            most=MENU_SIZE,
            forums=True,
        ),
        Picker(
            tr("Feed: open tables, results and the daily deal"),
            of="channels",
            target=_pick("feed"),
            chosen=feed,
        ),
        _role_picker(
            server, tr("Players' role: pinged for a new table"), "players_role", chosen.players_role
        ),
        _role_picker(server, tr("Organisers' role"), "organisers_role", chosen.organisers_role),
        Button(tr("Check again"), Handler("setup"), emoji="🔄"),
    ]
    if (theirs := nearest(interaction.locale.value)) != chosen.language:
        label = tr("Post in {language}", language=LANGUAGES[theirs])
        controls.append(Button(label, Handler("setup_language", theirs), emoji="🌐"))
    await replies.show(interaction, Message("\n".join(lines), controls))


@handler("setup_language")
async def set_language(interaction: Interaction, _: int, code: str) -> None:
    _managed_server(interaction)
    await save(interaction, language=nearest(code))
    await show(interaction, 0)


@handler("setup_pick")
async def pick(interaction: Interaction, _: int, setting: Setting) -> None:
    server, ids = _managed_server(interaction), components.picked(interaction)
    fields: dict[str, Any] = {setting: ids if setting == "channels" else next(iter(ids), None)}
    if setting in ("players_role", "organisers_role"):
        chosen = await interaction.client.service.preferences.of_server(server.id)
        check_roles(server, chosen.model_copy(update=fields))
    await save(interaction, **fields)
    await show(interaction, 0)


async def save(interaction: Interaction, **fields: Any) -> ServerSettings:
    """Change the server's settings, and bring its feed's list and midnight into line with them."""
    service, server_id = interaction.client.service, replies.place(interaction).server_id
    before = (await service.preferences.of_server(server_id)).feed
    feed = fields.pop("feed", before)
    await service.preferences.update_server(server_id, **fields)
    if feed or before:
        await service.feed.set_channel(server_id, feed)
    return await service.preferences.of_server(server_id)


def check_roles(server: discord.Guild, chosen: ServerSettings) -> None:
    if role := server.get_role(chosen.players_role or 0):
        players_role.require_harmless(role, chosen.organisers_role)


def describe_channels(chosen: ServerSettings) -> str:
    channels = " ".join(f"<#{channel}>" for channel in chosen.channels)
    return (
        tr("**Game channels:** {channels}", channels=channels) if channels else tr("**Game channels:** any")
    )


def describe(chosen: ServerSettings) -> list[str]:
    feed, players, organisers = (
        f"<#{chosen.feed}>",
        f"<@&{chosen.players_role}>",
        f"<@&{chosen.organisers_role}>",
    )
    return [
        tr("**Feed:** {channel}", channel=feed) if chosen.feed else tr("**Feed:** off"),
        tr("**Players' role:** {role}", role=players)
        if chosen.players_role
        else tr("**Players' role:** none"),
        tr("**Organisers:** managers and {role}", role=organisers)
        if chosen.organisers_role
        else tr("**Organisers:** managers only"),
    ]


def problems_with(server: discord.Guild, chosen: ServerSettings, here: int | None = None) -> list[str]:
    """Return a line for each thing that the bot cannot do. With no game channels it checks `here`."""
    for_games = _POSTING + replies.FOR_THREADS if chosen.threads else _POSTING
    needs: dict[int, tuple[str, ...]] = {chosen.feed: _POSTING} if chosen.feed else {}
    needs |= dict.fromkeys(
        chosen.channels or ([here] if here and server.get_channel(here) else []), for_games
    )
    found = []
    for channel_id, wanted in needs.items():
        if (channel := server.get_channel(channel_id)) is None:
            found.append("⚠️ " + tr("One of these channels has been deleted. Choose again."))
        elif missing := permissions.not_among(channel.permissions_for(server.me), *wanted):
            names = listed(f"**{name}**" for name in missing)
            found.append(
                "⚠️ " + tr("In {channel} I need {permissions}.", channel=channel.mention, permissions=names)
            )
    if chosen.players_role:
        found += _role_problems(server.get_role(chosen.players_role), chosen)
    return list(dict.fromkeys(found))[:_PROBLEMS_SHOWN]


def _role_problems(role: discord.Role | None, chosen: ServerSettings) -> list[str]:
    if role is None:
        return ["⚠️ " + tr("The players' role has been deleted. Choose another.")]
    found = (
        [] if chosen.feed else ["⚠️ " + tr("The players' role is pinged in the feed, so choose a feed too.")]
    )
    if not players_role.may_manage(role):
        found.append(
            "⚠️ "
            + tr(
                "To give members {role} I need **Manage Roles**, and a role of mine above it.",
                role=role.mention,
            )
        )
    return found


def _managed_server(interaction: Interaction) -> discord.Guild:
    if interaction.guild is None:
        raise Refusal(tr("Set up is for a server. Press it there."))
    permissions.require_manager(interaction)
    return interaction.guild


def _role_picker(server: discord.Guild, placeholder: str, setting: Setting, role_id: int | None) -> Picker:
    chosen = [role_id] if role_id and server.get_role(role_id) else []
    return Picker(placeholder, of="roles", target=_pick(setting), chosen=chosen)


def _pick(setting: Setting) -> Handler:
    return Handler("setup_pick", setting)
