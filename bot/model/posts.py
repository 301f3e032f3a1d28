"""What waits in the outbox."""

from dataclasses import dataclass
from typing import Annotated, Final, Literal, NamedTuple

from pydantic import BaseModel, Field, JsonValue

from bot.model import ALIASED
from bot.model.log import StepSummary
from games.language import StoredText
from games.model import Decision, Seat


@dataclass(frozen=True)
class ChannelQueue:
    """One session's posts to its channel."""

    session_id: int


@dataclass(frozen=True)
class DirectQueue:
    """One player's direct messages."""

    player_id: int


@dataclass(frozen=True)
class BulletinQueue:
    """One channel's posts that belong to no session."""

    server_id: int
    channel_id: int


Queue = ChannelQueue | DirectQueue | BulletinQueue


class Bulletin(BaseModel):
    """A post that belongs to no session. The writer registered for its `topic` words it on delivery."""

    topic: str
    arguments: dict[str, JsonValue] = {}
    """The writer's. They hold ids and figures, never a user's name or Discord id."""
    key: str | None = None
    """Bulletins with one key share one message in a server: each after the first edits it."""
    repost: bool = False
    """The key's message is deleted and sent anew, where it is seen and can ping."""


WHEN = "{when}"
"""The placeholder for a `Note`'s time."""


class Note(BaseModel):
    """A remark from the referee. `{0}`, `{1}` ... stand for seats' names, and `{when}` for the time."""

    text: StoredText
    when: float | None = None
    first: bool = False
    """It led to the steps in its post, so it comes before them."""


class Post(BaseModel):
    """A message to send. It names nobody: names are looked up on delivery. A `nudge` is a ping by itself."""

    model_config = ALIASED

    kind: Literal[
        "turn",
        "over",
        "notice",
        "nudge",
        "reminder",
        "news",
        "status",
        "digest",
        "bulletin",
        "hold",
        "refresh",
    ]
    """A `hold` is never sent. It waits, and so stops the clocks, until the channel can be played in.

    A `refresh` edits the session's `ShownPost`s that play has outdated.
    """
    steps: Annotated[list[StepSummary], Field(alias="told")] = []
    notes: list[Note] = []
    view: str | None = None
    decisions: list[Decision] = []
    acts: list[int] = []
    announces: list[int] = []
    """The decisions, by id, that it is the first to tell of."""
    pings: list[int] = []
    """The decisions whose users it pings, if they are still open."""
    tells: list[Seat] = []
    """The seats whose users it pings for news."""
    buttons: list[str] = []
    """Handlers with their arguments, such as `agree=end`."""
    bulletin: Bulletin | None = None


EDITS: Final = ("status", "refresh")
"""The kinds of post that only bring a message up to date. No clock waits for one."""


class ShownPost(NamedTuple):
    """A delivered post that play can outdate: the current board, or the notice of an offer or auction."""

    channel_id: int
    message_id: int
    post: Post


class Attempt(NamedTuple):
    """What is needed to look for a post in its channel's history."""

    at: float
    fingerprint: str


class QueuedPost(NamedTuple):
    id: int
    queue: Queue
    session_id: int | None
    created_at: float
    post: Post
    attempt: Attempt | None = None
    damaged: bool = False
    """The stored post is unreadable, and `post` is an apology in its place."""
