"""What time does to a session. Each has one timer, set for the first of these things to fall due."""

from collections.abc import Collection
from contextlib import suppress

from bot.model.clocks import Clock
from bot.model.posts import WHEN, Post
from bot.model.session import Session
from bot.referee import (
    announcements,
    endings,
    idling,
    leaving,
    lobby,
    misses,
    pausing,
    rounds,
    votes,
)
from bot.referee.change import Change
from bot.referee.draft import name
from bot.referee.pilots import play_on
from bot.referee.presence import active_seats
from bot.referee.recording import record
from bot.referee.time import clocks
from games.language import lazy
from games.model import Refusal
from games.time_units import DAY

THINK_AGAIN = 120
"""Seconds after which an ace that has not answered is asked again."""


def next_due(session: Session, now: float) -> float | None:
    progress = session.progress
    if session.status == "over":
        return None
    if progress.closing:
        return progress.closing.at
    moments = [
        _clocks_due(session, now)
        if session.status == "playing"
        else progress.starts_at or idling.idle_until(session),
        rounds.next_due(session),
        *(seat.resigns_at for seat in session.seats),
        *(votes.closes_at(session, topic) for topic in progress.votes),
    ]
    if session.status != "paused" or progress.silent:
        # A game that everyone was absent from goes on when one of them is back.
        moments += [until for until in idling.returns(session) if until > now]
    if session.status == "lobby" and progress.starts_at is None and not progress.expiry_announced:
        moments.append(idling.warning_at(session))
    return min((moment for moment in moments if moment is not None), default=None)


def _clocks_due(session: Session, now: float) -> float | None:
    progress = session.progress
    if progress.carry_on:
        return now
    running = [clock for clock in progress.clocks if session.seats[clock.decision.seat].resigns_at is None]
    moments = [at for c in running for at in (c.deadline, c.remind_at, c.ping_at)]
    if not any(until > now for _, until in clocks.held_by_absence(session)):
        moments.append(progress.time_at)
    if progress.thinking:
        moments.append(now + THINK_AGAIN)
    due = min((moment for moment in moments if moment is not None), default=None)
    if due is not None and (stuck := clocks.stuck_for(session, now)):
        # The clocks stand still while a post is stuck, so look in less and less often.
        return max(due, now + min(stuck, DAY))
    return due


def overdue(session: Session, now: float) -> list[Clock]:
    played_out = session.tournament is not None and session.tournament.played_out
    running = session.progress.clocks if session.status == "playing" and not played_out else []
    return [c for c in running if c.deadline <= now and session.seats[c.decision.seat].resigns_at is None]


def tick(change: Change, departed: Collection[int] = ()) -> None:
    """Do all that is due. `departed` are the Discord ids of users who have left the server."""
    session, progress = change.session, change.progress
    lobby.drop_departed(change, departed)
    if session.status == "lobby":
        idling.tend_lobby(change)
    elif session.status != "over":
        leaving.make_final(change)
    if session.status in ("lobby", "over") or change.progress.closing:
        return
    votes.lapse_old(change)
    _announce_absences(change)
    if session.status != "playing":
        if change.now >= idling.idle_until(session):
            _stop_idling(change)
        return
    if progress.time_at is not None and progress.time_at <= change.now:
        progress.time_at = None
        with suppress(Refusal):
            record(change, change.table.call_time())
            change.draft.note(lazy("⏰ The time limit has run out, so this round is the last."))
    rounds.tick(change)
    for clock in overdue(session, change.now):
        if session.status == "playing" and clock.decision in change.table.decisions:
            misses.miss(change, clock, session.seats[clock.decision.seat].discord_id in departed)
    play_on(change)
    if session.status == "playing" and not clocks.stuck_for(session, change.now):
        _send_pings(change)


def _announce_absences(change: Change) -> None:
    if change.session.config.pace == "live":
        return
    for seat, seated in enumerate(change.session.seats):
        away, announced = seated.preferences.away_at(change.now), seated.away_announced
        if not (away or announced) or seat not in active_seats(change):
            continue
        seated.away_announced = away.until if away else None
        if away and away.until != announced:
            stops = away.mode == "clock" and not change.session.tournament
            meanwhile = lazy("Their clock is stopped.") if stops else lazy("The captain flies their seat.")
            if not stops and not change.session.format.captain_covers:
                meanwhile = lazy("Nobody plays for them here, and the deadline stands.")
            change.draft.note(
                # Translators: {meanwhile} is a whole sentence, such as "Their clock is stopped."
                lazy(
                    "🏖️ {player} is away, and back {when}. {meanwhile}",
                    player=name(seat),
                    meanwhile=meanwhile,
                    when=WHEN,
                ),
                when=away.until,
            )
        elif announced and not away:
            if announced > change.now:
                change.draft.note(lazy("{player} is back early.", player=name(seat)))
            if change.progress.silent:
                pausing.unpause(change)


def _stop_idling(change: Change) -> None:
    if change.progress.silent:
        change.draft.note(lazy("Nobody came back."))
        endings.finish(change, "silence")
    else:
        pausing.unpause(change)
        change.draft.board_due = True
        play_on(change)


def _send_pings(change: Change) -> None:
    """Send the pings that quiet hours held back, and the reminders."""
    held, reminder = Post(kind="nudge"), Post(kind="reminder")
    for clock in change.progress.clocks:
        resigning = change.session.seats[clock.decision.seat].resigns_at is not None
        if resigning or clock.decision not in change.table.decisions:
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
