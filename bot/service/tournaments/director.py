"""Serves each tournament's timer. Every step can be repeated, so a crash between two loses nothing."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, field
from weakref import WeakValueDictionary

from pydantic import JsonValue

from bot.errors import NoSuchTournament
from bot.model.moderation import Intervention
from bot.model.posts import Bulletin, BulletinQueue
from bot.model.session import Session
from bot.model.tournaments import Tournament
from bot.service.notifications.bulletins import Bulletins
from bot.service.scheduling.timers import Now, Timers
from bot.service.scheduling.uptime import Uptime
from bot.service.tournaments import schedule, scoring, stages
from bot.service.tournaments.tables import Tables
from bot.store.queries import moderation, people, tournaments
from bot.store.sqlite.database import Connection, Database

OVERTIME = 10 * 60
"""Seconds after a round's end at which a table that could not be played out is voided."""


@dataclass
class Edit:
    """A tournament that is being changed, and the bulletins and log entries that are stored with it."""

    tournament: Tournament
    bulletins: list[Bulletin] = field(default_factory=list)
    interventions: list[Intervention] = field(default_factory=list)

    def announce(self, topic: str, **arguments: JsonValue) -> None:
        self.bulletins.append(Bulletin(topic=topic, arguments=arguments))

    def update_sign_up(self) -> None:
        """Have the post with the terms and the dates written again."""
        self.announce("tournament")


