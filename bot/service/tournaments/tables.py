"""A tournament's sessions: opening them, keeping them in line with it, and collecting their results."""

from contextlib import suppress

from bot.errors import UnreadableSession
from bot.model.actors import Place, User
from bot.model.ratings import ALL_TIME, Scope
from bot.model.rounds import WAITING_SHARE, RoundTerms
from bot.model.seats import Departure
from bot.model.session import Session
from bot.model.tournaments import Exit, Tournament, TournamentTable
from bot.referee import rounds
from bot.referee.change import Change
from bot.service.history.rating_model import START
from bot.service.history.ratings import RatingService
from bot.service.running.limits import SERVER_GAMES
from bot.service.running.opening import Opening
from bot.service.running.runner import Runner
from bot.service.scheduling.timers import Now
from bot.service.tournaments import stages
from bot.store.queries import moderation, ratings, sessions, tournaments
from bot.store.queries.tournaments import SessionState
from bot.store.sqlite.database import Connection, Database
from games.chance import derive_seed
from games.language import lazy
from games.registry import GAMES

AT_ONCE = 10
INTERVAL = 75
"""Seconds between batches of tables. Discord limits new threads, and does not say to how many."""

_DEPARTURES: dict[Exit | None, Departure] = {
    "withdrawn": "resigned",
    "removed": "removed",
    "vanished": "gone",
}
"""A ban takes its user's seats by itself."""


class _Erased(Exception):
    """An entrant was erased while their table was being dealt."""


class Tables:
    def __init__(
        self, db: Database, runner: Runner, opening: Opening, ratings: RatingService, now: Now
    ) -> None:
        self._db = db
        self._runner = runner
        self._opening = opening
        self._ratings = ratings
        self._now = now

    async def ratings(self, tournament: Tournament) -> dict[int, int]:
        """Return each entrant's rating in the tournament's game."""
        players = {number: entrant.player_id or 0 for number, entrant in tournament.entrants.items()}
        rated = await ratings.of_players(self._db.reader, tournament.server_id, ALL_TIME, players.values())
        found = {n: rated.get((Scope(tournament.game_id, ALL_TIME), player)) for n, player in players.items()}
        return {number: rating.points if rating else START for number, rating in found.items()}

    def sessions(self, tournament: Tournament) -> dict[int, TournamentTable]:
        """Return the present round's tables that have been opened, by session id."""
        return {t.session_id: t for t in tournament.tables_in(tournament.round) if t.session_id is not None}

    async def open_some(self, tournament: Tournament) -> None:
        """Open the next batch of the round's tables. Each is stored in the transaction that notes it."""
        if not (waiting := stages.unopened(tournament)):
            return
        open_games, _ = await sessions.count_open(self._db.reader, tournament.server_id, None)
        room = max(0, min(AT_ONCE, SERVER_GAMES - open_games))
        if len(waiting) > room:
            tournament.opens_at = self._now() + INTERVAL
        for table in waiting[:room]:
            table.void = self._now() >= tournament.round_ends_at
            await self._drop_banned(tournament, table)
            table.entrants = [number for number in table.entrants if not tournament.entrants[number].left]
            if not table.settled:
                with suppress(_Erased):
                    await self._open(tournament, table)

    async def collect(self, tournament: Tournament) -> dict[int, SessionState]:
        """Record the results of the round's sessions that have ended, and return the state of each."""
        tables = self.sessions(tournament)
        states = await tournaments.session_states(self._db.reader, tables)
        for session_id, table in tables.items():
            if states[session_id] == "over" and table.result is None and tournament.status == "running":
                try:
                    stages.record(tournament, table, await self._runner.session(session_id))
                except UnreadableSession:
                    table.void = True
        return states

    async def close(self, tournament: Tournament) -> None:
        """End the round's sessions that are still open. A table that has no result even then is void."""
        tables = self.sessions(tournament)
        for session_id, state in (await self.collect(tournament)).items():
            with suppress(UnreadableSession):
                if state == "waiting" and not tables[session_id].void:
                    await self._runner.change(session_id, rounds.unseal)
                elif state != "over":
                    tables[session_id].void = True
                    await self._runner.change(session_id, rounds.call_off, lazy("This game is void."))
        await self.collect(tournament)
        for table in tournament.tables_in(tournament.round):
            table.void |= not table.settled

    async def bring_in_line(self, tournament: Tournament) -> None:
        """Pass on to the sessions whatever has changed: dates, leavers, void games or a cancellation."""
        for table in tournament.tables:
            if table.session_id is not None and (table.void or table.round == tournament.round):
                with suppress(UnreadableSession):
                    await self._bring_in_line(tournament, table, await self._runner.session(table.session_id))
        tournament.tables_behind = False

    async def _bring_in_line(self, tournament: Tournament, table: TournamentTable, session: Session) -> None:
        terms, over = session.tournament, session.status == "over"
        if table.void and session.progress.ranks and not await ratings.is_void(self._db.reader, session.id):
            await self._ratings.void(session)
        if terms is None or table.round != tournament.round:
            return
        if tournament.status == "cancelled":
            if terms.waiting and not table.void:
                await self._runner.change(session.id, rounds.unseal)
            elif not over:
                await self._runner.change(
                    session.id, rounds.call_off, lazy("The tournament has been cancelled.")
                )
        elif table.void and not over and not terms.sealed:
            await self._runner.change(session.id, rounds.call_off, lazy("An organiser has voided this game."))
        elif tournament.status == "running":
            entrants = [tournament.entrants[number] for number in table.entrants]
            leavers = {
                e.discord_id: _DEPARTURES[e.left] for e in entrants if e.left in _DEPARTURES and e.discord_id
            }
            if terms.announced_end != tournament.round_ends_at or (leavers and not over):
                await self._runner.change(session.id, rounds.follow, tournament.round_ends_at, leavers)

    async def _drop_banned(self, tournament: Tournament, table: TournamentTable) -> None:
        """Catch a ban that the tournament has yet to hear of, which would keep the table from opening."""
        for number in table.entrants:
            discord_id = tournament.entrants[number].discord_id or 0
            if await moderation.ban_on(self._db.reader, tournament.server_id, discord_id, self._now()):
                stages.drop(tournament, number, "banned")

    async def _open(self, tournament: Tournament, table: TournamentTable) -> None:
        entrants = [tournament.entrants[number] for number in table.entrants]

        async def note(db: Connection, change: Change) -> None:
            if await tournaments.count_known(db, [e.player_id or 0 for e in entrants]) < len(entrants):
                raise _Erased
            table.session_id = change.session.id
            await tournaments.save(db, tournament)

        terms = round_terms(tournament, table, self._now())
        await self._opening.without_host(
            Place(tournament.server_id, tournament.channel_id),
            tournament.game_id,
            [User(entrant.discord_id or 0, entrant.name, username=entrant.username) for entrant in entrants],
            tournament.config.model_copy(deep=True),
            note,
            terms=terms,
            seed=derive_seed(tournament.secret, table.round, table.deal) if terms.sealed else None,
        )


def round_terms(tournament: Tournament, table: TournamentTable, now: float) -> RoundTerms:
    return RoundTerms(
        tournament_id=tournament.id,
        name=tournament.name,
        round=table.round,
        table=table.number,
        length=tournament.round_length,
        ends_at=tournament.round_ends_at,
        announced_end=tournament.round_ends_at,
        credited=now,
        sealed=GAMES[tournament.game_id].simultaneous,
        time_left=[tournament.round_length * WAITING_SHARE] * len(table.entrants),
        counted_to=now,
    )
