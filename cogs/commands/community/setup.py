"""Set up: one panel for a server's channels and roles, which checks what the bot may do in them."""

from typing import Literal

import discord

from bot.model.preferences import ServerSettings
from cogs.commands.community import players_role
from cogs.interactions import replies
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
        "## 🛠️ Set up",
        f"**Game channels:** {' '.join(f'<#{channel}>' for channel in chosen.channels) or 'any'}",
        *describe(chosen),
        "",
        *(problems or ["✅ I have every permission that I need."]),
        "-# Each choice is saved at once. `/server` sets the pace, the deadline and the time zone.",
    ]
    channels = [channel for channel in chosen.channels if server.get_channel(channel)]
    feed = [chosen.feed] if chosen.feed and server.get_channel(chosen.feed) else []
    controls: list[Control] = [
        Picker(
            "Game channels",
            of="channels",
            target=_pick("channels"),
            chosen=channels,
            most=MENU_SIZE,
            forums=True,
        ),
        Picker(
            "Feed: open tables, results and the daily deal", of="channels", target=_pick("feed"), chosen=feed
        ),
        _role_picker(server, "Players' role: pinged for a new table", "players_role", chosen.players_role),
        _role_picker(server, "Organisers' role", "organisers_role", chosen.organisers_role),
        Button("Check again", Handler("setup"), emoji="🔄"),
    ]
    if (theirs := nearest(interaction.locale.value)) != chosen.language:
        label = tr("Post in {language}", language=LANGUAGES[theirs])
        controls.append(Button(label, Handler("setup_language", theirs), emoji="🌐"))
    await replies.show(interaction, Message("\n".join(lines), controls))


@handler("setup_language")
async def set_language(interaction: Interaction, _: int, code: str) -> None:
    server = _managed_server(interaction)
    await interaction.client.service.preferences.update_server(server.id, language=nearest(code))
    await show(interaction, 0)


@handler("setup_pick")
async def pick(interaction: Interaction, _: int, setting: Setting) -> None:
    server, service = _managed_server(interaction), interaction.client.service
    ids = components.picked(interaction)
    one = ids[0] if ids else None
    if setting == "channels":
        await service.preferences.update_server(server.id, channels=ids)
    elif setting == "feed":
        await service.feed.set_channel(server.id, one)
    else:
        roles = (await service.preferences.of_server(server.id)).model_copy(update={setting: one})
        check_roles(server, roles)
        await service.preferences.update_server(server.id, **{setting: one})
    if setting in ("channels", "players_role"):
        await service.feed.refresh(server.id)
    await show(interaction, 0)


def check_roles(server: discord.Guild, chosen: ServerSettings) -> None:
    if role := server.get_role(chosen.players_role or 0):
        players_role.require_harmless(role, chosen.organisers_role)


def describe(chosen: ServerSettings) -> list[str]:
    organisers = f"managers and <@&{chosen.organisers_role}>" if chosen.organisers_role else "managers only"
    return [
        f"**Feed:** {f'<#{chosen.feed}>' if chosen.feed else 'off'}",
        f"**Players' role:** {f'<@&{chosen.players_role}>' if chosen.players_role else 'none'}",
        f"**Organisers:** {organisers}",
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
            found.append("⚠️ One of these channels has been deleted. Choose again.")
        elif missing := replies.not_among(channel.permissions_for(server.me), *wanted):
            found.append(f"⚠️ In {channel.mention} I need {listed(f'**{name}**' for name in missing)}.")
    if chosen.players_role:
        found += _role_problems(server.get_role(chosen.players_role), chosen)
    return list(dict.fromkeys(found))[:_PROBLEMS_SHOWN]


def _role_problems(role: discord.Role | None, chosen: ServerSettings) -> list[str]:
    if role is None:
        return ["⚠️ The players' role has been deleted. Choose another."]
    found = [] if chosen.feed else ["⚠️ The players' role is pinged in the feed, so choose a feed too."]
    if not players_role.may_manage(role):
        found.append(
            f"⚠️ To give members {role.mention} I need **Manage Roles**, and a role of mine above it."
        )
    return found


def _managed_server(interaction: Interaction) -> discord.Guild:
    if interaction.guild is None:
        raise Refusal("Set up is for a server. Press it there.")
    replies.require_manager(interaction)
    return interaction.guild


def _role_picker(server: discord.Guild, placeholder: str, setting: Setting, role_id: int | None) -> Picker:
    chosen = [role_id] if role_id and server.get_role(role_id) else []
    return Picker(placeholder, of="roles", target=_pick(setting), chosen=chosen)


def _pick(setting: Setting) -> Handler:
    return Handler("setup_pick", setting)
