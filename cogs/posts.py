"""Writes the messages that the courier delivers."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Any

from bot.service import orders
from bot.service.glance import Glance, Position
from bot.store.posts import Note, Post
from bot.store.records import Session, Wait
from cogs import components, finale, panels, presenter, text, trading
from cogs.controls import MY_PANEL, Button, Call, Page, Panel, Style
from cogs.links import link
from cogs.marks import marks
from cogs.presenter import Cockpit
from cogs.registry import PRESENTERS
from games import offers
from games.model import Seat
from games.reading import listed
from games.table import load_view, visible

_BUTTONS: dict[str, tuple[str, Style]] = {
    "agree": ("Agree", "success"),
    "object": ("No", "danger"),
    "claim": ("Take the win", "success"),
    "resume": ("Resume", "primary"),
    "seat": ("Take this seat", "success"),
}


@dataclass
class Letter:
    panel: Panel
    pings: list[int] = field(default_factory=list)
    """The Discord ids that it may notify."""
    cockpit: Cockpit[Any] | None = None
    """Whose controls it carries."""


def compose(glance: Glance, post: Post) -> Letter | None:
    """None if nothing in the post is still worth saying."""
    session, game = glance.session, glance.game
    # A wait with a `ping_at` is in its player's quiet hours, and will have its ping after them.
    pinged = [wait for id_ in post.pings if (wait := session.wait_for(id_)) and wait.ping_at is None]
    pings = [id_ for wait in pinged if (id_ := session.seats[wait.decision.seat].discord_id)]
    if post.kind in ("nudge", "reminder"):
        return Letter(_nudge(glance, post, pinged), pings) if pinged else None
    names = text.names(session)
    position = Position(load_view(game, post.view), post.decisions, post.acts) if post.view else None
    story = []
    if position:
        events = [event for step in post.told for event in game.event_codec.validate_json(step.events)]
        story = game.narrate(events if post.kind == "over" else visible(events, None), position.view, names)
    remarks = [*marks(game, post.told, names), *(_note(note, names) for note in post.notes if not note.first)]
    letter = Letter(Panel(), pings)
    extras = []
    if post.kind == "over":
        letter.panel = finale.panel(glance, post, position)
    elif position:
        extras = _add_prompts(letter, glance, post, position)
    if position and post.kind != "notice" and not letter.panel.picture:
        letter.panel.picture = presenter.board(session, position)
    _add_last_rows(letter.panel, [_button(code) for code in post.buttons], extras)
    head = _opening(glance) if any(step.by == "start" for step in post.told) else []
    head += [_note(note, names) for note in post.notes if note.first]
    letter.panel.text = text.fitted(head, story, [*remarks, "", letter.panel.text])
    return letter if letter.panel.text or letter.panel.picture else None


def stand_in(glance: Glance, post: Post, why: str) -> Letter:
    """For a post that cannot be written or sent: whose turn it is, and a way in. It needs no position."""
    session, lines = glance.session, [f"-# This post could not be shown: {why}. `/game log` has the moves."]
    if post.kind == "over":
        return Letter(Panel("\n".join(["## 🏁 Game over", *lines])))
    waits = session.progress.waits
    if movers := [wait for wait in waits if wait.decision.blocks] or waits:
        lines.insert(0, _prompt(glance, movers, "your turn to play"))
    pinged = [wait for wait in movers if wait.decision.id in post.pings and wait.ping_at is None]
    pings = [session.seats[wait.decision.seat].discord_id for wait in pinged]
    panel = Panel("\n".join(lines), [MY_PANEL])
    return Letter(panel, [id_ for id_ in pings if id_])


def _opening(glance: Glance) -> list[str]:
    names = text.names(glance.session)
    return [
        f"## ✈️ {glance.game.title}",
        "  ".join(f"{text.badge(seat)} {name}" for seat, name in enumerate(names)),
        f"-# Fair play: the SHA-256 of this game's secret seed is `{glance.seed_hash}`.",
    ]


def _add_last_rows(panel: Panel, referees: list[Button], extras: list[Button]) -> None:
    """The referee's buttons have a row of their own if the game has left one free."""
    room = len(components.rows(panel.controls)) < 4
    for row in (referees, extras) if room else ([*referees, *extras],):
        panel.controls += panels.last_row(row[:5])


