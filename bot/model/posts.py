"""What waits in the outbox. A post is kept as JSON, so a field that is added later needs a default."""

from typing import Annotated, Literal, NamedTuple

from pydantic import BaseModel, Field

from bot.model.session import STORED_NAMES, StepSummary
from games.model import Decision, Seat


class Note(BaseModel):
    """A remark from the referee. `{0}`, `{1}` ... stand for seats' names, and `{when}` for the time."""

    text: str
    when: float | None = None
    first: bool = False
    """It led to the moves in its post, so it is told before them."""


class Post(BaseModel):
    """A message to send. It names nobody: names are looked up on delivery."""

    model_config = STORED_NAMES

    kind: Literal["turn", "over", "notice", "nudge", "reminder", "status", "digest"]
    steps: Annotated[list[StepSummary], Field(alias="told")] = []
    notes: list[Note] = []
    view: str | None = None
    decisions: list[Decision] = []
    acts: list[int] = []
    announces: list[int] = []
    """The decisions, by id, that it is the first to tell of."""
    pings: list[int] = []
    """The decisions whose players it notifies, if they are still open."""
    buttons: list[str] = []
    """Verbs, such as `agree=end`."""
    ratings: dict[Seat, tuple[int, int]] = {}
    """At the end: points before and after."""
    race: list[tuple[int, list[int | None]]] = []
    """At the end: turns, with everyone's score then."""


class Attempt(NamedTuple):
    """What is needed to look for a post in its channel's history."""

    at: float
    fingerprint: str


class QueuedPost(NamedTuple):
    """A post in the outbox."""

    id: int
    queue: int
    session_id: int | None
    created_at: float
    post: Post
    attempt: Attempt | None = None
