"""What follows from a missed deadline."""

from bot.model.clocks import Clock
from bot.model.posts import WHEN
from bot.referee import (
    idling,
    leaving,
    news,
    reliability,
)
from bot.referee.change import Change
from bot.referee.draft import name
from bot.referee.presence import active_seats, is_absent
from bot.referee.recording import record
from bot.referee.time import clocks
from games import autoplay
from games.language import lazy
from games.model import Seat

MISSES_TO_COVER = 3


def miss(change: Change, clock: Clock, departed: bool) -> None:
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
        when=idling.idle_until(session),
        buttons=["resume"],
        listed=False,
    )
    change.draft.update_status()
