"""What a player may leave behind to be played for them: standing orders and plans."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, NamedTuple

from pydantic import BaseModel, SerializeAsAny

from games.model import Action, Decision

ASK = "ask"
CAPTAIN = "captain"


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
    """Completes "It is your turn to ...", such as "choose a die"."""
    answers: tuple[Answer, ...] = ()
    default: str = ASK
    """The id of the answer in force until the player says otherwise."""

    def answer(self, answer_id: str) -> Answer | None:
        return next((answer for answer in self.answers if answer.id == answer_id), None)


class Halt(NamedTuple):
    """A plan's stop, because its premise has changed. The reason is a sentence for its owner."""

    reason: str


class Plan(BaseModel):
    """Moves chosen ahead. A seat has at most one plan of each `type`; they are tried in the order left."""

    type: str
    spent: bool = False
    """Set by `follow` when it gives its last action."""

    fallback: ClassVar[bool] = False
    """Tried after the seat's other plans, whenever it was left."""

    @abstractmethod
    def describe(self, view: Any) -> str:
        """Say what is still to be played, and when the plan stops."""

    @abstractmethod
    def follow(self, view: Any, decision: Decision, choices: Sequence[Action]) -> Action | Halt | None:
        """Return the planned action and note the progress; None if the plan does not cover this decision."""


class Order(BaseModel):
    answer: str
    """`ASK`, `CAPTAIN` or an `Answer`'s id."""
    uses: int | None = None
    """How many more decisions it covers; None for the rest of the game."""


class Orders(BaseModel):
    """All that one seat has delegated. Private to its player."""

    lone_choice: bool = True
    """At async pace, play a decision that has only one choice."""
    standing: dict[str, Order] = {}
    plans: list[SerializeAsAny[Plan]] = []
    halted: str | None = None
    """Why a plan stopped. Until the player acts, nothing else is played for them at a blocking decision."""
    missed_halt: str | None = None
    """`halted`, once the captain has answered in the player's place. It holds nothing up."""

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
        plans = [*(other for other in self.plans if other.type != plan.type), plan]
        self.plans = sorted(plans, key=lambda plan: plan.fallback)
        self.acknowledge()

    @classmethod
    def load(cls, stored: dict[str, Any], plan_types: Sequence[type[Plan]]) -> "Orders":
        by_name = {plan.model_fields["type"].default: plan for plan in plan_types}
        plans = [by_name[plan["type"]].model_validate(plan) for plan in stored.get("plans", ())]
        return cls.model_validate({**stored, "plans": plans})
