"""What time does to a session. Each has one timer, set for the first of these things to fall due."""

from collections.abc import Collection
from contextlib import suppress

from bot.model.clocks import Clock
from bot.model.posts import Post
from bot.model.session import Session
from bot.referee import announcements, endings, seating, votes
from bot.referee.change import Change
from bot.referee.draft import name
from bot.referee.pilots import play_on
from bot.referee.presence import active_seats, is_absent
from bot.referee.recording import record
from bot.referee.time import clocks
from games import autoplay
from games.autoplay import Pace
from games.model import Refusal, Seat

DAY = 24 * 3600
LOBBY_LIFE: dict[Pace, int] = {"async": 3 * DAY, "live": 3 * 3600}
SILENCE_LIFE: dict[Pace, int] = {"async": 7 * DAY, "live": DAY}
MISSES_TO_COVER = 3
THINK_AGAIN = 120
"""Seconds after which an ace that has not answered is asked again."""


def next_due(session: Session, now: float) -> float | None:
    progress = session.progress
    if session.status == "over":
        return None
    # A game that everyone was absent from goes on when one of them is back.
    returns = [until for until in _returns(session) if until > now]
    if session.status != "playing":
        return min([idle_until(session), *returns]) if progress.silent else idle_until(session)
    if progress.carry_on:
        return now
    moments = [
        progress.time_at,
        now + THINK_AGAIN if progress.thinking else None,
        *returns,
        *(at for c in progress.clocks for at in (c.deadline, c.remind_at, c.ping_at)),
    ]
    due = min((moment for moment in moments if moment is not None), default=None)
    if due is not None and (stuck := clocks.stuck_for(session, now)):
        # The clocks stand still while a post is stuck, so look in less and less often.
        return max(due, now + min(stuck, DAY))
    return due


def overdue(session: Session, now: float) -> list[Clock]:
    return [
        clock for clock in session.progress.clocks if clock.deadline <= now and session.status == "playing"
    ]


def tick(change: Change, departed: Collection[int] = ()) -> None:
    """Do all that is due. `departed` are the Discord ids of overdue players who have left the server."""
    session, progress = change.session, change.progress
    if session.status == "over":
        return
    if session.status != "lobby":
        _announce_absences(change)
    if session.status != "playing":
        if change.now >= idle_until(session):
            _stop_idling(change)
        return
    if progress.time_at is not None and progress.time_at <= change.now:
        progress.time_at = None
        with suppress(Refusal):
            record(change, change.table.call_time())
            change.draft.note("⏰ The time limit has run out, so this round is the last.")
    for clock in overdue(session, change.now):
        if session.status == "playing" and clock.decision in change.table.decisions:
            _miss(change, clock, session.seats[clock.decision.seat].discord_id in departed)
    play_on(change)
    if session.status == "playing" and not clocks.stuck_for(session, change.now):
        _send_pings(change)


def idle_until(session: Session) -> float:
    """Return when a lobby expires, or a pause runs out."""
    pace, progress = session.config.pace, session.progress
    if progress.paused_at is None:
        return session.created_at + progress.grace + LOBBY_LIFE[pace]
    if not progress.silent:
        return progress.paused_at + votes.LONGEST_PAUSE
    # Someone who said that they were away has not gone silent, and should find the game still there.
    return max([progress.paused_at + progress.grace, *_returns(session)]) + SILENCE_LIFE[pace]


def _returns(session: Session) -> list[float]:
    """Return when each user's latest absence ends, or ended."""
    seats = session.seats if session.config.pace == "async" else []
    return [away.until for seat in seats if seat.playing and (away := seat.preferences.away)]


