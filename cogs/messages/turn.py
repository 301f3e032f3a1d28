"""Writes the messages that the courier delivers."""

from collections import defaultdict
from dataclasses import dataclass, field, replace
from typing import Any

from bot.model.posts import Note, Post
from bot.model.session import Clock, Session
from bot.referee import orders
from bot.referee.view import Position, SessionView
from cogs.messages import game_over, presenter, trading
from cogs.messages.played_for import marks
from cogs.messages.presenter import SeatView
from cogs.play import moves
from cogs.registry import PRESENTERS
from cogs.ui import components, text
from cogs.ui.controls import MY_PANEL, Button, Handler, Message, Page, Style
from cogs.ui.links import link
from games import offers
from games.formatting import listed
from games.model import Seat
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
    panel: Message
    pings: list[int] = field(default_factory=list)
    """The Discord ids that it may notify."""
    seat_view: SeatView[Any] | None = None
    """Whose controls it carries."""


def compose(glance: SessionView, post: Post) -> Letter | None:
    """None if nothing in the post is still worth saying."""
    session, game = glance.session, glance.game
    # A wait with a `ping_at` is in its player's quiet hours, and will have its ping after them.
    pinged = [clock for id_ in post.pings if (clock := session.clock_for(id_)) and clock.ping_at is None]
    pings = [id_ for clock in pinged if (id_ := session.seats[clock.decision.seat].discord_id)]
    if post.kind in ("nudge", "reminder"):
        return Letter(_nudge(glance, post, pinged), pings) if pinged else None
    names = text.names(session)
    position = Position(load_view(game, post.view), post.decisions, post.acts) if post.view else None
    story = []
    if position:
        events = [event for step in post.steps for event in game.event_codec.validate_json(step.events)]
        story = game.narrate(events if post.kind == "over" else visible(events, None), position.state, names)
    remarks = [
        *marks(game, post.steps, names),
        *(_note(note, names) for note in post.notes if not note.first),
    ]
    message_ = Letter(Message(), pings)
    extras = []
    if post.kind == "over":
        message_.panel = game_over.panel(glance, post, position)
    elif position:
        extras = _add_prompts(message_, glance, post, position)
    if position and post.kind != "notice" and not message_.panel.picture:
        message_.panel.picture = presenter.board(session, position)
    _add_last_rows(message_.panel, [_button(code) for code in post.buttons], extras)
    head = _opening(glance) if any(step.by == "start" for step in post.steps) else []
    head += [_note(note, names) for note in post.notes if note.first]
    message_.panel.text = text.fitted(head, story, [*remarks, "", message_.panel.text])
    return message_ if message_.panel.text or message_.panel.picture else None


def stand_in(glance: SessionView, post: Post, why: str) -> Letter:
    """For a post that cannot be written or sent: whose turn it is, and a way in. It needs no position."""
    session, lines = glance.session, [f"-# This post could not be shown: {why}. `/game log` has the moves."]
    if post.kind == "over":
        return Letter(Message("\n".join(["## 🏁 Game over", *lines])))
    clocks = session.progress.clocks
    if movers := [clock for clock in clocks if clock.decision.blocks] or clocks:
        lines.insert(0, _prompt(glance, movers, "your turn to play"))
    pinged = [clock for clock in movers if clock.decision.id in post.pings and clock.ping_at is None]
    pings = [session.seats[clock.decision.seat].discord_id for clock in pinged]
    panel = Message("\n".join(lines), [MY_PANEL])
    return Letter(panel, [id_ for id_ in pings if id_])


def _opening(glance: SessionView) -> list[str]:
    names = text.names(glance.session)
    return [
        f"## ✈️ {glance.game.title}",
        "  ".join(f"{text.badge(seat)} {name}" for seat, name in enumerate(names)),
        f"-# Fair play: the SHA-256 of this game's secret seed is `{glance.seed_hash}`.",
    ]


