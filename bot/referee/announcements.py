"""Closes a change: starts the clocks on new decisions, and decides what is posted and who is pinged."""

from collections.abc import Sequence

from bot.model.clocks import Clock
from bot.model.posts import DirectQueue, Post
from bot.model.preferences import Notify
from bot.model.rounds import RoundTerms
from bot.model.session import Session
from bot.referee import consent, endings, pilots, starting, votes
from bot.referee.change import Change
from bot.referee.presence import active_seats
from bot.referee.time import clocks, round_limits
from games.language import lazy
from games.model import Seat
from games.table import dump_view
from games.time_units import HOUR

TIME_TO_READ = HOUR
"""A digest that comes less than this many seconds before a deadline is not warning enough."""


def wrap_up(change: Change) -> None:
    session, table = change.session, change.loaded_table
    if table and not table.state.over:
        votes.recount(change)
    if table and table.state.over and session.status != "over":
        if session.tournament and session.tournament.sealed:
            _wait_for_round(change, session.tournament)
        else:
            endings.finish(change, "played")
    if not session.format.has_channel:
        return
    if session.status == "lobby":
        consent.announce(change)
        starting.schedule(change)
    elif change.log.entries and session.status != "over":
        votes.lapse_offer_to_end(change)
    if session.status == "over" and session.steps and change.draft.board_due:
        _conclude(change)
    elif table and session.status in ("playing", "paused"):
        asked = _side_questions(change.progress.clocks)
        _note_seats_out(change)
        _announce(change)
        _refresh(change, asked)
    elif change.draft.notes:
        draft = change.draft
        draft.post(Post(kind="notice", notes=draft.notes, buttons=draft.buttons, tells=draft.tells))


def ping(change: Change, clock: Clock, post: Post) -> None:
    """Ping a clock's user in the way they chose: through `post`, by direct message, or not at all."""
    seat, way = change.session.seats[clock.decision.seat], _way(change, clock, post)
    if way == "dm" and seat.player_id:
        kind = post.kind if post.kind == "reminder" else "nudge"
        change.draft.direct.append((DirectQueue(seat.player_id), Post(kind=kind, pings=[clock.decision.id])))
    elif way == "channel":
        post.pings.append(clock.decision.id)


def _way(change: Change, clock: Clock, post: Post) -> Notify:
    """Return how to ping. Whoever chose the digest still hears of a turn that it would come too late for."""
    preferences = change.session.seats[clock.decision.seat].preferences
    if (way := preferences.notify_at(change.session.config.pace)) != "digest":
        return way
    late = clocks.digest_after(preferences, clock.since) + TIME_TO_READ > clock.deadline
    return "dm" if late and post.kind == "reminder" else "digest"


def reachable(session: Session, now: float) -> list[int]:
    """Return the Discord ids of users who take pings in the channel, and are neither asleep nor away."""
    return [
        seat.discord_id
        for seat in session.seats
        if seat.discord_id and seat.preferences.notify == "channel" and clocks.is_awake(seat.preferences, now)
    ]


def _wait_for_round(change: Change, terms: RoundTerms) -> None:
    if not terms.waiting and not terms.played_out:
        change.draft.note(
            lazy("🔒 Everyone here has played. The scores come when the round's last table is done.")
        )
    terms.waiting = True


def _conclude(change: Change) -> None:
    """Post the ending. A game played in turns to a result gets its last board first, then the chart."""
    last = _post(change, Post(kind="over"))
    if change.results and change.session.format.shows_play:
        change.draft.post(last.model_copy(update={"kind": "turn", "tells": []}))
        last = Post(kind="over", view=last.view, tells=last.tells)
    change.draft.post(last)


def _note_seats_out(change: Change) -> None:
    """Stop offering a covered seat that the captain has lost."""
    for seat, seated in enumerate(change.session.seats):
        out = seated.covered and not change.game.in_play(change.table.state, seat)
        if out != seated.out:
            seated.out = out
            change.draft.update_status()


