"""A session that is a table of a tournament: its start, its warning, and the end of its round."""

from collections.abc import Mapping

from bot.model.posts import WHEN
from bot.model.rounds import RoundTerms
from bot.model.seats import Departure
from bot.model.session import Session
from bot.referee import endings, leaving, news
from bot.referee.change import Change
from bot.referee.draft import name
from bot.referee.pilots import play_on
from bot.referee.presence import active_seats
from bot.referee.recording import record
from bot.referee.time import clocks, round_limits
from games import autoplay
from games.formatting import lazy_duration
from games.language import lazy
from games.model import Seat

WARNING_SHARE = 0.25
"""Of a round, that is left when its warning comes."""
_SPENT = 1
"""A user with fewer seconds left than this has none."""


def greet(change: Change) -> None:
    """Give a new table its dates, and ping those whom its first turn does not."""
    session, terms = change.session, _terms(change)
    text = lazy(
        "🏆 This tournament round ends {when}, and the captains then play whatever is left. Each"
        " of you may keep the table waiting for {duration} in all.",
        duration=lazy_duration(terms.time_left[0]),
        when=WHEN,
    )
    if session.format.shared_deadline:
        text = lazy(
            "🏆 This tournament round ends {when}. Every table has this deal, so keep it to yourself.",
            when=WHEN,
        )
    asked = {decision.seat for decision in change.table.decisions if not decision.held}
    others = [seat for seat in news.everyone(change) if seat not in asked]
    news.tell(change, others, "round", text, when=terms.ends_at, listed=False)


def next_due(session: Session) -> float | None:
    terms = session.tournament
    if terms is None or terms.played_out or terms.waiting:
        return None
    return terms.ends_at if terms.warned else _warning_at(terms)


def tick(change: Change) -> None:
    """Warn of the round's end or carry it out, and hand over the seats whose users have no time left."""
    terms = change.session.tournament
    if terms is None or terms.played_out or terms.waiting:
        return
    if change.now >= terms.ends_at:
        _play_out(change, terms)
        return
    if change.now >= _warning_at(terms) and not terms.warned:
        terms.warned = True
        text = lazy(
            "⏳ The round ends {when}. The captains then play whatever is left, following your plans.",
            when=WHEN,
        )
        if change.session.format.shared_deadline:
            text = lazy(
                "⏳ The round ends {when}. A deal that is unfinished then ranks below the finished ones.",
                when=WHEN,
            )
        present = [seat for seat in active_seats(change) if not change.session.seats[seat].covered]
        news.tell(change, present, "round", text, when=terms.ends_at, listed=False)
    for seat in terms.awaited:
        if terms.time_left[seat] < _SPENT and seat not in terms.flown:
            terms.flown.append(seat)
            text = lazy(
                "⌛ {player} has kept the table waiting for as long as one player may. The captain "
                "flies the seat from now on, following their plans.",
                player=name(seat),
            )
            news.tell(change, [seat], f"seat {seat}", text)


def follow(change: Change, ends_at: float, leavers: Mapping[int, Departure]) -> None:
    """Take up the tournament's date for the round, and forfeit the seats of `leavers`, by Discord id."""
    session, terms = change.session, _terms(change)
    if ends_at != terms.announced_end:
        if session.status != "over":
            round_limits.move_end(session, terms, ends_at, change.now)
        terms.announced_end, terms.warned = ends_at, terms.warned and change.now >= _warning_at(terms)
        text = lazy("📅 The tournament's dates have moved. This round now ends {when}.", when=WHEN)
        news.tell(change, news.everyone(change), "round", text, when=ends_at)
    if session.status == "over":
        return
    change.load_table()
    for discord_id, how in leavers.items():
        if (seat := session.seat_of(discord_id)) is not None and seat in active_seats(change):
            leaving.depart(change, seat, how)
    play_on(change)


def call_off(change: Change, why: str) -> None:
    """End a table with no result."""
    if change.session.status != "over":
        _terms(change).sealed = False
        change.draft.note(why)
        endings.finish(change, "moderated")


def unseal(change: Change) -> None:
    """Let a table that has been played end, now that its round has closed."""
    if change.session.status != "over":
        _terms(change).sealed = False
        change.load_table()


def _play_out(change: Change, terms: RoundTerms) -> None:
    """Hand every seat to the captain. Whoever could have played a deal, and never began it, forfeits."""
    session, table = change.session, change.table
    terms.played_out = True
    news.withdraw(change, "round")
    if clocks.stuck_for(session, change.now) and not any(seat.seen_at for seat in session.seats):
        change.draft.note(lazy("The round has ended, and I could never show this game to its players."))
        if not terms.sealed:
            endings.finish(change, "silence")
            return
        for decision in table.decisions:
            record(change, table.apply(*autoplay.time_out(table, decision, change.rng)))
        return
    if not session.format.shared_deadline:
        change.draft.note(lazy("⏱️ The round has ended, so the captains take over."))
        return
    for decision in table.decisions:
        if session.seats[decision.seat].seen_at or _was_away(session, decision.seat):
            terms.flown.append(decision.seat)
        else:
            session.seats[decision.seat].covered = True
            record(change, table.apply(*autoplay.time_out(table, decision, change.rng)))


def _was_away(session: Session, seat: Seat) -> bool:
    away = session.seats[seat].preferences.away
    return away is not None and away.until > session.created_at


def _warning_at(terms: RoundTerms) -> float:
    return terms.ends_at - terms.length * WARNING_SHARE


def _terms(change: Change) -> RoundTerms:
    assert change.session.tournament is not None
    return change.session.tournament
