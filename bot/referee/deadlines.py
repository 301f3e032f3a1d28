"""What time does to a session. Each has one timer, set for the first of these things to fall due."""

from collections.abc import Collection
from contextlib import suppress

from bot.model.clocks import Clock
from bot.model.posts import WHEN, Post
from bot.model.session import Session
from bot.referee import (
    announcements,
    endings,
    leaving,
    lobby,
    news,
    reliability,
    rounds,
    seating,
    starting,
    votes,
)
from bot.referee.change import Change
from bot.referee.draft import name
from bot.referee.pilots import play_on
from bot.referee.presence import active_seats, is_absent
from bot.referee.recording import record
from bot.referee.time import clocks
from games import autoplay
from games.autoplay import Pace
from games.language import lazy
from games.model import Refusal, Seat

DAY = 24 * 3600
LOBBY_LIFE: dict[Pace, int] = {"async": 3 * DAY, "live": 3 * 3600}
UNHOSTED_LIVE_LIFE = 30 * 60
"""Whoever asked for a live game is not still there hours later."""
SILENCE_LIFE: dict[Pace, int] = {"async": 7 * DAY, "live": DAY}
MISSES_TO_COVER = 3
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
        else progress.starts_at or idle_until(session),
        rounds.next_due(session),
        *(seat.resigns_at for seat in session.seats),
        *(votes.closes_at(session, topic) for topic in progress.votes),
    ]
    if session.status != "paused" or progress.silent:
        # A game that everyone was absent from goes on when one of them is back.
        moments += [until for until in _returns(session) if until > now]
    if session.status == "lobby" and progress.starts_at is None and not progress.expiry_announced:
        moments.append(_warning_at(session))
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
        _tend_lobby(change)
    elif session.status != "over":
        leaving.make_final(change)
    if session.status in ("lobby", "over") or change.progress.closing:
        return
    votes.lapse_old(change)
    _announce_absences(change)
    if session.status != "playing":
        if change.now >= idle_until(session):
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
            _miss(change, clock, session.seats[clock.decision.seat].discord_id in departed)
    play_on(change)
    if session.status == "playing" and not clocks.stuck_for(session, change.now):
        _send_pings(change)


def idle_until(session: Session) -> float:
    """Return when a lobby expires, or a pause runs out."""
    pace, progress = session.config.pace, session.progress
    if progress.paused_at is None:
        life = UNHOSTED_LIVE_LIFE if pace == "live" and not session.hosted else LOBBY_LIFE[pace]
        return session.created_at + progress.grace + life
    if not progress.silent:
        return progress.paused_at + votes.LONGEST_PAUSE
    # Someone who said that they were away has not gone silent, and should find the game still there.
    return max([progress.paused_at + progress.grace, *_returns(session)]) + SILENCE_LIFE[pace]


def _warning_at(session: Session) -> float:
    if not session.hosted:
        return starting.gathered_at(session)
    return idle_until(session) - LOBBY_LIFE[session.config.pace] * (1 - clocks.REMINDER_SHARE)


def _tend_lobby(change: Change) -> None:
    """Start a lobby, expire it or warn that it will, and tell the host of a player who is away."""
    session = change.session
    hosts = [number for number, seat in enumerate(session.seats) if seat.host]
    starting.start_if_due(change)
    if session.status == "lobby" and change.progress.starts_at is None:
        _tend_waiting(change, hosts)
    if session.status != "lobby":
        return
    for seated in session.seats:
        away = seated.preferences.away_at(change.now)
        if (until := away.until if away else None) != seated.away_announced:
            seated.away_announced = until
            change.draft.update_status()
            if until and not seated.host:
                text = lazy(
                    "🏖️ A player in this lobby is away, and back {when}. The lobby shows who.", when=WHEN
                )
                news.tell(change, hosts, "away", text, when=until, listed=False)


def _tend_waiting(change: Change, hosts: list[Seat]) -> None:
    session, expires_at = change.session, idle_until(change.session)
    if change.now >= expires_at:
        endings.finish(change, "expired")
    elif change.now >= _warning_at(session) and not change.progress.expiry_announced:
        change.progress.expiry_announced = True
        if session.hosted:
            # Translators: in every note, {when} is a time from now, such as "in 3 hours".
            text = lazy("⏳ This lobby expires {when} unless its host presses **Start**.", when=WHEN)
            news.tell(change, hosts or news.everyone(change), "expiry", text, when=expires_at, listed=False)
        else:
            text = lazy(
                "⏳ Nobody has joined yet. Play with computers now, or wait on: the table closes {when}.",
                when=WHEN,
            )
            news.tell(change, [0], "expiry", text, when=expires_at, buttons=["with_pilots"], listed=False)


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
                seating.unpause(change)


def _stop_idling(change: Change) -> None:
    if change.progress.silent:
        change.draft.note(lazy("Nobody came back."))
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
        leaving.depart(change, seat, "gone")
    elif _all_silent(change) and not change.session.tournament:
        reliability.note_miss(change, clock)
        _fall_silent(change, clock)
    else:
        reliability.note_miss(change, clock)
        seated.misses, seated.awaited = seated.misses + 1, False
        change.draft.note(lazy("⏰ {player} ran out of time.", player=name(seat)))
        _play_the_turn(change, seat)
        if seated.covered or table.state.over or not change.game.in_play(table.state, seat):
            return
        if change.session.tournament:
            if seated.misses >= MISSES_TO_COVER or not seated.seen_at:
                text = lazy(
                    "The captain keeps the seat until {player} returns. Whoever never does forfeits the"
                    " game.",
                    player=name(seat),
                )
                _cover(change, seat, text)
        elif seated.untried and reliability.has_company(change):
            text = lazy(
                "That was their first deadline, so the captain keeps the seat until {player} "
                "returns or a substitute takes it.",
                player=name(seat),
            )
            _cover(change, seat, text)
        elif seated.misses >= MISSES_TO_COVER:
            # Translators: {misses} counts missed deadlines, and is over 1.
            text = lazy(
                "That is {misses} in a row, so the captain keeps the seat until {player} returns or"
                " a substitute takes it.",
                misses=MISSES_TO_COVER,
                player=name(seat),
            )
            _cover(change, seat, text)


def _cover(change: Change, seat: Seat, text: str) -> None:
    """Have the captain keep a seat, and offer it to substitutes."""
    seated = change.session.seats[seat]
    seated.covered, seated.left_step = True, change.session.steps
    news.tell(change, [seat], f"seat {seat}", text, buttons=[f"seat={seat}"], listed=False)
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
    news.tell(
        change,
        active_seats(change),
        "pause",
        lazy(
            "💤 Nobody has played for a while, so the game is paused. Any move wakes it; otherwise "
            "it closes unrated {when}.",
            when=WHEN,
        ),
        when=idle_until(session),
        buttons=["resume"],
        listed=False,
    )
    change.draft.update_status()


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