def _add_prompts(letter: Letter, glance: Glance, post: Post, position: Position) -> list[Button]:
    """Who is next, their deadline and their controls. A decision that has since been made gets none.

    The result is the buttons that every game has.
    """
    session, game, panel = glance.session, glance.game, letter.panel
    waits = [wait for decision in post.decisions if post.acts and (wait := session.wait_for(decision.id))]
    if post.kind == "notice":
        waits = [wait for wait in waits if wait.decision.id in post.announces]
    movers = [wait for wait in waits if wait.decision.blocks]
    asked = [wait for wait in waits if not wait.decision.blocks]
    lines, extras = [], []
    if game.private and post.kind == "turn" and session.progress.waits:
        lines.append(_prompt(glance, session.progress.waits, "everyone plays at once, in private"))
        extras.append(Button("Play", Page(), "primary", "▶️"))
    elif movers:
        decision = movers[0].decision
        acts = position.acts[decision.seat]
        letter.cockpit = Cockpit(
            game, session, decision.seat, position.view, post.decisions, acts, public=True
        )
        own = PRESENTERS[game.id].decide(letter.cockpit, decision)
        lines += [_prompt(glance, movers, f"your turn to {game.kind[decision.kind].prompt}"), own.text]
        panel.controls += own.controls
        if (away := movers[0].calendar.away) and away[0] <= movers[0].since < away[1]:
            lines.append(f"-# 🏖️ They are away, and back {text.timestamp(away[1])}.")
        if orders.left_by(session, decision.seat).halted:
            # The reason is the player's own business.
            lines.append("-# ⚠️ Your plan has stopped. **My panel** says why.")
    groups = defaultdict(list)
    for wait in asked:
        groups[wait.decision.kind, wait.decision.ref].append(wait)
    for (kind, _), group in groups.items():
        if group[0].decision.id in post.announces:
            lines.append(_prompt(glance, group, f"please {game.kind[kind].prompt}"))
    if post.kind == "notice" and len(asked) == 1 and asked[0].decision.kind == offers.KIND:
        panel.controls += trading.answer_buttons(asked[0].decision.ref)
    elif asked:
        extras.append(Button("Answer", Page(panels.ANSWER), "primary", "📨"))
    if post.kind == "turn" and movers and not game.private:
        extras += [replace(MY_PANEL, style="secondary"), *panels.slow_play_buttons(session)]
    panel.text = text.lines(*lines)
    return extras


def _prompt(glance: Glance, waits: list[Wait], request: str) -> str:
    session = glance.session
    who = listed(_address(session, wait.decision.seat) for wait in waits)
    when = "paused" if session.status == "paused" else f"due {text.timestamp(min(w.deadline for w in waits))}"
    return f"{who}, {request} · {when}"


def _address(session: Session, seat: Seat) -> str:
    """A mention shows the person's name; whether it notifies them is up to the letter's `pings`."""
    return f"{text.badge(seat)} <@{session.seats[seat].discord_id}>"


def _nudge(glance: Glance, post: Post, waits: list[Wait]) -> Panel:
    game, mark = glance.game, "⏳" if post.kind == "reminder" else "🔔"
    lines = [
        f"{mark} "
        + _prompt(
            glance,
            [wait],
            f"{link(glance.session)} is waiting for you to {game.kind[wait.decision.kind].prompt}",
        )
        for wait in waits
    ]
    return Panel(
        "\n".join(lines),
        [MY_PANEL, *panels.slow_play_buttons(glance.session)],
    )


def _note(note: Note, names: list[str]) -> str:
    return note.text.format(*names, when=text.timestamp(note.when or 0))


def _button(code: str) -> Button:
    verb, _, argument = code.partition("=")
    label, style = _BUTTONS[verb]
    return Button(label, Call(verb, argument), style)
