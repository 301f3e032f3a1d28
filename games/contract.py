"""What a game provides, so that the service, the simulator and the shared tests need never name one."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, reduce
from inspect import get_annotations, getmembers, isclass
from operator import or_
from random import Random
from types import MappingProxyType, ModuleType
from typing import Annotated, Any, Generic, Literal, TypeVar

from pydantic import BaseModel, Field, TypeAdapter

from games import offers
from games.evaluation import Evaluation
from games.formatting import format_money, format_number
from games.house_rules import Changes, HouseRules
from games.language import lazy, lazyc, tr
from games.model import (
    Action,
    Ask,
    Bounds,
    CashChanged,
    Decision,
    Event,
    IllegalAction,
    Names,
    Seat,
    Setup,
    Standing,
    State,
    ThrewForStart,
    Turn,
)
from games.orders import Answer, FormerPlan, Kind, Orders, Plan
from games.story import Highlight, Line

S = TypeVar("S", bound=State)
T = TypeVar("T")

Pilot = Callable[[S, Decision, Sequence[Action], Random], Action]
"""A computer player. It gets its own seat's view, which it must not change, and the decision's choices."""

TIME_LIMIT = "time_limit"
"""The id of the option, in seconds, after which the service calls `Game.call_time`."""


@dataclass(frozen=True)
class Option:
    """A number that the lobby may set. Left alone, it is absent from `Setup.options`."""

    id: str
    label: str
    unit: Literal["count", "seconds", "percent"]
    least: int
    most: int


@dataclass(frozen=True)
class SeatChoice:
    """Something each seat picks in the lobby, no two the same."""

    id: str
    label: str
    options: Mapping[str, tuple[str, str]]
    """Value to (name, one line about it)."""


@dataclass(frozen=True)
class Statistic:
    """A figure in `Standing.stats` that is worth a record."""

    id: str
    label: str
    best: Literal["most", "least"]
    format: Callable[[int], str] = format_number


def stored_types(module: ModuleType, base: type[T]) -> list[type[T]]:
    """Return the module's actions or events: its subclasses of `base` that declare their own `type`."""
    classes = [found for _, found in getmembers(module, isclass) if found is not base]
    return [found for found in classes if issubclass(found, base) and "type" in get_annotations(found)]


def random_pilot(view: State, decision: Decision, choices: Sequence[Action], rng: Random) -> Action:
    return rng.choice(choices)


OFFER_KIND = Kind(
    offers.KIND,
    lazy("Offers"),
    lazyc("follows a name and a comma, or a colon", "please answer the offer"),
    answers=(
        Answer("decline", lazy("Decline"), lambda _, decision, __: offers.DeclineOffer(offer=decision.ref)),
    ),
)


