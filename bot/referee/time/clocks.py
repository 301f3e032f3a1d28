"""The clocks on users' decisions: starting them, and giving back time that should not count."""

from collections.abc import Collection, Sequence

from bot.model.clocks import Calendar, Clock
from bot.model.preferences import Preferences
from bot.model.session import Session
from bot.referee.time import calendar, round_limits
from games.model import Decision, Seat
from games.time_units import HOUR

REMINDER_SHARE = 0.75
"""The one reminder comes when this much of the time has gone."""
LATE_POST = 15
"""A post still undelivered after this many seconds stops its game's clocks."""
SHORT = 12 * HOUR
"""Less time than this could be slept through, so it is what a user gets who may not be there."""
JUST_NOW = 10 * 60
"""A user who did something this many seconds ago is taken to be there still."""
TIME_TO_TAKE_BACK = 120
"""Seconds in which a resignation, or a moderator's ending, can be undone."""


def just_seen(session: Session, now: float) -> list[Seat]:
    return [number for number, seat in enumerate(session.seats) if now - seat.seen_at <= JUST_NOW]


def own_calendar(preferences: Preferences) -> Calendar:
    away = preferences.away
    return Calendar(zone=preferences.zone, quiet=preferences.quiet, away=away and (away.began, away.until))


def next_awake(preferences: Preferences, now: float) -> float:
    """Return the first moment from now that is outside a user's quiet hours and days away."""
    return calendar.after(own_calendar(preferences), now, 0)


def is_awake(preferences: Preferences, now: float) -> bool:
    return next_awake(preferences, now) == now


def calendar_for(session: Session, decision: Decision) -> Calendar:
    if session.config.pace == "live":
        return Calendar()
    preferences = session.seats[decision.seat].preferences
    own, away = own_calendar(preferences), preferences.away
    # Whoever asked for their games to go on spends no allowance, so a match must not wait for them.
    goes_on = away is not None and away.mode == "captain" and not session.format.captain_covers
    # An offer, an auction or a tournament cannot wait a fortnight for one player.
    waits = decision.blocks and not goes_on and not session.tournament
    return own if waits else own.model_copy(update={"away": None})


def awake_at(session: Session, clock: Clock, now: float) -> float:
    """Return the first moment from now at which a clock's user may be pinged."""
    if session.config.pace == "live":
        return now
    return next_awake(session.seats[clock.decision.seat].preferences, now)


def digest_after(preferences: Preferences, now: float) -> float:
    """Return when a user's next digest is due. Like a ping, it waits out quiet hours and days away."""
    own, days = own_calendar(preferences), calendar.daily(preferences.zone, preferences.digest_at, now)
    return next(due for day in days if (due := calendar.after(own, day.timestamp(), 0)) > now)


def stuck_for(session: Session, now: float) -> float:
    """Return how long an undeliverable post has stopped the session's clocks; mostly 0."""
    waited = 0 if session.unposted_since is None else now - session.unposted_since
    return waited if waited > LATE_POST else 0


def start(session: Session, decision: Decision, now: float) -> Clock:
    own, allowance = calendar_for(session, decision), session.config.allowance
    if session.seats[decision.seat].awaited and decision.blocks:
        allowance = max(allowance, SHORT)
    return Clock(
        decision=decision,
        since=now,
        credited=now,
        calendar=own,
        deadline=calendar.after(own, now, allowance),
        remind_at=calendar.after(own, now, allowance * REMINDER_SHARE),
    )


def await_users(session: Session, now: float, here: Collection[Seat | None] = ()) -> None:
    """Give a long clock to each user who is not known to be `here`, until they show up."""
    for number, seat in enumerate(session.seats):
        seat.awaited = seat.playing and number not in here
    for clock in session.progress.clocks:
        awaited = clock.decision.blocks and session.seats[clock.decision.seat].awaited
        if awaited and (deadline := calendar.after(clock.calendar, now, SHORT)) > clock.deadline:
            clock.deadline = deadline
            clock.remind_at = calendar.after(clock.calendar, now, SHORT * REMINDER_SHARE)


def await_after_long_wait(session: Session, closed: Collection[Clock], now: float) -> None:
    """Await the other users if a decision took longer than the terms allow, since they may have gone.

    Otherwise whoever had a long clock, quiet hours or days away could choose when a rival's short one starts.
    """
    allowance = session.config.allowance
    late = {clock.decision.seat for clock in closed if now - clock.since > allowance + JUST_NOW}
    if late and allowance < SHORT:
        here = {*late, *just_seen(session, now)}
        for number, seat in enumerate(session.seats):
            if seat.playing and number not in here:
                seat.awaited = True


def note_arrival(session: Session, seat: Seat, now: float) -> None:
    """Note that a seat's user is here, so that their clocks need be no longer than the terms say."""
    seated = session.seats[seat]
    was_awaited, seated.awaited, seated.seen_at = seated.awaited, False, now
    for clock in session.clocks_on(seat) if was_awaited else ():
        usual = start(session, clock.decision, now)
        if usual.deadline < clock.deadline and not clock.firm:
            clock.deadline, clock.remind_at = usual.deadline, usual.remind_at


