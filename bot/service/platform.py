"""What the service needs from the Discord client."""

from typing import Protocol

from bot.model.posts import Queue


class Platform(Protocol):
    def now(self) -> float: ...

    def post_queued(self, queue: Queue) -> None:
        """Have a queue delivered, now that a post has been committed to it."""

    def is_in_server(self, server_id: int) -> bool | None:
        """Return whether the bot is in a server, or None while that is not known."""

    async def has_left(self, server_id: int, discord_id: int) -> bool:
        """Return whether a user is known to have left a server."""
