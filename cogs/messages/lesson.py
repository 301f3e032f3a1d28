"""One message of a lesson: what has happened, the idea, and the game's own panel and board."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import pairwise
from typing import Any

from bot.model.actors import User
from bot.model.seats import SeatRecord
from bot.model.session import Config, Session
from cogs.messages import layout, summary
from cogs.messages.presenter import PRESENTERS
from cogs.ui import text
from cogs.ui.controls import Button, Control, Handler, Menu, Message, Page, Target, rules_button
from cogs.ui.seat_view import SeatView
from games.language import lazy, tr, trc, trn
from games.lessons import LEARNER, Lesson, Path, Scene, Stop
from games.orders import CAPTAIN
from games.registry import GAMES
from games.table import Step

LEARN = Button(lazy("Learn"), Handler("learn"), emoji="🎓")
STORY_LINES = 5


def button(game_id: str) -> Button:
    return replace(LEARN, target=Handler("learn", game_id))


def chooser() -> Message:
    lines = [f"- **{game.title}**: {game.tagline}" for game in GAMES.values()]
    heading, foot = tr("Learn a game"), tr("A lesson takes a few minutes, and only you see it.")
    return Message(
        text.lines(f"## 🎓 {heading}", *lines, f"-# {foot}"),
        [Button(game.title, Handler("learn", game.id)) for game in GAMES.values()],
    )


def message(lesson: Lesson[Any], scene: Scene[Any], path: Path, user: User, *, on_page: bool) -> Message:
    """Write a scene. With `on_page` the learner has opened the stop's page of the panel."""
    seat_view, game = _seat_view(lesson, scene, user), lesson.game
    story = [] if on_page else _story(seat_view, scene.steps)
    if scene.number >= len(lesson.stops):
        return _complete(seat_view, story, lesson.closing)
    stop = lesson.stops[scene.number]
    if scene.decision is None:
        panel = Message("", [Button(tr("Continue"), _to(lesson, (*path, 0)), "primary")])
    else:
        panel = _panel(lesson, scene, path, seat_view, on_page=on_page)
    heading = tr(
        "{game} lesson · step {step} of {steps}",
        game=game.title,
        step=scene.number + 1,
        steps=len(lesson.stops),
    )
    idea = text.lines(f"> 🎓 {stop.text}", panel.text if stop.with_prompt else "")
    content = text.fitted([f"-# {heading}"], story, [idea])
    return Message(content, panel.controls, seat_view.board())


def _seat_view(lesson: Lesson[Any], scene: Scene[Any], user: User) -> SeatView[Any]:
    """Return the learner's view, in a session that is never stored."""
    game, table = lesson.game, scene.table
    rivals = [SeatRecord(name="Captain Alfa", pilot=CAPTAIN) for _ in range(lesson.setup.players - 1)]
    session = Session(
        server_id=0,
        game_id=game.id,
        rules_version=game.version,
        status="playing",
        created_at=0,
        config=Config(length=lesson.setup.length, pace="live", casual=True),
        seats=[SeatRecord.of(user), *rivals],
    )
    return SeatView(game, session, LEARNER, table.view(LEARNER), table.decisions, table.acts[LEARNER])


def _panel(
    lesson: Lesson[Any], scene: Scene[Any], path: Path, seat_view: SeatView[Any], *, on_page: bool
) -> Message:
    """Return the game's own panel, with only the controls that the stop teaches."""
    stop: Stop[Any] = lesson.stops[scene.number]
    presenter, decision = PRESENTERS[lesson.game.id], seat_view.decision
    panel = presenter.page(seat_view, stop.page) if on_page else presenter.decide(seat_view, decision)
    targets: dict[Target, Target]
    if stop.page and not on_page:
        targets = {Page(stop.page): _to(lesson, path, on_page=True)}
    else:
        targets = {choice: _to(lesson, (*path, number)) for number, choice in enumerate(scene.choices)}
    controls = list(_retargeted(panel.controls, targets))
    offered = [line.target for c in controls for line in (c.items if isinstance(c, Menu) else [c])]
    advised = targets.get(seat_view.suggested(decision))
    blue = advised if advised in offered else offered[0]
    if not any(isinstance(control, Button) and control.target == blue for control in controls):
        # A menu's line names only a route or a sum, which says too little on a button.
        action = next(choice for choice in scene.choices if targets[choice] == blue)
        label = presenter.advisor.instruct(seat_view.state, LEARNER, action, seat_view.labels)
        controls.insert(0, Button(str(label).removesuffix("."), blue))
    return Message(panel.text, layout.suggesting(controls, blue))


def _retargeted(controls: Sequence[Control], targets: dict[Target, Target]) -> Iterator[Control]:
    for control in controls:
        if isinstance(control, Menu):
            items = [replace(i, target=targets[i.target]) for i in control.items if i.target in targets]
            yield replace(control, items=items)
        elif control.target in targets:
            yield replace(control, target=targets[control.target])


def _to(lesson: Lesson[Any], path: Path, *, on_page: bool = False) -> Handler:
    parts = [lesson.game.id, ".".join(map(str, path)), *(["1"] if on_page else [])]
    return Handler("learn", "/".join(parts))


def _story(seat_view: SeatView[Any], steps: Sequence[Step]) -> list[str]:
    """Tell the steps whole if they are few, and else the learner's own and the last turn."""

    def told(part: Sequence[Step]) -> list[str]:
        events = [event for step in part for event in step.events]
        return seat_view.game.narrate(events, seat_view.state, seat_view.names)

    whole = told(steps)
    if len(whole) <= STORY_LINES or len(steps) < 2 or steps[-2].turn == steps[0].turn:
        for_them = [step for step in steps if step.seat == LEARNER and step.by == "pilot"]
        if any(step.events and not step.draws for step in for_them):
            note = tr("The captain made the choices in between for you.")
            return [*whole, f"-# {note}"]
        return whole
    own = [step for step in steps[:1] if step.by == "person"]
    # A step's `turn` counts the turns completed after it, so the step before says which turn it is in.
    last = [step for before, step in pairwise(steps) if before.turn == steps[-2].turn]
    skipped = trn(
        "The captain plays on for you, and {count} turn passes.",
        "The captain plays on for you, and {count} turns pass.",
        steps[-2].turn - steps[0].turn,
    )
    return [*told(own), f"⏩ {skipped}", *told(last)]


def _complete(seat_view: SeatView[Any], story: Sequence[str], closing: str) -> Message:
    game = seat_view.game
    controls: list[Control] = [
        Button(trc("button: start playing", "Play"), Handler("play", game.id), "primary", "✈️"),
        rules_button(game.id),
        replace(LEARN, label=tr("Another lesson")),
    ]
    heading = tr("Lesson complete")
    foot = tr("Chance was arranged for this lesson, and nothing in it is rated. **Play** finds you a table.")
    standings = summary.standings(seat_view.session, seat_view.state, [])
    tail = [standings, f"## 🎓 {heading}", str(closing), f"-# {foot}"]
    return Message(text.fitted([], story, tail), controls, seat_view.board())