class Game(ABC, Generic[S]):
    """One game's rules. Instances hold no position: see `games.table.Table`."""

    id: str
    title: str
    tagline: str
    version: int
    """The rules version. Rules under which the same actions give another game are a new `Game` object."""
    state_version = 1
    """Raised whenever the stored state changes shape; see `upgrade`."""
    players: range
    lengths: Mapping[str, str]
    """Length to a line about it. The first is the default."""
    options: Sequence[Option] = ()
    house_rules = HouseRules()
    """What a table may change. `start` puts the settings in the state, where the rules and text read them."""
    seat_choice: SeatChoice | None = None
    names_seats = False
    """Players may give their airline a name."""
    simultaneous = False
    """Everyone plays at once, out of sight and under one deadline; only the start and end are posted."""
    undoable = True
    statistics: Sequence[Statistic] = ()

    state_type: type[S]
    actions: Sequence[type[Action]]
    events: Sequence[type[Event]]
    cash_reasons: Mapping[str, str] = MappingProxyType({})
    """What players read for each `CashChanged.reason`. The ids are stored, so they are never respelt."""
    plans: Sequence[type[Plan | FormerPlan]] = ()
    has_flight_plans = False
    """A lobby may require its plans; see `top_up`."""
    kinds: Sequence[Kind]
    pilots: Mapping[str, Pilot[S]]
    """Always has "random" and "captain"."""
    evaluation: Evaluation[S]
    """What the ace, hints and reviews judge positions by."""
    hint_taken: Action | None = None
    """Played for a seat that is given a hint, in a game whose records leave hinted play out."""
    market: offers.Market[S] | None = None

    @abstractmethod
    def start(self, setup: Setup, turn: Turn) -> S: ...

    @abstractmethod
    def asks(self, state: S) -> Sequence[Ask]:
        """Return the open decisions of a running game, offers apart. A seat has at most one that blocks."""

    @abstractmethod
    def choices(self, view: S, decision: Decision) -> Sequence[Action]:
        """Return every legal answer, from the deciding seat's view. Sums are limited to the usual ones."""

    @abstractmethod
    def apply(self, state: S, seat: Seat, action: Action, turn: Turn) -> None:
        """Change `state` in place, or raise `IllegalAction` before changing anything or using chance.

        The table has already checked that the seat is in play and has a decision that the action answers,
        unless the action has a `ref`.
        """

    @abstractmethod
    def standings(self, view: S) -> Sequence[Standing]:
        """Return each seat's outcome, or in a running game its place if the game stopped now."""

    @abstractmethod
    def story(self, events: Sequence[Event], view: S, names: Names) -> list[Line]:
        """Tell these events, which may span many turns or be any selection. `view` is a later position."""

    def narrate(self, events: Sequence[Event], view: S, names: Names) -> list[str]:
        """Return the text of each line of `story`."""
        return [line.text for line in self.story(events, view, names)]

    def highlights(self, events: Sequence[Event], view: S, names: Names) -> list[Highlight]:
        """Return what mattered among these events, in order, for a post that cannot tell them all."""
        return []

    def net_changes(self, events: Sequence[Event], view: S) -> Mapping[Seat, str]:
        """Sum up these events in a few words for each seat: by default, its gain or loss of cash."""
        cash: Counter[Seat] = Counter()
        for event in events:
            if isinstance(event, CashChanged):
                cash[event.seat] += event.amount
        currency = self.state_type.currency
        return {s: format_money(net, currency, short=True, signed=True) for s, net in cash.items() if net}

    def view(self, state: S, seat: Seat | None) -> S:
        """Return what a seat, or the public, may see. It may be `state` itself, so never change it."""
        return state

    def anytime(self, view: S, seat: Seat) -> Sequence[Action]:
        """Return the legal actions, offers apart, that answer no decision."""
        return ()

    def bounds(self, view: S, decision: Decision) -> Bounds | None:
        """Return the sums that may be typed in answer to this decision."""
        return None

    def foregone(self, view: S, decision: Decision) -> Action | None:
        """Return the answer to a side question that the seat could answer no other way, so is not asked."""
        return None

    def lapse(self, view: S, decision: Decision) -> Action | None:
        """Return the answer when time runs out, or None to let the captain give it."""
        return None

    def top_up(self, view: S, seat: Seat, orders: Orders) -> None:
        """Fill the seat's flight plan, in a session that requires one."""
        return

    def in_play(self, view: S, seat: Seat) -> bool:
        return True

    def cash(self, view: S) -> Sequence[int]:
        """Return each seat's cash; empty in a game without money."""
        return [account.cash for account in view.accounts]

    def money(self, amount: int, *, signed: bool = False) -> str:
        """Format a sum in this game's currency."""
        return format_money(amount, self.state_type.currency, signed=signed)

    def chosen(self, view: S) -> Sequence[str]:
        """Return each seat's `seat_choice`, with those dealt to seats that made none."""
        return ()

    def call_time(self, state: S, turn: Turn) -> None:
        """Start ending the game, because its `TIME_LIMIT` has run out."""
        raise IllegalAction(tr("{game} has no time limit.", game=self.title))

    def review(self, view: S, seat: Seat, seed: bytes) -> Any:
        """Judge a seat's play in a finished game. The result must not give the seed away."""
        raise IllegalAction(tr("{game} has no review.", game=self.title))

    def best_score(self, seed: bytes) -> int:
        """Return the most that anyone could score alone with this seed, in a game that has a daily deal."""
        raise IllegalAction(f"{self.title} has no best possible score.")

    def describe_length(self, length: str, house_rules: Changes) -> str:
        """Return the line about a length, as these house rules leave it."""
        return self.lengths[length]

    def upgrade(self, state: dict[str, Any], version: int) -> dict[str, Any]:
        """Return a state or view that was stored under an older `state_version`, in today's shape."""
        return state

    def setup(self, players: int, length: str | None = None, **details: Any) -> Setup:
        """Return a `Setup`, or refuse a wrong number of players, an unknown length or a bad house rule."""
        setup = Setup(players=players, length=length or next(iter(self.lengths)), **details)
        if players not in self.players:
            raise IllegalAction(
                tr(
                    "{game} takes {least} to {most} players.",
                    game=self.title,
                    least=self.players[0],
                    most=self.players[-1],
                )
            )
        if setup.length not in self.lengths:
            lengths = ", ".join(self.lengths)
            raise IllegalAction(tr("{game} has these lengths: {lengths}.", game=self.title, lengths=lengths))
        return setup.model_copy(update={"house_rules": self.house_rules.checked(setup.house_rules)})

    @cached_property
    def kind(self) -> Mapping[str, Kind]:
        """Every kind of decision by id, offers included."""
        return {kind.id: kind for kind in (*self.kinds, *([OFFER_KIND] if self.market else []))}

    def kinds_under(self, house_rules: Changes) -> list[Kind]:
        """Return the kinds of decision that can arise under these house rules."""
        return [kind for kind in self.kind.values() if kind.house_rule in (None, *house_rules)]

    @cached_property
    def past_tenses(self) -> Mapping[str, str]:
        """What each type of action did, such as "placed a jet", offers included."""
        actions: list[type[Action]] = [*self.actions, *offers.ACTIONS]
        return {action.model_fields["type"].default: action.past_tense for action in actions}

    @cached_property
    def state_codec(self) -> TypeAdapter[S]:
        return TypeAdapter(self.state_type)

    @cached_property
    def action_codec(self) -> TypeAdapter[Action]:
        return TypeAdapter(_tagged([*self.actions, *offers.ACTIONS]))

    @cached_property
    def event_codec(self) -> TypeAdapter[list[Event]]:
        event = _tagged([*self.events, *offers.EVENTS, CashChanged, ThrewForStart])
        return TypeAdapter(list[event])  # type: ignore[valid-type]


def _tagged(models: Sequence[type[BaseModel]]) -> Any:
    return Annotated[reduce(or_, models), Field(discriminator="type")]
