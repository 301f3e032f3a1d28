"""What time does to a game. Each game has one timer, set for the first of these things to fall due."""

from collections.abc import Collection
from contextlib import suppress

from bot.model.posts import Post
from bot.model.session import Clock, Session
from bot.referee import announcements, endings, seating, votes
from bot.referee.change import Change, name
from bot.referee.time import clocks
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
    # A game that everyone was absent from goes on when one of them is back.
    returns = [until for until in _returns(session) if until > now]
    if session.status != "playing":
        return min([idle_until(session), *returns * progress.silent])
    if progress.carry_on:
        return now
    moments = [
        progress.time_at,
        *returns,
        *(at for w in progress.clocks for at in (w.deadline, w.remind_at, w.ping_at)),
    ]
    due = min((moment for moment in moments if moment is not None), default=None)
    if due is not None and (stuck := clocks.stuck_for(session, now)):
        # The clocks stand still while a post is stuck, so look in less and less often.
        return max(due, now + min(stuck, DAY))
    return due


def overdue(session: Session, now: float) -> list[Clock]:
    return [wait for wait in session.progress.clocks if wait.deadline <= now and session.status == "playing"]


def tick(change: Change, departed: Collection[int] = ()) -> None:
    """Do all that is due. `departed` are the Discord ids of overdue players who have left the server."""
    session, progress = change.session, change.progress
    if session.status == "over":
        return
    if session.status != "lobby":
        _tell_of_absences(change)
    if session.status != "playing":
        if change.now >= idle_until(session):
            _stop_idling(change)
        return
    if progress.time_at is not None and progress.time_at <= change.now:
        progress.time_at = None
        with suppress(Refusal):
            change.record(change.table.call_time())
            change.note("⏰ The time limit has run out, so this round is the last.")
    for wait in overdue(session, change.now):
        if session.status == "playing" and wait.decision in change.table.decisions:
            _miss(change, wait, session.seats[wait.decision.seat].discord_id in departed)
    change.play_on()
    if session.status == "playing" and not clocks.stuck_for(session, change.now):
        _nudge(change)


def idle_until(session: Session) -> float:
    """When a lobby expires, or a pause runs out."""
    pace, progress = session.config.pace, session.progress
    if progress.paused_at is None:
        return session.created_at + progress.grace + LOBBY_LIFE[pace]
    if not progress.silent:
        return progress.paused_at + votes.LONGEST_PAUSE
    # Someone who said that they were away has not gone silent, and should find the game still there.
    return max([progress.paused_at + progress.grace, *_returns(session)]) + SILENCE_LIFE[pace]


def _returns(session: Session) -> list[float]:
    """When each person's latest absence ends, or ended."""
    seats = session.seats if session.config.pace == "async" else []
    return [away.until for seat in seats if seat.playing and (away := seat.preferences.away)]


def _tell_of_absences(change: Change) -> None:
    if change.session.config.pace == "live":
        return
    for seat, record in enumerate(change.session.seats):
        away, told = record.preferences.away_at(change.now), record.away_told
        if not (away or told) or seat not in change.people():
            continue
        record.away_told = away.until if away else None
        if away and away.until != told:
            meanwhile = "Their clock is stopped" if away.mode == "clock" else "The captain flies their seat"
            if away.mode == "captain" and change.game.private:
                meanwhile = "Nobody plays for them here, and the deadline stands"
            change.note(f"🏖️ {name(seat)} is away, and back {{when}}. {meanwhile}.", when=away.until)
        elif told and not away:
            if told > change.now:
                change.note(f"{name(seat)} is back early.")
            if change.progress.silent:
                seating.unpause(change)


def _stop_idling(change: Change) -> None:
    if change.session.status == "lobby":
        endings.finish(change, "expired")
    elif change.progress.silent:
        change.note("Nobody came back.")
        endings.finish(change, "silence")
    else:
        seating.unpause(change)
        change.board_due = True
        change.play_on()


def _miss(change: Change, wait: Clock, departed: bool) -> None:
    table, decision = change.table, wait.decision
    seat, record = decision.seat, change.session.seats[decision.seat]
    if not decision.blocks:
        change.record(table.apply(*autoplay.time_out(table, decision, change.rng)))
    elif departed:
        seating.depart(change, seat, "gone")
    elif _all_silent(change):
        _fall_silent(change, wait)
    else:
        record.misses += 1
        change.note(f"⏰ {name(seat)} ran out of time.")
        _play_the_turn(change, seat)
        if record.misses >= MISSES_TO_COVER and not record.covered and not table.state.over:
            record.covered, record.left_step = True, change.session.steps
            change.note(
                f"That is {MISSES_TO_COVER} in a row, so the captain keeps the seat until {name(seat)}"
                " returns or a substitute takes it.",
                button=f"seat={seat}",
            )
            change.post(Post(kind="status"))


def _play_the_turn(change: Change, seat: Seat) -> None:
    table = change.table
    turn = table.state.turn
    while (decision := table.blocking(seat)) and not decision.held:
        if table.state.turn != turn and not change.game.private:
            return
        change.record(table.apply(*autoplay.stand_in(table, decision, change.orders(seat), change.rng)))


def _all_silent(change: Change) -> bool:
    """Every person has already missed their last deadline."""
    seats = change.session.seats
    return all(seats[seat].misses or change.absent(seat) for seat in change.people())


def _fall_silent(change: Change, wait: Clock) -> None:
    session, progress = change.session, change.progress
    session.status, progress.paused_at, progress.silent = "paused", change.now, True
    progress.clocks[progress.clocks.index(wait)] = clocks.start(session, wait.decision, change.now)
    change.note(
        "💤 Nobody has played for a while, so the game is paused. Any move wakes it; otherwise it closes"
        " unrated {when}.",
        when=idle_until(session),
        button="resume",
    )
    change.post(Post(kind="status"))


def _nudge(change: Change) -> None:
    """Send the pings that quiet hours held back, and the reminders."""
    nudge, reminder = Post(kind="nudge"), Post(kind="reminder")
    for wait in change.progress.clocks:
        if wait.decision not in change.table.decisions:
            continue
        ping = wait.ping_at is not None and wait.ping_at <= change.now
        if ping:
            wait.ping_at = None
            announcements.notify(change, wait, nudge)
        if wait.remind_at is not None and wait.remind_at <= change.now:
            # Quiet hours that were changed during this wait do not move its deadline, but do hold its pings.
            awake = clocks.awake_at(change.session, wait, change.now)
            wait.remind_at = awake if change.now < awake < wait.deadline else None
            # An offer or an auction notifies its recipients once.
            if awake == change.now and wait.decision.blocks and not ping:
                announcements.notify(change, wait, reminder)
    for post in (nudge, reminder):
        if post.pings:
            change.post(post)
