"""One game being played: its state, its chance, and ids for its open decisions."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Generic, Literal, TypeVar

from pydantic_core import from_json, to_json

from games import offers
from games.chance import Chance, Draw
from games.contract import Game
from games.language import tr
from games.model import (
    NOBODY,
    Action,
    Ask,
    Decision,
    Event,
    IllegalAction,
    NotYourTurn,
    Seat,
    Setup,
    State,
    Turn,
)

S = TypeVar("S", bound=State)

Agent = Literal["person", "pilot", "cover", "lapse", "order", "plan", "default", "start", "time"]
"""Who chose a step. `cover` is the captain standing in for a person; `start` and `time` are the referee's."""

_OFFER_TYPES = frozenset(action.model_fields["type"].default for action in offers.ACTIONS)


@dataclass(slots=True)
class Step:
    """One entry in a game's log. `turn` is the count of completed turns after it."""

    seat: Seat
    by: Agent
    action: Action | None
    events: list[Event]
    draws: list[Draw]
    turn: int

    @property
    def final(self) -> bool:
        """Whether the step can never be undone."""
        return bool(self.draws) or any(event.final for event in self.events)


class NewerRules(Exception):
    """A stored game needs a later release."""


class Table(Generic[S]):
    __slots__ = ("_chance", "acts", "decisions", "game", "last_decision", "sealed", "state")

    def __init__(self, game: Game[S], state: S, chance: Chance, players: int) -> None:
        self.game = game
        self.state = state
        self._chance = chance
        self.decisions: list[Decision] = []
        self.last_decision = 0
        self.acts = [0] * players
        """How often each seat has acted. A control drawn at another count is stale."""
        self.sealed = False
        """Views keep their secrets even once the game is over."""

    @classmethod
    def start(cls, game: Game[S], setup: Setup, seed: bytes) -> tuple["Table[S]", Step]:
        turn = Turn(Chance(seed))
        table = cls(game, game.start(setup, turn), turn.chance, setup.players)
        return table, table._finish(NOBODY, "start", None, turn, None)

    @classmethod
    def load(cls, game: Game[S], snapshot: str | bytes, seed: bytes) -> "Table[S]":
        stored = from_json(snapshot)
        table = cls(game, _read_state(game, stored), Chance(seed, stored["chance"]), 0)
        table.decisions = [Decision(*decision) for decision in stored["decisions"]]
        table.last_decision, table.acts = stored["last_decision"], stored["acts"]
        return table

    @classmethod
    def imagined(cls, game: Game[S], state: S, seed: bytes) -> "Table[S]":
        """Return a table that plays on from a position, which it changes, with another seed."""
        turn = Turn(Chance(seed))
        table = cls(game, state, turn.chance, game.players[-1])
        table._finish(NOBODY, "start", None, turn, None)
        return table

    def dump(self) -> bytes:
        """Serialise everything but the seed. The result holds secrets, so it is for the store alone."""
        return to_json(
            {
                "version": self.game.state_version,
                "state": self.state,
                "chance": self._chance.counters,
                "decisions": self.decisions,
                "last_decision": self.last_decision,
                "acts": self.acts,
            }
        )

    def view(self, seat: Seat | None = None) -> S:
        hidden = self.sealed and self.state.over
        return self.game.view(replace(self.state, over=False) if hidden else self.state, seat)

    def blocking(self, seat: Seat) -> Decision | None:
        return next((d for d in self.decisions if d.blocks and d.seat == seat), None)

    def choices(self, decision: Decision) -> Sequence[Action]:
        return choices(self.game, self.game.view(self.state, decision.seat), decision)

    def anytime(self, seat: Seat) -> list[Action]:
        """Return what the seat may do without being asked, with offers at the usual prices."""
        game, view = self.game, self.view(seat)
        if view.over or not game.in_play(view, seat):
            return []
        return [*game.anytime(view, seat), *(game.market.possible(view, seat) if game.market else ())]

    def apply(self, seat: Seat, action: Action, by: Agent = "person") -> Step:
        """Play one action, or raise `IllegalAction` and change nothing."""
        game, state = self.game, self.state
        if state.over:
            raise IllegalAction(tr("This game is over."))
        answered = self._answered_by(seat, action)
        turn = Turn(self._chance)
        if action.type not in _OFFER_TYPES:
            game.apply(state, seat, action, turn)
        elif game.market:
            game.market.apply(state, seat, action, turn)
        else:
            raise IllegalAction(tr("{game} has no trading.", game=game.title))
        self.acts[seat] += 1
        return self._finish(seat, by, action, turn, answered if action.closes else None)

    def call_time(self) -> Step:
        turn = Turn(self._chance)
        self.game.call_time(self.state, turn)
        return self._finish(NOBODY, "time", None, turn, None)

    def replace(self, later: "Table[S]") -> None:
        """Take over from a `later` position that is being undone, so that none of its controls still work."""
        unchanged = set(later.decisions)
        self.last_decision = later.last_decision
        self.acts = [now if now == then else now + 1 for now, then in zip(later.acts, self.acts, strict=True)]
        self.decisions = [d if d in unchanged and not d.blocks else self._open(d.ask) for d in self.decisions]

    def _answered_by(self, seat: Seat, action: Action) -> Decision | None:
        for decision in self.decisions:
            if decision.seat == seat and action.is_for(decision):
                return decision
        if not self.game.in_play(self.state, seat):
            raise IllegalAction(tr("You have no more moves in this game."))
        # Only the rules know why a numbered decision is not open: it has closed, say, or was answered.
        if not action.answers or action.ref is not None:
            return None
        if waiting := self.blocking(seat):
            prompt = self.game.kind[waiting.kind].prompt
            raise IllegalAction(tr("You cannot do that now: {prompt}.", prompt=prompt))
        raise NotYourTurn

    def _finish(
        self, seat: Seat, by: Agent, action: Action | None, turn: Turn, closed: Decision | None
    ) -> Step:
        game, state = self.game, self.state
        asks = () if state.over else game.asks(state)
        if state.offers and game.market:
            game.market.sweep(state, turn)
            asks = [*asks, *(Ask(o.recipient, offers.KIND, False, o.id) for o in state.offers)]
        if len(asks) == 1 and self.decisions == [closed]:
            self.decisions = [self._open(asks[0])]
        else:
            # After its id, a decision has the fields of its `Ask`.
            kept = {d[1:]: d for d in self.decisions if d is not closed}
            self.decisions = [kept.get(ask) or self._open(ask) for ask in asks]
        draws, self._chance.draws = self._chance.draws, []
        return Step(seat, by, action, turn.events, draws, state.turn)

    def _open(self, ask: Ask) -> Decision:
        self.last_decision += 1
        return Decision(self.last_decision, *ask)


def choices(game: Game[S], view: S, decision: Decision) -> Sequence[Action]:
    if decision.kind == offers.KIND and game.market:
        return game.market.answers(view, decision.ref)
    return game.choices(view, decision)


def visible(events: Sequence[Event], seat: Seat | None) -> list[Event]:
    """Return the events that a seat, or the public, may be told while the game runs."""
    return [event for event in events if not event.secret or event.seat == seat]


def dump_view(game: Game[S], view: S) -> bytes:
    return to_json({"version": game.state_version, "state": view})


def load_view(game: Game[S], stored: str | bytes) -> S:
    return _read_state(game, from_json(stored))


def _read_state(game: Game[S], stored: dict[str, Any]) -> S:
    version, state = stored["version"], stored["state"]
    if version > game.state_version:
        raise NewerRules(f"this release cannot read version {version} of a position in {game.title}")
    return game.state_codec.validate_python(
        state if version == game.state_version else game.upgrade(state, version)
    )
