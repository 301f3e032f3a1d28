"""Who asks for an operation, where, and from which control."""

import hmac
from typing import NamedTuple


class User(NamedTuple):
    discord_id: int
    name: str
    moderator: bool = False
    username: str = ""
    """The account's own name, which Discord keeps to ASCII."""


class Member(NamedTuple):
    """What Discord says of a user in a server."""

    name: str | None
    """None if they have left it."""


def mark(key: bytes, discord_id: int) -> str:
    """Return a token for a user that means nothing under another key. A session has `Session.mark`."""
    return hmac.new(key, str(discord_id).encode(), "sha256").hexdigest()[:16]


class Place(NamedTuple):
    server_id: int
    channel_id: int
    parent_id: int | None = None
    """The channel that a thread or a forum post is in."""
    threadable: bool = False
    """The bot can open a thread here."""


class Ticket(NamedTuple):
    """The decision and the count of actions that a control was drawn for. A typed command has neither."""

    decision: int | None = None
    acts: int | None = None
