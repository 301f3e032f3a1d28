"""What the service needs from the Discord client."""

import asyncio
from collections.abc import Sequence
from typing import Protocol

from bot.model.actors import Member
from bot.model.posts import Queue


class Platform(Protocol):
    def now(self) -> float: ...

    def post_queued(self, queue: Queue) -> None:
        """Have a queue delivered, now that a post has been committed to it."""

    def is_in_server(self, server_id: int) -> bool | None:
        """Return whether the bot is in a server, or None while that is not known."""

    async def look_up(self, server_id: int, discord_id: int) -> Member | None:
        """Ask about a user in a server; return None if there is no answer."""


async def departed(platform: Platform, server_id: int, discord_ids: Sequence[int]) -> list[int]:
    """Return those of these users who are known to have left a server."""
    answers = await asyncio.gather(*(platform.look_up(server_id, id_) for id_ in discord_ids))
    return [id_ for id_, member in zip(discord_ids, answers, strict=True) if member and member.name is None]
