"""`/play` and `/avoid`, and the feed's Join buttons."""

from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.model.actors import Place
from bot.model.preferences import ServerSettings
from bot.model.session import Session
from cogs.commands.community import avoid, players_role
from cogs.commands.game import running_buttons
from cogs.interactions import lookup, permissions, replies
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.messages import status
from cogs.ui import links
from cogs.ui.autocomplete import GAME_CHOICES, PACE_OPTION
from cogs.ui.controls import Handler, Item, Menu, Message
from games.autoplay import Pace
from games.formatting import listed
from games.language import tr, trn
from games.model import Refusal
from games.registry import GAMES


@handler("play")
async def play(
    interaction: Interaction, _: int, game_id: str | None = None, pace: Pace | None = None
) -> None:
    service, user = interaction.client.service, replies.user(interaction)
    settings = await service.preferences.of_server(replies.place(interaction).server_id)
    await players_role.note_role(interaction, settings)
    place, may_see = _place_for_table(interaction, settings), partial(lookup.may_see, interaction)
    view, how = await service.matchmaker.play(place, user, game_id, pace, may_see)
    await _show_seat(interaction, view.session, how)


@handler("play_other")
async def play_other(interaction: Interaction, session_id: int, game_id: str, pace: Pace) -> None:
    await interaction.client.service.sessions.leave(session_id, replies.user(interaction))
    await play(interaction, 0, game_id, pace)


@handler("sit")
async def sit(interaction: Interaction, _: int, session_id: int, seat: int | None = None) -> None:
    """Join a lobby from the feed, or take a covered seat."""
    sessions = interaction.client.service.sessions
    if not lookup.may_follow(interaction, await sessions.get(session_id)):
        raise Refusal(tr("That game is in a channel that you cannot see. `/play` finds you another."))
    if seat is None:
        view = await sessions.join(session_id, replies.user(interaction))
        await _show_seat(interaction, view.session, "joined")
    else:
        await running_buttons.take_seat(interaction, session_id, seat)


async def _show_seat(interaction: Interaction, session: Session, how: str) -> None:
    game_link = links.link(session)
    headings = {
        "joined": tr("You have a seat in {game}.", game=game_link),
        "opened": tr("Nobody was waiting, so I opened {game} for you.", game=game_link),
        "waiting": tr("You are already waiting in {game}.", game=game_link),
    }
    panel = status.own_seat(session, headings[how])
    others = [
        Item(game.title, Handler("play_other", f"{game.id}/{session.config.pace}"), game.tagline)
        for game in GAMES.values()
        if game.id != session.game_id
    ]
    controls = [*panel.controls, Menu(tr("Play another game instead"), others), avoid.AVOID_LIST]
    await replies.show(interaction, Message(panel.text, controls), session.id)


def _place_for_table(interaction: Interaction, settings: ServerSettings) -> Place:
    """Return where a new table goes: here or in this thread's channel, or else in a game channel."""
    here, server = replies.place(interaction), interaction.guild
    nearest = here.parent_id or here.channel_id
    wanted = sorted(settings.channels, key=lambda id_: id_ != nearest) or [nearest]
    refusal = tr(
        "I have no text channel that you can see to open a table in. `/server` lists the game channels."
    )
    for channel_id in wanted:
        channel = server and server.get_channel(channel_id)
        if isinstance(channel, discord.TextChannel) and lookup.may_see(interaction, channel_id):
            held = channel.permissions_for(channel.guild.me)
            missing = permissions.not_among(held, "view_channel", "send_messages", "attach_files")
            if not missing:
                threadable = not permissions.not_among(held, *replies.FOR_THREADS)
                return Place(here.server_id, channel_id, threadable=threadable)
            names = listed(f"**{name}**" for name in missing)
            refusal = trn(
                "I need the {names} permission in {channel}. Ask a server manager to allow it.",
                "I need the {names} permissions in {channel}. Ask a server manager to allow them.",
                len(missing),
                names=names,
                channel=channel.mention,
            )
    if nearest in wanted and not isinstance(interaction.channel, discord.TextChannel):
        # A forum's post, or a voice channel's chat.
        permissions.require_posting(interaction, "attach_files")
        return here
    raise Refusal(refusal)


class PlayCommands(commands.Cog):
    @app_commands.command(name="play", description="Take a seat at the best open table, or open one")
    @app_commands.allowed_contexts(guilds=True, dms=False, private_channels=False)
    @app_commands.describe(game="Which game; by default any", pace=PACE_OPTION)
    @app_commands.choices(game=GAME_CHOICES)
    async def play_command(
        self, interaction: Interaction, game: str | None = None, pace: Pace | None = None
    ) -> None:
        await replies.acknowledge(interaction)
        await play(interaction, 0, game, pace)

    @app_commands.command(name="avoid", description="Your private list of people never to be matched with")
    @app_commands.describe(player="Someone to add to it")
    async def avoid_command(self, interaction: Interaction, player: discord.User | None = None) -> None:
        await replies.acknowledge(interaction)
        if player:
            await avoid.add(interaction, replies.other_user(player), is_bot=player.bot)
        await avoid.show(interaction, 0)
