"""Writes the messages that the delivery worker sends."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Any

from bot.model.clocks import Clock
from bot.model.posts import Post
from bot.model.ratings import Outcome
from bot.model.session import Session
from bot.referee.view import Position, SessionView
from cogs.messages import game_over, layout, panel, played_for, summary, trading
from cogs.messages.presenter import PRESENTERS
from cogs.ui import pictures, text
from cogs.ui.controls import MY_PANEL, Button, Handler, Message, Page, Style, rules_button
from cogs.ui.links import link
from cogs.ui.seat_view import SeatView
from games import offers
from games.formatting import listed
from games.language import lazy, tr, trc
from games.model import Seat
from games.table import load_view, visible

LEAST_STORY = 2
"""The lines that a post keeps for its story, however much else it has to say."""
_BUTTONS: dict[str, tuple[str, Style]] = {
    "agree": (lazy("Agree"), "success"),
    "join": (lazy("Join"), "success"),
    "with_pilots": (lazy("Play with computers"), "success"),
    # Translators: withdraws a resignation.
    "take_back": (lazy("Take it back"), "secondary"),
    "object": (lazy("No"), "danger"),
    "claim": (lazy("Take the win"), "success"),
    "resume": (lazy("Resume"), "primary"),
    "starting_orders": (lazy("Ask me instead"), "secondary"),
    "seat": (lazy("Take this seat"), "success"),
}


@dataclass
class Outgoing:
    """A message on its way to a channel or a user."""

    message: Message
    pings: list[int] = field(default_factory=list)
    """The Discord ids that it may notify."""
    seat_view: SeatView[Any] | None = None
    """Whose controls it carries."""
    role: int | None = None
    """A role that it may notify."""


def compose(view: SessionView, post: Post, outcome: Outcome | None = None) -> Outgoing | None:
    """Write a post, unless nothing in it is still worth saying. An ending needs its `outcome`."""
    session, game = view.session, view.game
    # A clock with a `ping_at` is in its player's quiet hours, and will have its ping after them.
    pinged = [clock for id_ in post.pings if (clock := session.clock_for(id_)) and clock.ping_at is None]
    pings = [id_ for clock in pinged if (id_ := session.seats[clock.decision.seat].discord_id)]
    if post.kind in ("nudge", "reminder"):
        return Outgoing(_ping(view, post, pinged, pings), pings) if pinged else None
    position = Position(load_view(game, post.view), post.decisions, post.acts) if post.view else None
    outgoing, frame = Outgoing(Message(), pings), _frame(view, post, position)
    shared = [_button(code) for code in post.buttons]
    if outcome:
        outgoing.message = game_over.message(view, outcome, position)
        frame.standings = outgoing.message.text.splitlines()
    elif position:
        shared += _add_prompts(outgoing, frame, view, post, position)
    message = outgoing.message
    if position and post.kind != "notice" and not message.picture:
        message.picture = pictures.board(session, position)
    story = _story(view, post, position, frame) if position else []
    if story and post.kind != "notice":
        stretch = f"{post.steps[0].number - 1}/{post.steps[-1].number}"
        shared.append(Button(tr("Full story"), Handler("story", stretch), emoji="📜"))
    if post.kind == "turn" and session.status != "over":
        shared.append(rules_button(game.id))
    if "resume" in post.buttons:
        message.controls = [layout.grey(control) for control in message.controls]
    frame.make_room(len(story))
    message.text, message.controls = frame.around(story), layout.post_rows(message.controls, shared)
    return outgoing if message.text or message.picture else None


def stand_in(view: SessionView, post: Post, why: str) -> Outgoing:
    """Write what replaces a post that fails: whose turn it is, and a way in. It needs no position."""
    session, lines = (
        view.session,
        # Translators: {why} is "error" and its code.
        ["-# " + tr("This post could not be shown: {why}. `/game log` has the moves.", why=why)],
    )
    if post.kind == "over":
        return Outgoing(Message("\n".join(["## 🏁 " + tr("Game over"), *lines])))
    clocks = session.progress.clocks
    movers = [clock for clock in clocks if clock.decision.blocks] or clocks
    pinged = [clock for clock in movers if clock.decision.id in post.pings and clock.ping_at is None]
    pings = [id_ for clock in pinged if (id_ := session.seats[clock.decision.seat].discord_id)]
    if movers:
        lines.insert(
            0,
            _prompt(view, movers, trc("follows a name and a comma, or a colon", "your turn to play"), pings),
        )
    return Outgoing(Message("\n".join(lines), [MY_PANEL]), pings)


def _frame(view: SessionView, post: Post, position: Position | None) -> layout.Frame:
    """Return the lines that every kind of post may have."""
    game, names = view.game, text.names(view.session)
    frame = layout.Frame(
        causes=[text.note(note, names) for note in post.notes if note.first],
        notes=[text.note(note, names) for note in post.notes if not note.first],
        footer=played_for.one_line(game, post.steps, names),
    )
    if view.session.started_at is None and post.kind != "news":
        # Several lobbies may share the channel.
        frame.head = [f"-# {link(view.session)}"]
    if any(step.by == "start" for step in post.steps):
        roster = "  ".join(f"{text.badge(view.session, seat)} {name}" for seat, name in enumerate(names))
        frame.head = [f"## ✈️ {game.title}", roster]
        frame.footer.append(
            "-# " + tr("Fair play: the SHA-256 of this game's secret seed is `{hash}`.", hash=view.seed_hash)
        )
    elif position and post.kind == "turn" and view.session.format.shows_play:
        frame.standings = [summary.standings(view.session, position.state, post.steps)]
    return frame


def _story(view: SessionView, post: Post, position: Position, frame: layout.Frame) -> list[str]:
    """Tell the post's steps in the lines that its frame can spare."""
    game = view.game
    events = [event for step in post.steps for event in game.event_codec.validate_json(step.events)]
    told = events if post.kind == "over" else visible(events, None)
    names = text.names(view.session)
    if not (length := len(game.narrate(told, position.state, names))):
        return []
    frame.drop_small_print(min(length, LEAST_STORY + 1))
    frame.make_room(min(length, LEAST_STORY))
    turns = sum(step.turns for step in post.steps)
    return summary.story(game, told, position.state, names, turns, max(frame.room, 1))