def _add_last_rows(panel: Message, referees: list[Button], extras: list[Button]) -> None:
    """The referee's buttons have a row of their own if the game has left one free."""
    room = len(components.rows(panel.controls)) < 4
    for row in (referees, extras) if room else ([*referees, *extras],):
        panel.controls += moves.last_row(row[:5])


def _add_prompts(message_: Letter, glance: SessionView, post: Post, position: Position) -> list[Button]:
    """Who is next, their deadline and their controls. A decision that has since been made gets none.

    The result is the buttons that every game has.
    """
    session, game, panel = glance.session, glance.game, message_.panel
    clocks = [clock for decision in post.decisions if post.acts and (clock := session.clock_for(decision.id))]
    if post.kind == "notice":
        clocks = [clock for clock in clocks if clock.decision.id in post.announces]
    movers = [clock for clock in clocks if clock.decision.blocks]
    asked = [clock for clock in clocks if not clock.decision.blocks]
    lines, extras = [], []
    if game.private and post.kind == "turn" and session.progress.clocks:
        lines.append(_prompt(glance, session.progress.clocks, "everyone plays at once, in private"))
        extras.append(Button("Play", Page(), "primary", "▶️"))
    elif movers:
        decision = movers[0].decision
        acts = position.acts[decision.seat]
        message_.seat_view = SeatView(
            game, session, decision.seat, position.state, post.decisions, acts, public=True
        )
        own = PRESENTERS[game.id].decide(message_.seat_view, decision)
        lines += [_prompt(glance, movers, f"your turn to {game.kind[decision.kind].prompt}"), own.text]
        panel.controls += own.controls
        if (away := movers[0].calendar.away) and away[0] <= movers[0].since < away[1]:
            lines.append(f"-# 🏖️ They are away, and back {text.timestamp(away[1])}.")
        if orders.left_by(session, decision.seat).halted:
            # The reason is the player's own business.
            lines.append("-# ⚠️ Your plan has stopped. **My panel** says why.")
    groups = defaultdict(list)
    for clock in asked:
        groups[clock.decision.kind, clock.decision.ref].append(clock)
    for (kind, _), group in groups.items():
        if group[0].decision.id in post.announces:
            lines.append(_prompt(glance, group, f"please {game.kind[kind].prompt}"))
    if post.kind == "notice" and len(asked) == 1 and asked[0].decision.kind == offers.KIND:
        panel.controls += trading.answer_buttons(asked[0].decision.ref)
    elif asked:
        extras.append(Button("Answer", Page(moves.ANSWER), "primary", "📨"))
    if post.kind == "turn" and movers and not game.private:
        extras += [replace(MY_PANEL, style="secondary"), *moves.slow_play_buttons(session)]
    panel.text = text.lines(*lines)
    return extras


def _prompt(glance: SessionView, clocks: list[Clock], request: str) -> str:
    session = glance.session
    who = listed(_address(session, clock.decision.seat) for clock in clocks)
    when = (
        "paused" if session.status == "paused" else f"due {text.timestamp(min(w.deadline for w in clocks))}"
    )
    return f"{who}, {request} · {when}"


def _address(session: Session, seat: Seat) -> str:
    """A mention shows the person's name; whether it notifies them is up to the letter's `pings`."""
    return f"{text.badge(seat)} <@{session.seats[seat].discord_id}>"


def _nudge(glance: SessionView, post: Post, clocks: list[Clock]) -> Message:
    game, mark = glance.game, "⏳" if post.kind == "reminder" else "🔔"
    lines = [
        f"{mark} "
        + _prompt(
            glance,
            [clock],
            f"{link(glance.session)} is waiting for you to {game.kind[clock.decision.kind].prompt}",
        )
        for clock in clocks
    ]
    return Message(
        "\n".join(lines),
        [MY_PANEL, *moves.slow_play_buttons(glance.session)],
    )


def _note(note: Note, names: list[str]) -> str:
    return note.text.format(*names, when=text.timestamp(note.when or 0))


def _button(code: str) -> Button:
    handler, _, argument = code.partition("=")
    label, style = _BUTTONS[handler]
    return Button(label, Handler(handler, argument), style)
