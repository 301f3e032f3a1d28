"""`/game move`, and the offer of it for a game whose channel was deleted."""

from collections.abc import Iterable
from contextlib import suppress

import discord
from discord import app_commands
from discord.ext import commands

from bot.model.session import Session
from cogs.commands.game import picking
from cogs.interactions import permissions, replies
from cogs.interactions.handlers import handler
from cogs.interactions.languages import in_public
from cogs.interactions.replies import Interaction
from cogs.ui import errors, links, text
from cogs.ui.controls import Button, Handler, Message
from games.formatting import listed
from games.language import tr
from games.model import Refusal


class MoveCommand(commands.Cog):
    @app_commands.command(description="Bring a game here from another channel or thread, even a deleted one")
    @app_commands.describe(game="Which game, if you have several")
    @app_commands.autocomplete(game=picking.suggest_open)
    async def move(self, interaction: Interaction, game: str | None = None) -> None:
        await _move(
            interaction, await (picking.open_game(interaction, game) if game else _only_game(interaction))
        )


@handler("move")
async def move_here(interaction: Interaction, _: int, number: str) -> None:
    await _move(interaction, await picking.open_game(interaction, number))


def offer_moves(interaction: Interaction, message: Message, sessions: Iterable[Session]) -> Message:
    """Add to a list of sessions a way on for those of the user's whose channel was deleted."""
    lost = [
        session for session in sessions if session.channel_deleted and session.is_playing(interaction.user.id)
    ]
    if not lost:
        return message
    advice = "-# " + tr(
        "To go on with a game whose channel was deleted, type `/game move` where you want to play."
    )
    buttons = [
        Button(
            tr("Move game {number} here", number=session.id),
            Handler("move", str(session.id)),
            new_row=number == 0,
        )
        for number, session in enumerate([s for s in lost if s.server_id == interaction.guild_id][:5])
    ]
    listing = text.clip(message.text, text.MESSAGE_SIZE - text.size(advice) - 1)
    return Message(f"{listing}\n{advice}", [*message.controls, *buttons])


async def _move(interaction: Interaction, session_id: int) -> None:
    service, place = interaction.client.service, replies.place(interaction)
    user = await permissions.actor(interaction)
    before = (await service.sessions.check_move(session_id, user, place.channel_id)).session
    await service.opening.require_allowed(place)
    await permissions.require_venue(interaction)
    await _require_everyone_sees(interaction, before)
    await service.sessions.move(session_id, user, place.channel_id)
    await replies.say(interaction, tr("{game} goes on here.", game=before.game.title))
    with in_public(interaction):
        await _leave_word(interaction, before)


async def _only_game(interaction: Interaction) -> int:
    await replies.acknowledge(interaction)
    sessions = await picking.within_reach(interaction)
    own = [session for session in sessions if session.is_playing(interaction.user.id)]
    # Somebody else's healthy game is never moved on a guess.
    likely = [s for s in own if picking.is_stuck(s)] or own or [s for s in sessions if picking.is_stuck(s)]
    if len(likely) == 1:
        return likely[0].id
    if sessions:
        raise Refusal(tr("Say which game: type `/game move` again, and pick one under **game**."))
    raise Refusal(tr("You have no open game in this server. `/play` finds you a table."))


async def _require_everyone_sees(interaction: Interaction, session: Session) -> None:
    """Refuse a channel that a rival cannot see, where they would run out of time."""
    guild, channel, shut_out = interaction.guild, interaction.channel, []
    place = channel.parent if isinstance(channel, discord.Thread) else channel
    if guild is None or place is None or (cached := guild.get_channel(place.id)) is None:
        return
    private = channel if isinstance(channel, discord.Thread) and channel.is_private() else None
    not_added = []
    for seat, name in zip(session.seats, text.names(session), strict=True):
        if seat.playing and seat.discord_id and seat.discord_id != interaction.user.id:
            await interaction.client.pacer.wait(urgent=True)
            with suppress(discord.NotFound):
                held = cached.permissions_for(await guild.fetch_member(seat.discord_id))
                if not held.view_channel:
                    shut_out.append(name)
                elif (
                    private
                    and not held.manage_threads
                    and not await permissions.in_thread(interaction, private, seat.discord_id)
                ):
                    not_added.append(name)
    if shut_out:
        raise Refusal(
            tr(
                "{players} cannot see this channel. Choose one that every player can.",
                players=listed(shut_out),
            )
        )
    if not_added:
        raise Refusal(
            tr(
                "{players} cannot see this private thread. Mention them in it to add them.",
                players=listed(not_added),
            )
        )


async def _leave_word(interaction: Interaction, before: Session) -> None:
    """Say in the old channel where the session went, unless the bot is known to be shut out."""
    word, channel = (
        tr("This game has moved to {channel}.", channel=links.channel(interaction.channel_id or 0)),
        interaction.client.get_partial_messageable,
    )
    if before.message_id and before.home_id and before.home_id != interaction.channel_id:
        await interaction.client.pacer.wait(urgent=True)
        with suppress(*errors.TRANSPORT):
            message = channel(before.home_id).get_partial_message(before.message_id)
            await message.edit(content=f"## ✈️ {before.game.title}\n{word}", view=None)
    if before.channel_id and before.status != "lobby" and not picking.is_stuck(before):
        await interaction.client.pacer.wait(urgent=True)
        with suppress(*errors.TRANSPORT):
            await channel(before.channel_id).send(word)