class Director:
    def __init__(
        self, db: Database, tables: Tables, bulletins: Bulletins, timers: Timers, uptime: Uptime, now: Now
    ) -> None:
        self._db = db
        self._tables = tables
        self._bulletins = bulletins
        self._timers = timers
        self._uptime = uptime
        self._now = now
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def load(self, tournament_id: int) -> Edit:
        """Read a tournament, and bring it up to date with outages and erasures."""
        tournament = await tournaments.load(self._db.reader, tournament_id)
        if tournament is None:
            raise NoSuchTournament
        edit = Edit(tournament)
        for number in stages.erased(tournament):
            stages.drop(tournament, number, "withdrawn")
            edit.update_sign_up()
        if schedule.catch_up(tournament, self._uptime.outages, self._now()):
            edit.announce("tournament_dates", outage=True)
            edit.update_sign_up()
        return edit

    @asynccontextmanager
    async def editing(self, tournament_id: int) -> AsyncIterator[Edit]:
        """Yield a tournament to change, then store it. Its timer does whatever follows."""
        async with self._locks.setdefault(tournament_id, asyncio.Lock()):
            yield (edit := await self.load(tournament_id))
            async with self._db.transaction() as db:
                await self.save(db, edit, self._now())

    async def save(self, db: Connection, edit: Edit, due: float | None) -> None:
        tournament = edit.tournament
        await tournaments.save(db, tournament, scoring.champions(tournament))
        await self._timers.put(db, "tournament", tournament.id, due)
        for bulletin in edit.bulletins:
            await self._post(db, tournament, bulletin)
        for entry in edit.interventions:
            await moderation.record(db, tournament.server_id, entry._replace(tournament=tournament.name))
        edit.bulletins, edit.interventions = [], []

    async def note_ending(self, db: Connection, session: Session) -> None:
        if session.tournament:
            await self._timers.put(db, "tournament", session.tournament.tournament_id, self._now())

    async def wake_all(self) -> None:
        """Look at every open tournament now, since an outage may have moved its dates."""
        if found := await tournaments.open_ids(self._db.reader):
            async with self._db.transaction() as db:
                for tournament_id in found:
                    await self._timers.put(db, "tournament", tournament_id, self._now())

    async def tick(self, tournament_id: int) -> None:
        async with self._locks.setdefault(tournament_id, asyncio.Lock()):
            try:
                edit = await self.load(tournament_id)
            except NoSuchTournament:
                async with self._db.transaction() as db:
                    await self._timers.put(db, "tournament", tournament_id, None)
                return
            tournament = edit.tournament
            if edit.bulletins:
                async with self._db.transaction() as db:
                    await self.save(db, edit, self._now())
            if tournament.tables_behind:
                await self._tables.bring_in_line(tournament)
            states = await self._tables.collect(tournament)
            if tournament.status == "signup" and self._now() >= tournament.starts_at:
                await self._start(edit)
            elif tournament.status == "running" and self._round_is_played(tournament, states):
                await self._close_round(edit)
            if tournament.status == "running" and self._now() >= tournament.opens_at:
                await self._tables.open_some(tournament)
            async with self._db.transaction() as db:
                # A table that ended meanwhile has set the timer, which is about to be written over.
                states = {**dict.fromkeys(self._tables.sessions(tournament), "playing"), **states}
                missed = await tournaments.session_states(db, states) != states
                await self.save(db, edit, self._now() if missed else self._next_due(tournament))

    async def _start(self, edit: Edit) -> None:
        tournament = edit.tournament
        if len(stages.still_in(tournament)) < 2:
            tournament.status = "cancelled"
            edit.announce("tournament_cancelled", too_few=True)
        else:
            await asyncio.to_thread(stages.start, tournament, await self._tables.ratings(tournament))
            edit.announce("tournament_round", round_number=1)
        await self._save_stage(edit)

    def _round_is_played(self, tournament: Tournament, states: dict[int, tournaments.SessionState]) -> bool:
        return self._now() >= self._give_up_at(tournament) or all(
            table.settled or states.get(table.session_id or 0) == "waiting"
            for table in tournament.tables_in(tournament.round)
        )

    def _give_up_at(self, tournament: Tournament) -> float:
        """Return when the round closes in any case. A restart at its end must not use up the overtime."""
        return max([tournament.round_ends_at, *(ended for _, ended in self._uptime.outages)]) + OVERTIME

    async def _close_round(self, edit: Edit) -> None:
        tournament = edit.tournament
        await self._tables.close(tournament)
        await asyncio.to_thread(stages.close_round, tournament)
        if tournament.status == "over":
            edit.announce("tournament_over")
        else:
            edit.announce("tournament_round", round_number=tournament.round)
        await self._save_stage(edit)

    async def _save_stage(self, edit: Edit) -> None:
        """Store a new stage before any of its tables opens, with a league's next season if it is the last."""
        tournament = edit.tournament
        edit.update_sign_up()
        async with self._db.transaction() as db:
            await self.save(db, edit, self._now())
            if tournament.status == "over" and tournament.format == "league":
                following = Edit(stages.next_season(tournament, self._now()))
                following.update_sign_up()
                await self.save(db, following, following.tournament.starts_at)

    def _next_due(self, tournament: Tournament) -> float | None:
        if tournament.tables_behind:
            return self._now()
        if tournament.status != "running":
            return tournament.starts_at if tournament.status == "signup" else None
        if all(table.settled for table in tournament.tables_in(tournament.round)):
            return self._now()
        return tournament.opens_at if stages.unopened(tournament) else self._give_up_at(tournament)

    async def _post(self, db: Connection, tournament: Tournament, bulletin: Bulletin) -> None:
        """Queue a bulletin for a tournament's channel. The feed hears of its title, too."""
        server_id, arguments = tournament.server_id, {"tournament_id": tournament.id}
        key = f"tournament {tournament.id}" if bulletin.topic == "tournament" else None
        addressed = Bulletin(topic=bulletin.topic, arguments=bulletin.arguments | arguments, key=key)
        await self._bulletins.post(db, BulletinQueue(server_id, tournament.channel_id), addressed)
        ending = bulletin.topic == "tournament_over"
        if ending and (await people.server_settings(db, server_id)).feed != tournament.channel_id:
            title = Bulletin(topic="tournament_title", arguments={**arguments})
            await self._bulletins.post_to_feed(db, server_id, title)