def set_allowance(session: Session, allowance: int, now: float) -> None:
    """Change the time for each decision. Running clocks gain what is added, and never lose any."""
    added, session.config.deadline = allowance - session.config.allowance, allowance
    for clock in (*session.progress.clocks, *session.progress.undo_clocks):
        clock.firm, left = True, calendar.between(clock.calendar, now, clock.deadline)
        if (longer := min(left + added, allowance)) > left:
            clock.deadline = calendar.after(clock.calendar, now, longer)
            clock.remind_at = calendar.after(clock.calendar, now, longer * REMINDER_SHARE)
    if added < 0:
        for seat in session.seats:
            seat.awaited = seat.playing


def share_deadline(started: Sequence[Clock], allowance: float) -> None:
    """Move clocks that start together to the latest deadline among them. Days away move only their own."""
    calendars = [(clock.calendar.model_copy(update={"away": None}), clock.since) for clock in started]
    latest = max((calendar.after(own, since, allowance) for own, since in calendars), default=0)
    for clock in started:
        clock.deadline = max(clock.deadline, latest)


def credit(session: Session, began: float, ended: float) -> None:
    """Stop every clock from `began` to `ended`. No moment is credited twice."""
    progress = session.progress
    _extend_time_limit(session, began, ended)
    missed = any(ended > clock.credited for clock in progress.clocks)
    for clock in (*progress.clocks, *progress.undo_clocks):
        if ended > clock.credited:
            _move(clock, max(began, clock.credited), ended, clock.calendar)
            clock.credited = ended
    if (
        missed
        and ended - began > JUST_NOW
        and session.config.allowance < SHORT
        and progress.paused_at is None
    ):
        await_users(session, ended)


def _extend_time_limit(session: Session, began: float, ended: float) -> None:
    progress = session.progress
    began = max(began, progress.time_credited, session.started_at or ended)
    if progress.time_at is not None and ended > began:
        progress.time_at += ended - began
        progress.time_credited = ended


def held_by_absence(session: Session) -> list[tuple[float, float]]:
    """Return the spans in which the session waits for a user whose clock is stopped for days away."""
    return [
        (max(away[0], clock.since), away[1])
        for clock in session.progress.clocks
        if (away := clock.calendar.away)
    ]


def catch_up(session: Session, outages: Sequence[tuple[float, float]], now: float) -> None:
    """Account for what happened since the session was saved: stoppages, and changed preferences."""
    progress, stoppages, stuck = session.progress, list(outages), stuck_for(session, now)
    idle_since = session.created_at if session.status == "lobby" else progress.paused_at or now
    progress.grace = sum(max(0, ended - max(began, idle_since)) for began, ended in outages)
    if progress.paused_at is not None:
        stoppages.append((progress.paused_at, now))
    if stuck:
        stoppages.append((now - stuck, now))
    for began, ended in outages:
        _extend_take_backs(session, began, ended)
    round_limits.catch_up(session, outages, stoppages, now)
    # Otherwise whoever leads could go away until the time limit ends the game.
    for began, ended in sorted([*stoppages, *held_by_absence(session)]):
        _extend_time_limit(session, began, min(ended, now))
    for began, ended in sorted(stoppages):
        credit(session, began, ended)
    for clock in progress.clocks:
        wanted = calendar_for(session, clock.decision)
        if clock.calendar.quiet:
            # Otherwise moving one's quiet hours twice a day would stop the clock for good.
            wanted.zone, wanted.quiet = clock.calendar.zone, clock.calendar.quiet
        if wanted != clock.calendar and clock.deadline > now:
            _move(clock, now, now, wanted)
        if clock.ping_at is not None or (stuck and _would_wake(session, clock, now)):
            clock.ping_at = awake_at(session, clock, now)
    round_limits.apply(session, now, REMINDER_SHARE)


def _extend_take_backs(session: Session, began: float, ended: float) -> None:
    for seat in session.seats:
        if seat.resigns_at is not None and began < seat.resigns_at:
            seat.resigns_at = max(seat.resigns_at, ended + TIME_TO_TAKE_BACK)
    if (closing := session.progress.closing) and began < closing.at:
        closing.at = max(closing.at, ended + TIME_TO_TAKE_BACK)


def _would_wake(session: Session, clock: Clock, now: float) -> bool:
    """Return whether the clock's ping is in a stuck post, and its user's quiet hours have begun since."""
    unsent = clock.fresh and clock.since >= (session.unposted_since or now)
    in_channel = session.seats[clock.decision.seat].preferences.notify == "channel"
    return unsent and in_channel and awake_at(session, clock, now) > now


def _move(clock: Clock, stopped: float, restarted: float, new: Calendar) -> None:
    def moved(moment: float) -> float:
        return calendar.after(new, restarted, calendar.between(clock.calendar, stopped, moment))

    clock.deadline = moved(clock.deadline)
    if clock.remind_at is not None:
        clock.remind_at = moved(clock.remind_at)
    clock.calendar = new