def _add_prompts(
    outgoing: Outgoing, frame: layout.Frame, view: SessionView, post: Post, position: Position
) -> list[Button]:
    """Add who is next, their deadline and their controls; return the buttons that every game has."""
    session, game, message = view.session, view.game, outgoing.message
    clocks = [clock for decision in post.decisions if post.acts and (clock := session.clock_for(decision.id))]
    if post.kind == "notice":
        clocks = [clock for clock in clocks if clock.decision.id in post.announces]
    movers = [clock for clock in clocks if clock.decision.blocks]
    asked = [clock for clock in clocks if not clock.decision.blocks]
    lines, extras, pings = frame.prompts, [], outgoing.pings
    if session.format.shared_deadline and post.kind == "turn" and session.progress.clocks:
        lines.append(
            _prompt(
                view,
                session.progress.clocks,
                trc("follows a name and a comma, or a colon", "everyone plays at once, in private"),
                pings,
            )
        )
        extras.append(Button(trc("button: start playing", "Play"), Page(), "primary", "▶️"))
    elif movers:
        decision = movers[0].decision
        acts = position.acts[decision.seat]
        outgoing.seat_view = SeatView(
            game, session, decision.seat, position.state, post.decisions, acts, public=True
        )
        own = PRESENTERS[game.id].decide(outgoing.seat_view, decision)
        lines.append(_prompt(view, movers, str(game.kind[decision.kind].prompt), pings))
        frame.advice = own.text.splitlines()
        message.controls += own.controls
        if (away := movers[0].calendar.away) and away[0] <= movers[0].since < away[1]:
            lines.append("-# 🏖️ " + tr("They are away, and back {when}.", when=text.timestamp(away[1])))
        if decision.seat in view.halted:
            # The reason is the player's own business.
            lines.append("-# ⚠️ " + tr("Your plan has stopped. **My panel** says why."))
    groups = defaultdict(list)
    for clock in asked:
        groups[clock.decision.kind, clock.decision.ref].append(clock)
    for (kind, _), group in groups.items():
        if group[0].decision.id in post.announces:
            lines.append(_prompt(view, group, str(game.kind[kind].prompt), pings))
    if post.kind == "notice" and len(asked) == 1 and asked[0].decision.kind == offers.KIND:
        message.controls += trading.answer_buttons(asked[0].decision.ref)
    elif asked:
        extras.append(
            Button(
                trc("button: answer an offer or an auction", "Answer"), Page(panel.ANSWER), "primary", "📨"
            )
        )
    if post.kind == "turn" and movers and session.format.shows_play:
        extras.append(MY_PANEL)
    return extras


def _prompt(view: SessionView, clocks: list[Clock], request: str, pings: list[int]) -> str:
    session = view.session
    who = listed(_address(session, clock.decision.seat, pings) for clock in clocks)
    when = (
        tr("paused")
        if session.status == "paused"
        # Translators: {when} is a relative time, such as "in 3 hours".
        else tr("due {when}", when=text.timestamp(min(c.deadline for c in clocks)))
    )
    return f"{who}, {request} · {when}"


def _address(session: Session, seat: Seat, pings: list[int]) -> str:
    """Mention a seat's user if they are pinged, and else name them: Discord could show @unknown-user."""
    discord_id = session.seats[seat].discord_id
    who = f"<@{discord_id}>" if discord_id in pings else text.names(session)[seat]
    return f"{text.badge(session, seat)} {who}"


def _ping(view: SessionView, post: Post, clocks: list[Clock], pings: list[int]) -> Message:
    game, mark = view.game, "⏳" if post.kind == "reminder" else "🔔"
    lines = [
        f"{mark} "
        + _prompt(
            view,
            [clock],
            # Translators: {game} is a link, and {prompt} is such as "your turn to roll".
            tr(
                "{game} is waiting: {prompt}",
                game=link(view.session),
                prompt=game.kind[clock.decision.kind].prompt,
            ),
            pings,
        )
        for clock in clocks
    ]
    return Message(
        "\n".join(lines),
        [MY_PANEL, *panel.slow_play_buttons(view.session)],
    )


def _button(code: str) -> Button:
    handler, _, argument = code.partition("=")
    label, style = _BUTTONS[handler]
    return Button(label, Handler(handler, argument), style)
