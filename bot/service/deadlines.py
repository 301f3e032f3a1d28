"""What time does to a game. Each game has one timer, set for the first of these things to fall due."""

from collections.abc import Collection
from contextlib import suppress

from bot.service import announcing, clocks, endings, motions, seating
from bot.service.sitting import Sitting, name
from bot.store.records import Post, Session, Wait
from games import autoplay
from games.autoplay import Pace
from games.model import Refusal, Seat

DAY = 24 * 3600
LOBBY_LIFE: dict[Pace, int] = {"async": 3 * DAY, "live": 3 * 3600}
SILENCE_LIFE: dict[Pace, int] = {"async": 7 * DAY, "live": DAY}
MISSES_TO_COVER = 3


def next_due(session: Session, now: float) -> float | None:
    progress = session.progress
    if session.status == "over":
        return None
    if session.status != "playing":
        return _idle_until(session)
    if progress.carry_on:
        return now
    moments = [progress.time_at, *(at for w in progress.waits for at in (w.deadline, w.remind_at, w.ping_at))]
    due = min((moment for moment in moments if moment is not None), default=None)
    if due is not None and session.unposted_since is not None:
        # The clocks stand still while a post is stuck, so look in less and less often.
        stuck = now - session.unposted_since
        return max(due, now + min(stuck, DAY)) if stuck > clocks.LATE_POST else due
    return due


def overdue(session: Session, now: float) -> list[Wait]:
    return [wait for wait in session.progress.waits if wait.deadline <= now and session.status == "playing"]


def tick(sitting: Sitting, departed: Collection[int] = ()) -> None:
    """Do all that is due. `departed` are the Discord ids of overdue players who have left the server."""
    session, progress = sitting.session, sitting.progress
    if session.status == "over":
        return
    if session.status != "playing":
        if sitting.now >= _idle_until(session):
            _stop_idling(sitting)
        return
    if progress.time_at is not None and progress.time_at <= sitting.now:
        progress.time_at = None
        with suppress(Refusal):
            sitting.record(sitting.table.call_time())
            sitting.note("⏰ The time limit has run out, so this round is the last.")
    for wait in overdue(session, sitting.now):
        if session.status == "playing" and wait.decision in sitting.table.decisions:
            _miss(sitting, wait, session.seats[wait.decision.seat].discord_id in departed)
    sitting.play_on()
    if session.status == "playing":
        _nudge(sitting)


def _idle_until(session: Session) -> float:
    """When a lobby expires, or a pause runs out."""
    pace, paused_at = session.config.pace, session.progress.paused_at
    if paused_at is None:
        return session.created_at + LOBBY_LIFE[pace]
    return paused_at + (SILENCE_LIFE[pace] if session.progress.silent else motions.LONGEST_PAUSE)


def _stop_idling(sitting: Sitting) -> None:
    if sitting.session.status == "lobby":
        endings.finish(sitting, "expired")
    elif sitting.progress.silent:
        sitting.note("Nobody came back.")
        endings.finish(sitting, "silence")
    else:
        seating.unpause(sitting)
        sitting.board_due = True
        sitting.play_on()


def _miss(sitting: Sitting, wait: Wait, departed: bool) -> None:
    table, decision = sitting.table, wait.decision
    seat, occupant = decision.seat, sitting.session.seats[decision.seat]
    if not decision.blocks:
        sitting.record(table.apply(*autoplay.time_out(table, decision, sitting.rng)))
    elif departed:
        seating.depart(sitting, seat, "gone")
    elif _all_silent(sitting):
        _fall_silent(sitting, wait)
    else:
        occupant.misses += 1
        sitting.note(f"⏰ {name(seat)} ran out of time.")
        _play_the_turn(sitting, seat)
        if occupant.misses >= MISSES_TO_COVER and not occupant.covered and not table.state.over:
            occupant.covered, occupant.left_step = True, sitting.session.steps
            sitting.note(
                f"That is {MISSES_TO_COVER} in a row, so the captain keeps the seat until {name(seat)}"
                " returns or a substitute takes it.",
                button=f"seat={seat}",
            )


def _play_the_turn(sitting: Sitting, seat: Seat) -> None:
    table = sitting.table
    turn = table.state.turn
    while (decision := table.blocking(seat)) and not decision.held:
        if table.state.turn != turn and not sitting.game.private:
            return
        sitting.record(table.apply(*autoplay.time_out(table, decision, sitting.rng)))


def _all_silent(sitting: Sitting) -> bool:
    """Every person has already missed their last deadline."""
    seats = sitting.session.seats
    return all(seats[seat].misses or sitting.absent(seat) for seat in sitting.people())


def _fall_silent(sitting: Sitting, wait: Wait) -> None:
    session, progress = sitting.session, sitting.progress
    session.status, progress.paused_at, progress.silent = "paused", sitting.now, True
    progress.waits[progress.waits.index(wait)] = clocks.start(session, wait.decision, sitting.now)
    sitting.note(
        "💤 Nobody has played for a while, so the game is paused. Any move wakes it; otherwise it closes"
        " unrated {when}.",
        when=_idle_until(session),
        button="resume",
    )
    sitting.post(Post(kind="status"))


def _nudge(sitting: Sitting) -> None:
    """Send the pings that quiet hours held back, and the reminders."""
    nudge, reminder = Post(kind="nudge"), Post(kind="reminder")
    for wait in sitting.progress.waits:
        if wait.decision not in sitting.table.decisions:
            continue
        if wait.ping_at is not None and wait.ping_at <= sitting.now:
            wait.ping_at = None
            announcing.notify(sitting, wait, nudge)
        elif wait.remind_at is not None and wait.remind_at <= sitting.now:
            wait.remind_at = None
            # An offer or an auction notifies its recipients once.
            if wait.decision.blocks:
                announcing.notify(sitting, wait, reminder)
    for post in (nudge, reminder):
        if post.pings:
            sitting.post(post)
