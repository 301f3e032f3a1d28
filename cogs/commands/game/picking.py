"""Suggests and reads a command's option that names a game by its number."""

import re
from datetime import UTC, datetime

from bot.model.session import Session
from cogs.interactions import lookup, permissions, replies
from cogs.interactions.replies import Interaction
from cogs.ui import links, text
from cogs.ui.autocomplete import Choices, matching
from games.formatting import format_date
from games.language import tr
from games.model import Refusal
from games.reading import Unreadable, quoted
from games.registry import GAMES

WHICH_FINISHED = "The game's number; by default the last one here, or your last"
_MOST_DIGITS = 15
"""A longer number might not fit in SQLite's integers."""


async def suggest_open(interaction: Interaction, typed: str) -> Choices:
    if interaction.guild_id is None:
        return []
    return matching(((_label(s), str(s.id)) for s in await within_reach(interaction)), typed)


async def open_game(interaction: Interaction, typed: str) -> int:
    """Acknowledge the command, and return the id of the open session that is named."""
    await replies.acknowledge(interaction)
    number = _parse_number(typed)
    for session in await within_reach(interaction):
        if session.id == number:
            return session.id
    raise Refusal(
        tr("{text} is not one of your open games in this server. Pick one from the list.", text=quoted(typed))
    )


async def within_reach(interaction: Interaction) -> list[Session]:
    """Return the sessions that the user plays in or may moderate: stuck ones first, then their own."""
    user, guild = await permissions.actor(interaction), interaction.guild

    def moderates(session: Session) -> bool:
        vanished = guild is not None and guild.get_channel_or_thread(session.home_id or 0) is None
        return user.moderator and (
            lookup.may_follow(interaction, session) or (vanished and is_stuck(session))
        )

    sessions = await interaction.client.service.finder.in_server(replies.place(interaction).server_id)
    found = [s for s in sessions if s.is_playing(interaction.user.id) or moderates(s)]
    return sorted(found, key=lambda s: (not is_stuck(s), not s.is_playing(interaction.user.id), -s.id))


async def suggest_finished(interaction: Interaction, typed: str) -> Choices:
    replays, server_id = interaction.client.service.replays, interaction.guild_id or 0
    sessions = await replays.recent(server_id, interaction.user.id)
    await interaction.client.look_up_threads(session.home_id for session in sessions)
    lines = []
    for session in sessions:
        if session.mode != "table" or lookup.may_see(interaction, session.home_id):
            title, day = GAMES[session.game_id].title, datetime.fromtimestamp(session.ended_at, UTC)
            label = f"{links.numbered(title, session.session_id)} · {format_date(day, 'yMMMd')}"
            lines.append((label, str(session.session_id)))
    return matching(lines, typed)


async def finished_game(interaction: Interaction, typed: str | None) -> Session:
    """Acknowledge the command, and return the session that is named, or else the last one."""
    await replies.acknowledge(interaction)
    service, place = interaction.client.service, replies.place(interaction)
    if typed is None:
        session_id = await service.replays.last(place, interaction.user.id)
    elif (number := _parse_number(typed)) is not None:
        session_id = number
    else:
        raise Unreadable(tr("{text} is not a game's number. Pick one from the list.", text=quoted(typed)))
    session = await service.replays.in_server(place.server_id, session_id)
    await interaction.client.look_up_threads([session.home_id] if session else [])
    if session is None or not lookup.may_follow(interaction, session):
        raise Refusal(tr("There is no game {number} that you can see in this server.", number=session_id))
    return session


def is_stuck(session: Session) -> bool:
    return session.unposted_since is not None


def _parse_number(typed: str) -> int | None:
    """Read a game's number: `12`, `#12`, `game 12` or a suggestion's label."""
    found = re.search(r"\d+", typed)
    return int(found[0]) if found and len(found[0]) <= _MOST_DIGITS else None


def _label(session: Session) -> str:
    state = " · " + tr("waiting to be posted") if is_stuck(session) else ""
    return links.numbered(session.game.title, session.id) + f"{state} · {', '.join(text.labels(session))}"
