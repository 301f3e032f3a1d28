"""What a player may leave behind to be played for them: standing orders and plans."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from pydantic import BaseModel, SerializeAsAny

from games.formatting import lazy_sentences
from games.language import StoredText, lazy
from games.model import Action, Decision

ASK = "ask"
CAPTAIN = "captain"
SKIPS_KEPT = 6


@dataclass(frozen=True)
class Answer:
    """A fixed answer to one kind of decision. `choose` returns None where it does not apply."""

    id: str
    label: str
    choose: Callable[[Any, Decision, Sequence[Action]], Action | None]


@dataclass(frozen=True)
class Kind:
    """A kind of decision, and the standing orders that can be left for it."""

    id: str
    title: str
    prompt: str
    """The whole request, to follow a name or a colon: "your turn to choose a die", "please bid or pass"."""
    answers: tuple[Answer, ...] = ()
    default: str = ASK
    """The id of the answer in force until the player says otherwise."""
    starting: str | None = None
    """The id of the standing order that each user begins an async game with."""
    house_rule: str | None = None
    """The house rule that must be changed for it to arise."""

    def answer(self, answer_id: str) -> Answer | None:
        return next((answer for answer in self.answers if answer.id == answer_id), None)


def describe_starting_orders(kinds: Sequence[Kind]) -> str:
    """Say what a game's starting orders are; empty if it has none."""
    orders = [
        lazy("{kind}: {order}.", kind=kind.title, order=answer.label)
        for kind in kinds
        if (answer := kind.answer(kind.starting or ASK))
    ]
    return (
        lazy("Everyone starts with these orders. {orders}", orders=lazy_sentences(orders)) if orders else ""
    )


class Halt(NamedTuple):
    """A plan's stop, because its premise has changed. The reason is a sentence for its owner."""

    reason: str


class Skip(NamedTuple):
    """A planned step that no longer fits. The plan goes on without it."""

    reason: StoredText
    turn: int


class Plan(BaseModel):
    """Moves chosen ahead. A seat has at most one plan of each `type`; they are tried in the order left."""

    type: str
    spent: bool = False
    """Set by `follow` when it gives its last action."""

    former_types: ClassVar[tuple[str, ...]] = ()
    """The types of the `FormerPlan`s that it has replaced."""

    def has_moves(self, view: Any) -> bool:
        """Return whether anything in it is still to be played."""
        return True

    @abstractmethod
    def describe(self, view: Any) -> str:
        """Say what is still to be played, and when the plan stops."""

    @abstractmethod
    def follow(self, view: Any, decision: Decision, choices: Sequence[Action]) -> Action | Halt | Skip | None:
        """Return the planned action and note the progress; None if the plan does not cover this decision."""


class FormerPlan(BaseModel):
    """A plan as an earlier release stored it."""

    type: str
    spent: bool = False

    @abstractmethod
    def merged_into(self, plans: Sequence[Plan]) -> Plan:
        """Return the plan that now does its work, keeping what the seat's other plans hold."""


class Order(BaseModel):
    answer: str
    """`ASK`, `CAPTAIN` or an `Answer`'s id."""
    uses: int | None = None
    """How many more decisions it covers; None for the rest of the game."""
    starting: bool = False
    """The game began with it, as its kind's `starting` answer. It applies only at async pace."""


class Orders(BaseModel):
    """All that one seat has delegated. Private to its player."""

    lone_choice: bool = True
    """At async pace, play a decision that has only one choice."""
    standing: dict[str, Order] = {}
    plans: list[SerializeAsAny[Plan]] = []
    halted: StoredText | None = None
    """Why a plan stopped. Until the player acts, nothing else is played for them at a blocking decision."""
    missed_halt: StoredText | None = None
    """`halted`, once the captain has answered in the player's place. It holds nothing up."""
    skipped: list[Skip] = []
    """The latest planned steps that were left out."""

    @property
    def stopped(self) -> str | None:
        """Why a plan stopped, until its owner is back."""
        return self.halted or self.missed_halt

    def acknowledge(self) -> None:
        self.halted = self.missed_halt = None

    def answer_for(self, kind: Kind) -> str:
        order = self.standing.get(kind.id)
        return order.answer if order else kind.default

    def leave(self, plan: Plan) -> None:
        self.plans = _replacing(self.plans, plan)
        self.acknowledge()

    def note_skip(self, skip: Skip) -> None:
        self.skipped = [*self.skipped, skip][-SKIPS_KEPT:]

    def start_with(self, kinds: Sequence[Kind]) -> None:
        """Add the starting orders, except where the player has already chosen."""
        for kind in kinds:
            if kind.starting:
                self.standing.setdefault(kind.id, Order(answer=kind.starting, starting=True))

    @classmethod
    def load(cls, stored: dict[str, Any], plan_types: Sequence[type[Plan | FormerPlan]]) -> "Orders":
        by_name = {plan.model_fields["type"].default: plan for plan in plan_types}
        plans: list[Plan] = []
        for fields in stored.get("plans", ()):
            plan = by_name[fields["type"]].model_validate(fields)
            plans = _replacing(plans, plan if isinstance(plan, Plan) else plan.merged_into(plans))
        return cls.model_validate({**stored, "plans": plans})


def _replacing(plans: Sequence[Plan], plan: Plan) -> list[Plan]:
    return [*(other for other in plans if other.type != plan.type), plan]
