"""Closes a change: starts the clocks on new decisions, and decides what is posted and who is told."""

from collections.abc import Sequence

from bot.model.posts import Post
from bot.model.session import Clock, Notify, Session
from bot.referee import endings
from bot.referee.change import Change
from bot.referee.time import calendar, clocks
from games.table import dump_view

TIME_TO_READ = 3600
"""A digest that comes less than this many seconds before a deadline is not warning enough."""


def wrap_up(change: Change) -> None:
    session, table = change.session, change.loaded_table
    if table and table.state.over and session.status != "over":
        endings.finish(change, "played")
    if session.mode != "table":
        return
    if session.status == "over":
        if session.steps and change.board_due:
            _conclude(change)
    elif table and session.status != "lobby":
        _announce(change)
    elif change.notes:
        change.post(Post(kind="notice", notes=change.notes, buttons=change.buttons))


def notify(change: Change, wait: Clock, post: Post) -> None:
    """Tell a wait's player in the way they chose: through `post`, by direct message, or not at all."""
    seat, way = change.session.seats[wait.decision.seat], _way(change, wait, post)
    if way == "dm" and seat.player_id:
        kind = post.kind if post.kind == "reminder" else "nudge"
        change.posts.append((-seat.player_id, Post(kind=kind, pings=[wait.decision.id])))
    elif way == "channel":
        post.pings.append(wait.decision.id)


def _way(change: Change, wait: Clock, post: Post) -> Notify:
    """Whoever chose the digest is still told of a turn that it would come too late for."""
    preferences = change.session.seats[wait.decision.seat].preferences
    if preferences.notify != "digest":
        return preferences.notify
    if change.session.config.pace == "live":
        return "channel"
    late = clocks.digest_after(preferences, wait.since) + TIME_TO_READ > wait.deadline
    return "dm" if late and post.kind == "reminder" else "digest"


def reachable(session: Session, now: float) -> list[int]:
    """The Discord ids of a game's people who take pings in the channel, and are neither asleep nor away."""
    return [
        seat.discord_id
        for seat in session.seats
        if seat.discord_id
        and seat.preferences.notify == "channel"
        and calendar.after(clocks.own_calendar(seat.preferences), now, 0) == now
    ]


def _conclude(change: Change) -> None:
    """A race that was run to a result gets its last board, and then a post of its own with the chart."""
    last = _post(change, Post(kind="over"))
    if change.results and not change.game.private:
        change.post(last.model_copy(update={"kind": "turn"}))
        last = Post(kind="over", view=last.view)
    change.post(last)


def _announce(change: Change) -> None:
    progress = change.progress
    asked = _side_questions(progress.clocks)
    fresh = [wait for wait in _start_clocks(change) if wait.fresh]
    if not change.people():
        # Nobody is left to play, so the rest of the game is one post.
        change.board_due = False
    if change.board_due or any(wait.decision.blocks for wait in fresh):
        post = Post(kind="turn")
    elif fresh or change.notes or asked != _side_questions(progress.clocks):
        post = Post(kind="notice")
    else:
        return
    for wait in fresh:
        wait.ping_at = clocks.awake_at(change.session, wait, change.now)
    for wait in progress.clocks:
        due = wait.ping_at is not None and wait.ping_at <= change.now and progress.paused_at is None
        if due or wait in fresh:
            post.announces.append(wait.decision.id)
        if due:
            wait.ping_at = None
            if wait.decision.seat != change.actor:
                notify(change, wait, post)
    change.post(_post(change, post))


def _start_clocks(change: Change) -> list[Clock]:
    """Keep a wait for each decision that needs a person, and return the new ones."""
    session, progress, private = change.session, change.progress, change.game.private
    crews = change.crews()
    earlier = {wait.decision.id: wait for wait in progress.clocks}
    by_seat = {wait.decision.seat: wait for wait in progress.clocks} if private else {}
    progress.clocks, started = [], []
    for decision in change.table.decisions:
        if decision.held or crews[decision.seat].pilot:
            continue
        wait = earlier.get(decision.id) or by_seat.get(decision.seat)
        if wait is None:
            if progress.carry_on and not private:
                continue
            wait = clocks.start(session, decision, change.now)
            wait.fresh = decision.seat != change.actor
            started.append(wait)
        wait.decision = decision
        progress.clocks.append(wait)
    if private:
        latest = max((wait.deadline for wait in progress.clocks), default=0)
        for wait in progress.clocks:
            wait.deadline = latest
    return started


def _side_questions(waits: Sequence[Clock]) -> set[tuple[str, int]]:
    """The offers and auctions that people have yet to answer."""
    return {(wait.decision.kind, wait.decision.ref) for wait in waits if not wait.decision.blocks}


def _post(change: Change, post: Post) -> Post:
    """Fill in all that has not been told yet, and the position."""
    post.steps, change.progress.unposted = change.progress.unposted, []
    post.notes, post.buttons = change.notes, change.buttons
    if table := change.loaded_table:
        post.view = dump_view(change.game, table.view()).decode()
        if post.kind != "over":
            post.decisions, post.acts = table.decisions, table.acts
    return post
