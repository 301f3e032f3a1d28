"""Plays a lesson: a real game against the captain, with chance arranged so that each idea comes up.

The way from one stop to the next is tried with one fixed seed after another, until it shows the idea. So a
lesson holds whatever the learner chooses, and the same choices always give the same game.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import count
from random import Random
from typing import Any, Generic, TypeVar

from games import autoplay
from games.chance import derive_seed
from games.contract import Game
from games.language import tr
from games.model import Action, Decision, Event, Refusal, Seat, Setup, State
from games.orders import CAPTAIN
from games.table import Step, Table

S = TypeVar("S", bound=State)
E = TypeVar("E", bound=Event)

LEARNER: Seat = 0
MOST_STEPS = 10_000
"""The steps spent looking for one stop. One that the learner's choices have put out of reach is left out."""
_COST_OF_ATTEMPT = 3
"""Copying a table takes about as long as this many steps."""
_ENOUGH_STEPS = 2_000
_WAYS_COMPARED = 12
_TRIES_TO_WIN = 12

Path = tuple[int, ...]
"""The learner's answer at each stop so far, as an index into its `Scene.choices`."""


class LostPath(Refusal):
    def __init__(self) -> None:
        super().__init__(tr("This lesson has changed since you began it. `/learn` starts it again."))


@dataclass(frozen=True, kw_only=True)
class Stop(Generic[S]):
    """A moment at which a lesson explains one idea."""

    text: str
    kind: str | None = None
    """The learner's decision at this stop. With None they only watch what has just happened."""
    when: Callable[[S, Sequence[Event]], bool] = lambda view, events: True
    """Is given the events since the last stop or, at a stop with no decision, those of the latest step."""
    turns: int = 0
    """The most turns that may pass on the way here."""
    teaches: type[Action] = Action
    """The answers that are offered."""
    advised: type[Action] | None = None
    """The answer that the captain must favour."""
    page: str = ""
    """The page of the panel that has the answers."""
    with_prompt: bool = True
    """The panel's own text is shown too."""
    introduces: Sequence[type[Event]] = ()
    """Events that must not happen on the way to an earlier stop."""
    merit: Callable[[S], float] = lambda state: 0
    """Of several ways here, the one with most is taken."""


@dataclass(frozen=True, eq=False, kw_only=True)
class Lesson(Generic[S]):
    game: Game[S]
    setup: Setup
    stops: Sequence[Stop[S]]
    left_out: Sequence[type[Event]] = ()
    """Events that must not happen on the way to any stop."""
    closing: str
    """What is left to say once the game is over."""


@dataclass(frozen=True)
class Scene(Generic[S]):
    """Where a lesson stands. It is shared between learners, so its table is never changed."""

    number: int
    """The index of the stop; past the last one, the lesson is complete."""
    table: Table[S]
    steps: Sequence[Step]
    """What has happened since the last stop."""
    decision: Decision | None = None
    choices: Sequence[Action] = ()


def happened(kind: type[E], seat: Seat | None = LEARNER) -> Callable[[Any, Sequence[Event]], bool]:
    """Return a `Stop.when` that wants an event of this kind, for this seat or with None for any."""
    return lambda _, events: any(isinstance(e, kind) and seat in (None, e.seat) for e in events)


@lru_cache(maxsize=256)
def follow(lesson: Lesson[S], path: Path) -> Scene[S]:
    """Return the scene that the learner's answers lead to."""
    last, action = None, None
    if path:
        last = follow(lesson, path[:-1])
        if last.number >= len(lesson.stops) or path[-1] not in range(len(last.choices) or 1):
            raise LostPath
        action = last.choices[path[-1]] if last.choices else None
    for number in range(last.number + 1 if last else 0, len(lesson.stops)):
        if scene := _search(lesson, number, last, action):
            return scene
    return _finish(lesson, last, action)


def _search(lesson: Lesson[S], number: int, last: Scene[S] | None, action: Action | None) -> Scene[S] | None:
    """Return the best of the first few ways to a stop. Of equals, the shortest is best."""
    stop, spent = lesson.stops[number], 0
    limit = (last.table.state.turn if last else 0) + stop.turns
    untaught = tuple(kind for later in lesson.stops[number + 1 :] for kind in later.introduces)
    found: list[Scene[S]] = []
    for attempt in count():
        table, steps, rng = _set_out(lesson, f"{number}/{attempt}", last, action)
        while not table.state.over and not _spoils(steps, (*untaught, *lesson.left_out)):
            if scene := _arrive(stop, number, table, steps, limit):
                found.append(scene)
            if scene or table.state.turn > limit:
                break
            steps.append(_fly(table, rng))
        spent += len(steps) + _COST_OF_ATTEMPT
        if len(found) == _WAYS_COMPARED or spent > (_ENOUGH_STEPS if found else MOST_STEPS):
            break
    return min(found, key=lambda scene: (-stop.merit(scene.table.state), len(scene.steps)), default=None)


def _spoils(steps: Sequence[Step], kinds: tuple[type[Event], ...]) -> bool:
    """Return whether the latest step has one of these events. A choice that the learner made never does."""
    arranged = steps and (steps[-1].by != "person" or steps[-1].draws)
    return bool(arranged) and any(isinstance(event, kinds) for event in steps[-1].events)


def _finish(lesson: Lesson[S], last: Scene[S] | None, action: Action | None) -> Scene[S]:
    """Play to the end, and to the learner's win if one of a few tries has it."""
    for attempt in range(_TRIES_TO_WIN):
        table, steps, rng = _set_out(lesson, f"end/{attempt}", last, action)
        while not table.state.over:
            steps.append(_fly(table, rng))
        if lesson.game.standings(table.state)[LEARNER].rank == 1:
            break
    return Scene(len(lesson.stops), table, steps)


def _set_out(
    lesson: Lesson[S], name: str, last: Scene[S] | None, action: Action | None
) -> tuple[Table[S], list[Step], Random]:
    """Begin one try: start the game or copy the last stop's, and play the learner's answer."""
    seed = derive_seed("lesson", lesson.game.id, name)
    if last is None:
        table, opening = Table.start(lesson.game, lesson.setup, seed)
        return table, [opening], Random(seed)
    table = Table.load(lesson.game, last.table.dump(), seed)
    return table, [table.apply(LEARNER, action)] if action else [], Random(seed)


def _arrive(
    stop: Stop[S], number: int, table: Table[S], steps: Sequence[Step], limit: int
) -> Scene[S] | None:
    """Return the scene, if this position is one for the stop."""
    view, decision = table.view(LEARNER), table.blocking(LEARNER)
    if stop.kind is None:
        return Scene(number, table, steps) if steps and stop.when(view, steps[-1].events) else None
    if decision is None or decision.kind != stop.kind or len(table.decisions) > 1 or view.turn > limit:
        return None
    choices = [choice for choice in table.choices(decision) if isinstance(choice, stop.teaches)]
    if not choices or not stop.when(view, [event for step in steps for event in step.events]):
        return None
    if stop.advised and not isinstance(
        autoplay.fly(table, decision, CAPTAIN, Random(decision.id)), stop.advised
    ):
        return None
    return Scene(number, table, steps, decision, choices)


def _fly(table: Table[S], rng: Random) -> Step:
    """Have the captain take the next step, whoever's it is."""
    move = autoplay.next_move(table, [autoplay.Crew(CAPTAIN)] * len(table.acts), "live", rng)
    assert move is not None
    return table.apply(*move)