def _announce(change: Change) -> None:
    progress = change.progress
    asked = _side_questions(progress.clocks)
    just_asked = _just_asked(change)
    fresh = [clock for clock in _start_clocks(change) if clock.fresh]
    if pilots.holds_board(change, asks_user=bool(fresh) or asked != _side_questions(progress.clocks)):
        return
    if not active_seats(change) or (progress.tournament and progress.carry_on):
        # Nobody is left to play, so the rest of the game is one post.
        change.draft.board_due = False
    if change.draft.board_due or any(clock.decision.blocks for clock in fresh):
        post = Post(kind="turn")
    elif fresh or change.draft.notes or asked != _side_questions(progress.clocks):
        post = Post(kind="notice")
    else:
        return
    for clock in fresh:
        clock.ping_at = clocks.awake_at(change.session, clock, change.now)
    for clock in progress.clocks:
        due = clock.ping_at is not None and clock.ping_at <= change.now and progress.paused_at is None
        if due or clock in fresh:
            post.announces.append(clock.decision.id)
        if due:
            clock.ping_at = None
            repeats = clock in fresh and (clock.decision.seat, clock.decision.kind) in just_asked
            if clock.decision.seat != change.present and not repeats:
                ping(change, clock, post)
    change.draft.post(_post(change, post))


def _just_asked(change: Change) -> set[tuple[Seat, str]]:
    """Return who was pinged moments ago for an offer that this change closes. Its successor pings no more."""
    return {
        (clock.decision.seat, clock.decision.kind)
        for clock in change.progress.clocks
        if not clock.decision.blocks
        and clock.decision not in change.table.decisions
        and clock.ping_at is None
        and change.now - clock.since <= clocks.JUST_NOW
    }


def _refresh(change: Change, asked: set[tuple[str, int]]) -> None:
    """Have the posts on show edited, if an offer or auction has closed or no new board replaces the old."""
    draft = change.draft
    outdated = draft.board_outdated or change.log.cut_to is not None
    replaced = change.progress.board_held or any(post.kind == "turn" for post in draft.posts)
    closed = asked - _side_questions(change.progress.clocks)
    if change.session.format.shows_play and (closed or (outdated and not replaced)):
        draft.post(Post(kind="refresh"))


def _start_clocks(change: Change) -> list[Clock]:
    """Keep a clock for each decision that needs a user, and return the new ones."""
    session, progress, shared = change.session, change.progress, change.session.format.shared_deadline
    crews = pilots.crews(change)
    earlier = {clock.decision.id: clock for clock in progress.clocks}
    by_seat = {clock.decision.seat: clock for clock in progress.clocks} if shared else {}
    closed = [clock for clock in progress.clocks if clock.decision not in change.table.decisions]
    clocks.await_after_long_wait(session, closed, change.now)
    progress.clocks, started = [], []
    for decision in change.table.decisions:
        if decision.held or crews[decision.seat].pilot:
            continue
        clock = earlier.get(decision.id) or by_seat.get(decision.seat)
        if clock is None:
            if progress.carry_on and not shared:
                continue
            clock = clocks.start(session, decision, change.now)
            clock.fresh = decision.seat != change.present
            started.append(clock)
        clock.decision = decision
        progress.clocks.append(clock)
    if shared:
        clocks.share_deadline(started, session.config.allowance)
    round_limits.apply(session, change.now, clocks.REMINDER_SHARE)
    return started


def _side_questions(running: Sequence[Clock]) -> set[tuple[str, int]]:
    """Return the offers and auctions that users have yet to answer."""
    return {(clock.decision.kind, clock.decision.ref) for clock in running if not clock.decision.blocks}


def _post(change: Change, post: Post) -> Post:
    """Fill a post with the position, and with the steps and notes that have not been posted yet."""
    post.steps, change.progress.unposted = change.progress.unposted, []
    post.notes, post.buttons, post.tells = change.draft.notes, change.draft.buttons, change.draft.tells
    if table := change.loaded_table:
        post.view = dump_view(change.game, table.view()).decode()
        if post.kind != "over":
            post.decisions, post.acts = table.decisions, table.acts
    return post
