"""Closes a change: starts the clocks on new decisions, and decides what is posted and who is told."""

from collections.abc import Sequence

from bot.service import calendar, clocks, endings
from bot.service.sitting import Sitting
from bot.store.posts import Post
from bot.store.records import Notify, Session, Wait
from games.table import dump_view

TIME_TO_READ = 3600
"""A digest that comes less than this many seconds before a deadline is not warning enough."""


def wrap_up(sitting: Sitting) -> None:
    session, table = sitting.session, sitting.loaded_table
    if table and table.state.over and session.status != "over":
        endings.finish(sitting, "played")
    if session.mode != "table":
        return
    if session.status == "over":
        if session.steps and sitting.board_due:
            _conclude(sitting)
    elif table and session.status != "lobby":
        _announce(sitting)
    elif sitting.notes:
        sitting.post(Post(kind="notice", notes=sitting.notes, buttons=sitting.buttons))


def notify(sitting: Sitting, wait: Wait, post: Post) -> None:
    """Tell a wait's player in the way they chose: through `post`, by direct message, or not at all."""
    seat, way = sitting.session.seats[wait.decision.seat], _way(sitting, wait, post)
    if way == "dm" and seat.player_id:
        kind = post.kind if post.kind == "reminder" else "nudge"
        sitting.posts.append((-seat.player_id, Post(kind=kind, pings=[wait.decision.id])))
    elif way == "channel":
        post.pings.append(wait.decision.id)


def _way(sitting: Sitting, wait: Wait, post: Post) -> Notify:
    """Whoever chose the digest is still told of a turn that it would come too late for."""
    preferences = sitting.session.seats[wait.decision.seat].preferences
    if preferences.notify != "digest":
        return preferences.notify
    if sitting.session.config.pace == "live":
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


def _conclude(sitting: Sitting) -> None:
    """A race that was run to a result gets its last board, and then a post of its own with the chart."""
    last = _post(sitting, Post(kind="over"))
    if sitting.results and not sitting.game.private:
        sitting.post(last.model_copy(update={"kind": "turn"}))
        last = Post(kind="over", view=last.view)
    sitting.post(last)


def _announce(sitting: Sitting) -> None:
    progress = sitting.progress
    asked = _side_questions(progress.waits)
    fresh = [wait for wait in _start_clocks(sitting) if wait.fresh]
    if not sitting.people():
        # Nobody is left to play, so the rest of the game is one post.
        sitting.board_due = False
    if sitting.board_due or any(wait.decision.blocks for wait in fresh):
        post = Post(kind="turn")
    elif fresh or sitting.notes or asked != _side_questions(progress.waits):
        post = Post(kind="notice")
    else:
        return
    for wait in fresh:
        wait.ping_at = clocks.awake_at(sitting.session, wait, sitting.now)
    for wait in progress.waits:
        due = wait.ping_at is not None and wait.ping_at <= sitting.now and progress.paused_at is None
        if due or wait in fresh:
            post.announces.append(wait.decision.id)
        if due:
            wait.ping_at = None
            if wait.decision.seat != sitting.actor:
                notify(sitting, wait, post)
    sitting.post(_post(sitting, post))


def _start_clocks(sitting: Sitting) -> list[Wait]:
    """Keep a wait for each decision that needs a person, and return the new ones."""
    session, progress, private = sitting.session, sitting.progress, sitting.game.private
    crews = sitting.crews()
    earlier = {wait.decision.id: wait for wait in progress.waits}
    by_seat = {wait.decision.seat: wait for wait in progress.waits} if private else {}
    progress.waits, started = [], []
    for decision in sitting.table.decisions:
        if decision.held or crews[decision.seat].pilot:
            continue
        wait = earlier.get(decision.id) or by_seat.get(decision.seat)
        if wait is None:
            if progress.carry_on and not private:
                continue
            wait = clocks.start(session, decision, sitting.now)
            wait.fresh = decision.seat != sitting.actor
            started.append(wait)
        wait.decision = decision
        progress.waits.append(wait)
    if private:
        latest = max((wait.deadline for wait in progress.waits), default=0)
        for wait in progress.waits:
            wait.deadline = latest
    return started


def _side_questions(waits: Sequence[Wait]) -> set[tuple[str, int]]:
    """The offers and auctions that people have yet to answer."""
    return {(wait.decision.kind, wait.decision.ref) for wait in waits if not wait.decision.blocks}


def _post(sitting: Sitting, post: Post) -> Post:
    """Fill in all that has not been told yet, and the position."""
    post.told, sitting.progress.untold = sitting.progress.untold, []
    post.notes, post.buttons = sitting.notes, sitting.buttons
    if table := sitting.loaded_table:
        post.view = dump_view(sitting.game, table.view()).decode()
        if post.kind != "over":
            post.decisions, post.acts = table.decisions, table.acts
    return post