def _announce_absences(change: Change) -> None:
    if change.session.config.pace == "live":
        return
    for seat, seated in enumerate(change.session.seats):
        away, announced = seated.preferences.away_at(change.now), seated.away_announced
        if not (away or announced) or seat not in active_seats(change):
            continue
        seated.away_announced = away.until if away else None
        if away and away.until != announced:
            meanwhile = "Their clock is stopped" if away.mode == "clock" else "The captain flies their seat"
            if away.mode == "captain" and not change.session.format.captain_covers:
                meanwhile = "Nobody plays for them here, and the deadline stands"
            change.draft.note(f"🏖️ {name(seat)} is away, and back {{when}}. {meanwhile}.", when=away.until)
        elif announced and not away:
            if announced > change.now:
                change.draft.note(f"{name(seat)} is back early.")
            if change.progress.silent:
                seating.unpause(change)


def _stop_idling(change: Change) -> None:
    if change.session.status == "lobby":
        endings.finish(change, "expired")
    elif change.progress.silent:
        change.draft.note("Nobody came back.")
        endings.finish(change, "silence")
    else:
        seating.unpause(change)
        change.draft.board_due = True
        play_on(change)


def _miss(change: Change, clock: Clock, departed: bool) -> None:
    table, decision = change.table, clock.decision
    seat, seated = decision.seat, change.session.seats[decision.seat]
    if not decision.blocks:
        record(change, table.apply(*autoplay.time_out(table, decision, change.rng)))
    elif departed:
        seating.depart(change, seat, "gone")
    elif _all_silent(change):
        _fall_silent(change, clock)
    else:
        seated.misses += 1
        change.draft.note(f"⏰ {name(seat)} ran out of time.")
        _play_the_turn(change, seat)
        if seated.misses >= MISSES_TO_COVER and not seated.covered and not table.state.over:
            seated.covered, seated.left_step = True, change.session.steps
            change.draft.note(
                f"That is {MISSES_TO_COVER} in a row, so the captain keeps the seat until {name(seat)}"
                " returns or a substitute takes it.",
                button=f"seat={seat}",
            )
            change.draft.update_status()


def _play_the_turn(change: Change, seat: Seat) -> None:
    table = change.table
    turn = table.state.turn
    while (decision := table.blocking(seat)) and not decision.held:
        if table.state.turn != turn and not change.session.format.shared_deadline:
            return
        record(change, table.apply(*autoplay.stand_in(table, decision, change.orders(seat), change.rng)))


def _all_silent(change: Change) -> bool:
    """Return whether every user has already missed their last deadline."""
    seats = change.session.seats
    return all(seats[seat].misses or is_absent(change, seat) for seat in active_seats(change))


def _fall_silent(change: Change, clock: Clock) -> None:
    session, progress = change.session, change.progress
    session.status, progress.paused_at, progress.silent = "paused", change.now, True
    progress.clocks[progress.clocks.index(clock)] = clocks.start(session, clock.decision, change.now)
    change.draft.note(
        "💤 Nobody has played for a while, so the game is paused. Any move wakes it; otherwise it closes"
        " unrated {when}.",
        when=idle_until(session),
        button="resume",
    )
    change.draft.update_status()


def _send_pings(change: Change) -> None:
    """Send the pings that quiet hours held back, and the reminders."""
    held, reminder = Post(kind="nudge"), Post(kind="reminder")
    for clock in change.progress.clocks:
        if clock.decision not in change.table.decisions:
            continue
        ping = clock.ping_at is not None and clock.ping_at <= change.now
        if ping:
            clock.ping_at = None
            announcements.ping(change, clock, held)
        if clock.remind_at is not None and clock.remind_at <= change.now:
            # Quiet hours that were changed during this wait do not move its deadline, but do hold its pings.
            awake = clocks.awake_at(change.session, clock, change.now)
            clock.remind_at = awake if change.now < awake < clock.deadline else None
            # An offer or an auction notifies its recipients once.
            if awake == change.now and clock.decision.blocks and not ping:
                announcements.ping(change, clock, reminder)
    for post in (held, reminder):
        if post.pings:
            change.draft.post(post)
