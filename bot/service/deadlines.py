"""What time does to a game. Each game has one timer, set for the first of these things to fall due."""

from collections.abc import Collection
from contextlib import suppress

from bot.service import announcing, clocks, endings, motions, seating
from bot.service.sitting import Sitting, name
from bot.store.posts import Post
from bot.store.records import Session, Wait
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
        *(at for w in progress.waits for at in (w.deadline, w.remind_at, w.ping_at)),
    ]
    due = min((moment for moment in moments if moment is not None), default=None)
    if due is not None and (stuck := clocks.stuck_for(session, now)):
        # The clocks stand still while a post is stuck, so look in less and less often.
        return max(due, now + min(stuck, DAY))
    return due


def overdue(session: Session, now: float) -> list[Wait]:
    return [wait for wait in session.progress.waits if wait.deadline <= now and session.status == "playing"]


def tick(sitting: Sitting, departed: Collection[int] = ()) -> None:
    """Do all that is due. `departed` are the Discord ids of overdue players who have left the server."""
    session, progress = sitting.session, sitting.progress
    if session.status == "over":
        return
    if session.status != "lobby":
        _tell_of_absences(sitting)
    if session.status != "playing":
        if sitting.now >= idle_until(session):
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
    if session.status == "playing" and not clocks.stuck_for(session, sitting.now):
        _nudge(sitting)


def idle_until(session: Session) -> float:
    """When a lobby expires, or a pause runs out."""
    pace, progress = session.config.pace, session.progress
    if progress.paused_at is None:
        return session.created_at + progress.grace + LOBBY_LIFE[pace]
    if not progress.silent:
        return progress.paused_at + motions.LONGEST_PAUSE
    # Someone who said that they were away has not gone silent, and should find the game still there.
    return max([progress.paused_at + progress.grace, *_returns(session)]) + SILENCE_LIFE[pace]


def _returns(session: Session) -> list[float]:
    """When each person's latest absence ends, or ended."""
    seats = session.seats if session.config.pace == "async" else []
    return [away.until for seat in seats if seat.playing and (away := seat.preferences.away)]


def _tell_of_absences(sitting: Sitting) -> None:
    if sitting.session.config.pace == "live":
        return
    for seat, occupant in enumerate(sitting.session.seats):
        away, told = occupant.preferences.away_at(sitting.now), occupant.away_told
        if not (away or told) or seat not in sitting.people():
            continue
        occupant.away_told = away.until if away else None
        if away and away.until != told:
            meanwhile = "Their clock is stopped" if away.mode == "clock" else "The captain flies their seat"
            if away.mode == "captain" and sitting.game.private:
                meanwhile = "Nobody plays for them here, and the deadline stands"
            sitting.note(f"🏖️ {name(seat)} is away, and back {{when}}. {meanwhile}.", when=away.until)
        elif told and not away:
            if told > sitting.now:
                sitting.note(f"{name(seat)} is back early.")
            if sitting.progress.silent:
                seating.unpause(sitting)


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
            sitting.post(Post(kind="status"))


def _play_the_turn(sitting: Sitting, seat: Seat) -> None:
    table = sitting.table
    turn = table.state.turn
    while (decision := table.blocking(seat)) and not decision.held:
        if table.state.turn != turn and not sitting.game.private:
            return
        sitting.record(table.apply(*autoplay.stand_in(table, decision, sitting.orders(seat), sitting.rng)))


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
        when=idle_until(session),
        button="resume",
    )
    sitting.post(Post(kind="status"))


def _nudge(sitting: Sitting) -> None:
    """Send the pings that quiet hours held back, and the reminders."""
    nudge, reminder = Post(kind="nudge"), Post(kind="reminder")
    for wait in sitting.progress.waits:
        if wait.decision not in sitting.table.decisions:
            continue
        ping = wait.ping_at is not None and wait.ping_at <= sitting.now
        if ping:
            wait.ping_at = None
            announcing.notify(sitting, wait, nudge)
        if wait.remind_at is not None and wait.remind_at <= sitting.now:
            # Quiet hours that were changed during this wait do not move its deadline, but do hold its pings.
            awake = clocks.awake_at(sitting.session, wait, sitting.now)
            wait.remind_at = awake if sitting.now < awake < wait.deadline else None
            # An offer or an auction notifies its recipients once.
            if awake == sitting.now and wait.decision.blocks and not ping:
                announcing.notify(sitting, wait, reminder)
    for post in (nudge, reminder):
        if post.pings:
            sitting.post(post)
