"""The words every game is written in: states, actions, events and decisions.

What comes from a player is a pydantic model. States and events are dataclasses, which are several times
quicker to make and to read; pydantic checks them when they are loaded.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from typing import ClassVar, Literal, NamedTuple, ParamSpec, Protocol, TypeVar, cast, dataclass_transform

from pydantic import BaseModel, ConfigDict, Field

from games.chance import Chance
from games.formatting import DOLLARS
from games.language import tr

P = ParamSpec("P")
T = TypeVar("T")

Seat = int
Names = Sequence[str]
"""What to call each seat, already safe to show."""

RuleValue = bool | int | str
"""The setting of one house rule."""

NOBODY: Seat = -1
"""The seat of an event that concerns every player."""


class Refusal(Exception):
    """Something a player asked for cannot be done. The message tells them why, and what they can do."""


class IllegalAction(Refusal):
    """The rules forbid this action. The state is unchanged."""


class NotYourTurn(IllegalAction):
    def __init__(self) -> None:
        super().__init__(tr("It is not your turn."))


class Frozen(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


def reused(make: Callable[P, T]) -> Callable[P, T]:
    """Cache a maker of frozen values. Finding one again is five times as quick as validating a new one."""
    return cast(Callable[P, T], lru_cache(maxsize=4096)(make))


class Action(Frozen):
    """Something a player does. Subclasses narrow `type` to a literal, which is stored and never renamed."""

    type: str

    answers: ClassVar[tuple[str, ...]] = ()
    """The kinds of decision that this answers. Empty for an action that may be taken at any time."""
    closes: ClassVar[bool] = True
    """False for a step inside a decision, which keeps the decision's id, buttons and deadline."""
    past_tense: ClassVar[str]
    """What it did, such as "placed a jet", for saying that it was played on someone's behalf."""

    @property
    def ref(self) -> int | None:
        """Which decision it answers, where a seat can have several of one kind: see `Ask.ref`."""
        return None

    def is_for(self, decision: "Decision") -> bool:
        return decision.kind in self.answers and (not decision.ref or decision.ref == self.ref)


@dataclass_transform(kw_only_default=True)
@dataclass(kw_only=True)
class Event:
    """Something that happened, with all that narration needs to tell it later. Subclasses are dataclasses."""

    type: str
    seat: Seat

    secret: ClassVar[bool] = False
    """Only `seat` may learn of it while the game runs."""
    final: ClassVar[bool] = False
    """It cannot be undone although it used no chance, because it showed a card or bound a rival."""
    __pydantic_config__: ClassVar = ConfigDict(extra="forbid")

    def __init_subclass__(cls) -> None:
        dataclass(kw_only=True)(cls)


class CashChanged(Event):
    """A change of a seat's cash. Cash never changes without one."""

    type: Literal["cash"] = "cash"
    amount: int
    reason: str


class ThrewForStart(Event):
    """The throws that made `seat` start. Each round lists (seat, throw) for those still tied."""

    type: Literal["threw_for_start"] = "threw_for_start"
    rounds: tuple[tuple[tuple[Seat, int], ...], ...]


class Offer(Frozen):
    """A proposed trade: `sender` gives one ware, takes one, or both. Whoever only receives pays `price`."""

    id: int
    sender: Seat
    recipient: Seat
    give: str | None = None
    take: str | None = None
    price: int = 0

    @property
    def parties(self) -> tuple[Seat, Seat]:
        return self.sender, self.recipient


class Account(Protocol):
    cash: int


@dataclass(slots=True, kw_only=True)
class State:
    """A position, which the rules change in place. A view has the same type, with the secrets blanked."""

    turn: int = 0
    """Turns completed. The channel gets a post whenever this grows."""
    first: Seat = 0
    over: bool = False
    offers: list[Offer] = field(default_factory=list)
    offers_made: int = 0

    currency: ClassVar[str] = DOLLARS

    @property
    def accounts(self) -> Sequence[Account]:
        """What holds each seat's cash; empty in a game without money."""
        return ()


class Setup(Frozen):
    """What the lobby settled."""

    players: int
    length: str
    options: dict[str, int] = Field(default_factory=dict)
    house_rules: dict[str, RuleValue] = Field(default_factory=dict)
    """Only those that differ from standard."""
    choices: tuple[str | None, ...] = ()
    """Each seat's set-up choice; None, or missing, for a seat that made none."""
    mode: Literal["table", "solo", "daily"] = "table"


class Ask(NamedTuple):
    """A decision that the rules want from a seat."""

    seat: Seat
    kind: str
    blocks: bool = True
    ref: int = 0
    """Tells apart several decisions of one kind: the offer's or auction's number."""
    held: bool = False
    """It waits for other people's answers, so its clock is stopped and nothing plays it automatically."""


cached_ask = reused(Ask)


class Decision(NamedTuple):
    """An open `Ask`, with an id that is never used again in its game."""

    id: int
    seat: Seat
    kind: str
    blocks: bool = True
    ref: int = 0
    held: bool = False

    @property
    def ask(self) -> Ask:
        return cached_ask(self.seat, self.kind, self.blocks, self.ref, self.held)


class Bounds(NamedTuple):
    """The sums that a player may name. Typed sums go from `least` to `most`; `usual` are worth a button."""

    least: int
    most: int
    usual: tuple[int, ...] = ()
    only_usual: bool = False
    step: int = 1


class Standing(Frozen):
    """Where a seat stands. Equal ranks are ties; the first is 1."""

    rank: int
    score: int | None
    text: str
    """The score in the game's words, such as "worth $612,000"."""
    stats: dict[str, int] = {}


def ranks(keys: Sequence[tuple[int, ...]]) -> list[int]:
    """Return competition ranks (1, 1, 3), where a greater key is better."""
    return [1 + sum(other > key for other in keys) for key in keys]


def sole_leader(scores: Sequence[int | None]) -> Seat | None:
    """Return the seat with the highest score, unless it is shared."""
    best = max((score for score in scores if score is not None), default=None)
    return scores.index(best) if best is not None and scores.count(best) == 1 else None


class Turn:
    """What the rules use while they apply one action: chance, and a place to report events."""

    __slots__ = ("chance", "emit", "events")

    def __init__(self, chance: Chance) -> None:
        self.chance = chance
        self.events: list[Event] = []
        self.emit = self.events.append

    def credit(self, state: State, seat: Seat, amount: int, reason: str) -> None:
        """Add to a seat's cash and report it. `reason` is an id in `Game.cash_reasons`."""
        if amount:
            state.accounts[seat].cash += amount
            self.emit(CashChanged(seat=seat, amount=amount, reason=reason))

    def charge(self, state: State, seat: Seat, amount: int, reason: str) -> None:
        self.credit(state, seat, -amount, reason)

    def throw_for_start(self, players: int, dice: int) -> Seat:
        """Throw dice for every seat, again for ties, and return the seat that threw highest."""
        tied = list(range(players))
        rounds = []
        while len(tied) > 1:
            throws = tuple((seat, sum(self.chance.die() for _ in range(dice))) for seat in tied)
            rounds.append(throws)
            best = max(throw for _, throw in throws)
            tied = [seat for seat, throw in throws if throw == best]
        self.emit(ThrewForStart(seat=tied[0], rounds=tuple(rounds)))
        return tied[0]
