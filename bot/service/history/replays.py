"""Finished games: their turns for a replay, and their export."""

import asyncio
import zlib
from dataclasses import dataclass
from typing import Any

from pydantic_core import from_json

from bot.model.actors import Place
from bot.model.history import Finished
from bot.model.log import LogEntry
from bot.model.ratings import Outcome
from bot.model.session import Session
from bot.referee import lobby
from bot.referee.change import Change
from bot.referee.view import SessionView
from bot.service.running.ended import SessionEnded
from bot.service.running.runner import Runner
from bot.service.scheduling.timers import Now
from bot.store.queries import history, ratings, sessions, solo, steps
from bot.store.sqlite.database import Database
from games.chance import commitment
from games.language import ENGLISH, call_in, tr
from games.model import Event, Refusal, Seat
from games.record import Record, RecordedSeat, RecordedStep
from games.table import load_view, visible

RACE_POINTS = 150
RECENT = 25


@dataclass(frozen=True)
class Replay:
    """A finished game, turn by turn, from the start. Views are unpacked only when asked for."""

    view: SessionView
    viewer: Seat | None
    """In a game that was played in private, whose cards it follows."""
    turns: list[list[LogEntry]]

    def state(self, turn: int) -> Any:
        packed = self.turns[turn][-1].view
        assert packed is not None
        game = self.view.game
        return game.view(load_view(game, zlib.decompress(packed)), self.viewer)

    def played(self, turn: int) -> int:
        """Return the turns completed at that board. Missed turns count, but have no board of their own."""
        # Where a replay follows one seat, the log's count includes the others' turns.
        return self.turns[turn][-1].turn if self.viewer is None else turn

    def events(self, turn: int) -> list[Event]:
        codec = self.view.game.event_codec
        events = [event for entry in self.turns[turn] for event in codec.validate_json(entry.events)]
        return events if self.viewer is None else visible(events, self.viewer)


class Replays:
    def __init__(self, db: Database, runner: Runner, ended: SessionEnded, now: Now) -> None:
        self._db = db
        self._runner = runner
        self._now = now
        self._ended = ended

    async def outcome(self, session: Session) -> Outcome:
        """Return the rating changes and the race chart of a session that has ended."""
        await self._ended.publish(session.id)
        seats = {seat.player_id: number for number, seat in enumerate(session.seats)}
        changes = await ratings.changes_in(self._db.reader, session.id)
        scores = await steps.scores(self._db.reader, session.id)
        stride = len(scores) // RACE_POINTS + 1
        return Outcome(
            {seats[c.player_id]: (c.before, c.after) for c in changes if c.player_id in seats},
            [*scores[:-1:stride], *scores[-1:]],
        )

    async def recent(self, server_id: int, discord_id: int) -> list[Finished]:
        """Return the user's own latest sessions, then the server's."""
        own = await history.finished_by(self._db.history_reader, server_id, discord_id, RECENT)
        return list(
            dict.fromkeys([*own, *await history.finished_in(self._db.history_reader, server_id, RECENT)])
        )

    async def last(self, place: Place, discord_id: int) -> int:
        """Return the session that a command means by default: the last one here, or the user's last."""
        here = await sessions.last_in_channel(self._db.history_reader, place.channel_id)
        own = await history.finished_by(self._db.history_reader, place.server_id, discord_id, 1)
        if found := here or next((game.session_id for game in own), None):
            return found
        raise Refusal(tr("No game has finished here, and you have finished none. `/play` finds you a table."))

    async def in_server(self, server_id: int, session_id: int) -> Session | None:
        found = await sessions.load(self._db.history_reader, session_id)
        return found[0].seen_by(None) if found and found[0].server_id == server_id else None

    async def load(self, session_id: int, discord_id: int) -> Replay:
        view = await self._finished(session_id, discord_id)
        viewer = view.seat
        if view.session.format.shows_play:
            viewer = None
        elif viewer is None:
            viewer = (view.session.progress.ranks or [1]).index(1)
        turns: list[list[LogEntry]] = []
        pending: list[LogEntry] = []
        entries = await steps.read(self._db.history_reader, session_id, views=True)
        for entry in entries:
            pending.append(entry)
            if entry.view and (viewer in (None, entry.seat) or entry in (entries[0], entries[-1])):
                turns.append(pending)
                pending = []
        return Replay(view, viewer, turns)

    async def export(self, session_id: int, discord_id: int) -> bytes:
        await self._finished(session_id, discord_id)
        if (deal := await solo.deal_of(self._db.history_reader, session_id)) and self._now() < deal.closes_at:
            raise Refusal(tr("Others may still play this deal, so it can be exported once its day is over."))
        entries = await steps.read(self._db.history_reader, session_id, views=True)
        return await asyncio.to_thread((await self._runner.ask(session_id, _record, entries)).to_file)

    async def _finished(self, session_id: int, discord_id: int) -> SessionView:
        view = await self._runner.view(session_id, discord_id)
        if view.session.status != "over":
            raise Refusal(tr("This game is still running, and its seed stays secret until it is over."))
        if not view.session.steps:
            raise Refusal(tr("That game never started."))
        if not view.session.format.has_channel and view.seat is None:
            raise Refusal(tr("That deal is someone else's."))
        return view


def _record(change: Change, entries: list[LogEntry]) -> Record:
    session, seed = change.session, change.secrets.seed
    ranks = session.progress.ranks
    return Record(
        game=session.game_id,
        rules_version=session.rules_version,
        setup=lobby.setup_of(session),
        seed_hash=commitment(seed),
        seed=seed.hex(),
        ending=session.ending or "",
        seats=[
            RecordedSeat(
                name=seat.shown,
                computer=seat.pilot,
                left=bool(seat.left or seat.covered),
                rank=ranks[number] if ranks else None,
            )
            for number, seat in enumerate(session.seats)
        ],
        standings=list(call_in(ENGLISH, change.game.standings, change.table.state)),
        steps=[
            RecordedStep(
                seat=entry.seat,
                by=entry.agent,
                turn=entry.turn,
                action=from_json(entry.action or "null"),
                draws=from_json(entry.draws),
                events=from_json(entry.events),
            )
            for entry in entries
        ],
    )
