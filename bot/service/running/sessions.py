"""The operations on a session that cogs may call. Each returns the session as its actor may see it."""

from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, Concatenate, ParamSpec

from bot.errors import UnreadableSession
from bot.model.actors import User
from bot.model.session import Session
from bot.referee import (
    access,
    airlines,
    channels,
    deadlines,
    endings,
    leaving,
    lobby,
    lobby_options,
    moderating,
    moves,
    orders,
    seating,
    starting,
    undo,
    votes,
)
from bot.referee.change import Change
from bot.referee.view import SessionView
from bot.service.running.deadlines import DeadlineService
from bot.service.running.runner import Runner
from bot.service.scheduling.timers import Now, Timers
from bot.store.queries import people, sessions, steps
from bot.store.sqlite.database import Connection, Database
from games.language import tr
from games.model import Event, Refusal, Seat
from games.table import visible

P = ParamSpec("P")
Rule = Callable[Concatenate[Change, User, P], object]
Operation = Callable[Concatenate["SessionService", int, User, P], Awaitable[SessionView]]


def _change(rule: Rule[P]) -> Operation[P]:
    """Make a method `(session_id, actor, ...)` that applies a referee's function and stores the result."""

    async def method(
        self: "SessionService", session_id: int, actor: User, /, *args: P.args, **kwargs: P.kwargs
    ) -> SessionView:
        run = partial(self._runner.change_as, session_id, actor, rule, *args, **kwargs)
        return await self._past_departed_host(session_id, run)

    return method


def _check(rule: Rule[P]) -> Operation[P]:
    """Make a method that raises the function's refusal, if it has one, and stores nothing."""

    async def method(
        self: "SessionService", session_id: int, actor: User, /, *args: P.args, **kwargs: P.kwargs
    ) -> SessionView:
        run = partial(self._runner.check_as, session_id, actor, rule, *args, **kwargs)
        return await self._past_departed_host(session_id, run)

    return method


class SessionService:
    def __init__(
        self, db: Database, runner: Runner, deadline_service: DeadlineService, timers: Timers, now: Now
    ) -> None:
        self._db = db
        self._runner = runner
        self._deadlines = deadline_service
        self._timers = timers
        self._now = now

    _join = _change(lobby.join)
    leave = _change(lobby.leave)
    invite = _change(lobby.invite)
    add_pilot = _change(lobby.add_pilot)
    choose = _change(lobby.choose)
    leave_lobby_plan = _change(lobby.leave_plan)
    check_configure = _check(lobby_options.configure)
    configure = _change(lobby_options.configure)
    unseat = _change(seating.unseat)
    cancel = _change(lobby.cancel)
    check_start = _check(lobby.check_start)
    start = _change(lobby.start)
    start_with_pilots = _change(starting.start_with_pilots)

    play = _change(moves.play)
    act = _change(moves.act)
    undo = _change(undo.undo)
    leave_plan = _change(moves.leave_plan)
    withdraw_plan = _change(orders.withdraw_plan)
    check_orders = _check(orders.seat_of)
    give_order = _change(orders.give)
    use_starting_orders = _change(orders.use_starting_orders)
    play_lone_choices = _change(orders.play_lone_choices)
    withdraw_all = _change(orders.withdraw_all)

    resign = _change(leaving.resign)
    take_back = _change(leaving.require_take_back)
    remove = _change(leaving.remove)
    take_seat = _change(seating.take_seat)
    name_airline = _change(airlines.name_airline)
    reset_airline = _change(airlines.reset_airline)
    claim = _change(endings.claim)
    _end = _change(votes.end)
    propose = _change(votes.propose)
    agree = _change(votes.agree)
    object_to = _change(votes.object_to)
    resume = _change(votes.resume)

    moderate_pause = _change(moderating.pause)
    moderate_resume = _change(moderating.resume)
    set_deadline = _change(moderating.set_deadline)

    repost = _change(channels.repost)
    check_move = _check(channels.check_move)
    move = _change(channels.move)

    async def choose_colour(self, session_id: int, actor: User, colour: str | None) -> SessionView:
        """Choose the actor's colour in a lobby, and remember it for their later ones."""

        async def remember(db: Connection, _: Change) -> None:
            chosen = await people.preferences(db, actor.discord_id)
            await people.save_preferences(db, actor.discord_id, chosen.model_copy(update={"colour": colour}))

        choose = partial(lobby.choose_colour, actor=actor, colour=colour)
        return await self._runner.change_with(session_id, actor, choose, remember)

    async def join(self, session_id: int, actor: User, *, matched: bool = False) -> SessionView:
        view = await self._join(session_id, actor, matched=matched)
        if (await people.preferences(self._db.reader, actor.discord_id)).away_at(self._now()):
            await self._runner.change(session_id, deadlines.tick)
        return view

    async def end(self, session_id: int, actor: User) -> SessionView | None:
        """End a session, or vote to. One that is unreadable is closed as it is, and has no view."""
        try:
            return await self._end(session_id, actor)
        except UnreadableSession:
            async with self._runner.holding([session_id]), self._db.transaction() as db:
                if not (actor.moderator or await sessions.is_seated(db, session_id, actor.discord_id)):
                    raise access.NotPlaying from None
                await sessions.close_unread(db, session_id, self._now())
                await self._timers.put(db, "game", session_id, None)
                await self._timers.put(db, "ended", session_id, self._now())
            return None

    async def note_explained(self, session_id: int, seat: Seat, kind: str) -> None:
        await self._runner.change(session_id, seating.note_explained, seat, kind)

    async def set_message(self, session_id: int, message_id: int | None) -> None:
        await self._runner.change(session_id, channels.set_message, message_id)

    async def set_channel(self, session_id: int, channel_id: int) -> None:
        await self._runner.change(session_id, channels.set_channel, channel_id)

    async def set_forum_post(self, session_id: int, post_id: int, message_id: int) -> None:
        await self._runner.change(session_id, channels.set_forum_post, post_id, message_id)

    async def set_result_message(self, session_id: int, message_id: int) -> None:
        await self._runner.change(session_id, channels.set_result_message, message_id)

    async def view(self, session_id: int, discord_id: int | None = None) -> SessionView:
        return await self._runner.view(session_id, discord_id)

    async def get(self, session_id: int) -> Session:
        """Return a session as anyone may see it. This is quicker than a view, and has no position."""
        return (await self._runner.session(session_id)).seen_by(None)

    async def log(self, view: SessionView, *, after: int, upto: int) -> list[list[Event]]:
        """Return what the viewer may be told of each step in a stretch of the log."""
        entries = await steps.read(self._db.reader, view.session.id, after=after, upto=upto)
        found = [view.game.event_codec.validate_json(entry.events) for entry in entries]
        return found if view.seed else [visible(events, view.seat) for events in found]

    async def review(self, session_id: int, actor: User) -> Any:
        """Return the game's review of how the actor played a session that is over."""
        return await self._runner.ask(session_id, _review, actor)

    async def _past_departed_host(
        self, session_id: int, run: Callable[[], Awaitable[SessionView]]
    ) -> SessionView:
        """Run an operation, and again if it needed a host who turns out to have left the server."""
        try:
            return await run()
        except access.NotHost:
            if not await self._deadlines.replace_departed_host(session_id):
                raise
        return await run()


def _review(change: Change, actor: User) -> Any:
    seat = change.session.seat_of(actor.discord_id)
    if seat is None:
        raise Refusal(tr("You did not play in that game."))
    if change.session.status != "over":
        raise Refusal(tr("That has to wait until the game is over for everyone in it."))
    return change.game.review(change.table.view(seat), seat, change.secrets.seed)
