"""The operations on a tournament that cogs may call. Cogs check who is an organiser."""

from collections.abc import Sequence
from itertools import count

from bot.errors import NoSuchTournament
from bot.model.actors import Place, User
from bot.model.moderation import Ban, Intervention
from bot.model.session import Session
from bot.model.tournaments import OPEN, Listing, Tournament, TournamentFormat, TournamentStatus
from bot.service.running.eligibility import require_not_banned
from bot.service.running.opening import Opening
from bot.service.scheduling.timers import Now
from bot.service.tournaments import schedule, stages, terms
from bot.service.tournaments.director import Director, Edit
from bot.service.tournaments.terms import TournamentOptions
from bot.store.queries import tournaments
from bot.store.sqlite.database import Database
from games.formatting import format_duration, listed
from games.language import tr
from games.model import Refusal
from games.reading import Unreadable, quoted, squash
from games.time_units import DAY

MOST_OPEN = 5
"""In one server."""
LISTED = 100
EXTENSIONS = (60, 30 * DAY)


class TournamentService:
    def __init__(self, db: Database, director: Director, opening: Opening, now: Now) -> None:
        self._db = db
        self._director = director
        self._opening = opening
        self._now = now

    async def get(self, server_id: int, tournament_id: int) -> Tournament:
        """Return one of a server's tournaments, without its secret."""
        tournament = (await self._director.load(tournament_id)).tournament
        if tournament.server_id != server_id:
            raise NoSuchTournament
        return tournament.model_copy(update={"secret": ""})

    async def in_server(self, server_id: int) -> list[Listing]:
        return await tournaments.in_server(self._db.reader, server_id, LISTED)

    async def find(
        self, server_id: int, name: str | None, wanted: Sequence[Sequence[TournamentStatus]]
    ) -> int:
        """Return the tournament that a command means, from the first group of statuses that has any."""
        found = await self.in_server(server_id)
        if name is not None:
            if by_number := [one for one in found if name.strip() == f"#{one.id}"]:
                return by_number[0].id
            found = [one for one in found if _same(one.name, name)]
        if not found and name is not None:
            raise Unreadable(
                tr("There is no tournament called {text}. `/tournament list` shows them.", text=quoted(name))
            )
        if not found:
            raise Refusal(
                tr("This server has no tournament yet. An organiser opens one with `/tournament new`.")
            )
        for statuses in wanted:
            suitable = [one for one in found if one.status in statuses]
            names = [quoted(one.name) for one in suitable if one.status in OPEN]
            if len(names) > 1:
                raise Refusal(tr("Say which tournament with `name`: {names}.", names=listed(names, "or")))
            if suitable:
                return suitable[0].id
        return found[0].id

    async def require_round_closed(self, session: Session) -> None:
        """Refuse the ace's help with a game whose tournament round is still being played."""
        if seated := session.tournament:
            tournament = await self.get(session.server_id, seated.tournament_id)
            if tournament.status == "running" and tournament.round == seated.round:
                raise Refusal(tr("A tournament game cannot be reviewed until its round closes."))

    async def create(
        self, place: Place, game_id: str, format_: TournamentFormat, chosen: TournamentOptions
    ) -> Tournament:
        await self._opening.require_allowed(place)
        edit = Edit(tournament := terms.draw_up(place, game_id, format_, chosen, self._now()))
        async with self._db.transaction() as db:
            latest = await tournaments.in_server(db, place.server_id, MOST_OPEN)
            taken = [one.name for one in latest if one.status in OPEN]
            if len(taken) >= MOST_OPEN:
                raise Refusal(
                    tr(
                        "A server can have {most} open tournaments. `/tournament list` shows them.",
                        most=MOST_OPEN,
                    )
                )
            names = (tournament.name if n == 1 else f"{tournament.name} {n}" for n in count(1))
            free = next(name for name in names if not any(_same(name, other) for other in taken))
            if chosen.name is not None and free != tournament.name:
                raise Refusal(
                    tr(
                        "An open tournament is already called {text}. Choose another name.",
                        text=quoted(chosen.name),
                    )
                )
            tournament.name = free
            edit.update_sign_up()
            await self._director.save(db, edit, tournament.starts_at)
        return await self.get(place.server_id, tournament.id)

    async def join(self, tournament_id: int, actor: User) -> None:
        async with self._director.editing(tournament_id) as edit:
            await require_not_banned(
                self._db.reader, edit.tournament.server_id, actor.discord_id, self._now()
            )
            stages.enter(edit.tournament, actor)
            edit.update_sign_up()

    async def leave(self, tournament_id: int, actor: User) -> None:
        async with self._director.editing(tournament_id) as edit:
            stages.require_open(edit.tournament)
            number = edit.tournament.number_of(actor.discord_id)
            if number not in stages.still_in(edit.tournament) or number is None:
                raise Refusal(tr("You are not in this tournament."))
            stages.drop(edit.tournament, number, "withdrawn")
            edit.update_sign_up()

    async def start(self, tournament_id: int) -> None:
        """Start ahead of time, which brings every date forward."""
        async with self._director.editing(tournament_id) as edit:
            tournament = edit.tournament
            stages.require_open(tournament)
            if tournament.status != "signup":
                raise Refusal(tr("That tournament has already started."))
            if len(stages.still_in(tournament)) < 2:
                raise Refusal(tr("A tournament needs 2 entrants to start."))
            schedule.move(tournament, self._now() - tournament.starts_at)

    async def extend(self, tournament_id: int, actor: User, seconds: int) -> None:
        """Put back the start, or the end of the round in play, and every date after it."""
        if not EXTENSIONS[0] <= seconds <= EXTENSIONS[1]:
            least, most = map(format_duration, EXTENSIONS)
            raise Refusal(
                tr("The dates can be put back by {least} to {most} at a time.", least=least, most=most)
            )
        async with self._director.editing(tournament_id) as edit:
            stages.require_open(edit.tournament)
            schedule.move(edit.tournament, seconds)
            edit.interventions.append(Intervention(self._now(), "extend_tournament", actor, seconds=seconds))
            edit.announce("tournament_dates", outage=False)
            edit.update_sign_up()

    async def cancel(self, tournament_id: int, actor: User) -> None:
        async with self._director.editing(tournament_id) as edit:
            stages.require_open(edit.tournament)
            edit.tournament.status, edit.tournament.tables_behind = "cancelled", True
            edit.interventions.append(Intervention(self._now(), "cancel_tournament", actor))
            edit.announce("tournament_cancelled", too_few=False)
            edit.update_sign_up()

    async def remove(self, tournament_id: int, actor: User, player: User) -> None:
        """Take an entrant out for good. After the end, that takes away their place and any title."""
        async with self._director.editing(tournament_id) as edit:
            number = edit.tournament.number_of(player.discord_id)
            if number not in stages.still_in(edit.tournament) or number is None:
                raise Refusal(tr("They are not in this tournament."))
            if stages.share_table(edit.tournament, number, actor.discord_id):
                raise Refusal(tr("You are playing at their table, so removing them takes another organiser."))
            stages.drop(edit.tournament, number, "removed")
            edit.interventions.append(Intervention(self._now(), "remove_entrant", actor, player))
            edit.announce("tournament_ruling", entrant=number)
            edit.update_sign_up()

    async def ban(self, ban: Ban, discord_id: int) -> None:
        """Take a user out of a server's open tournaments, but not of one at their moderator's own table.

        There they stay until their next table is due to open.
        """
        for tournament_id in await tournaments.entered_by(self._db.reader, discord_id, ban.server_id):
            async with self._director.editing(tournament_id) as edit:
                number = edit.tournament.number_of(discord_id)
                if number is None or number not in stages.still_in(edit.tournament):
                    continue
                if not stages.share_table(edit.tournament, number, ban.moderator_id):
                    stages.drop(edit.tournament, number, "banned")
                    edit.update_sign_up()

    def check_void(self, session: Session, actor: User) -> None:
        if session.seat_of(actor.discord_id) is not None:
            raise Refusal(tr("You have a seat in that game, so voiding it takes another organiser."))

    async def void(self, session: Session, actor: User) -> None:
        """Strike one game from its tournament and from the ratings. One that is in play is ended."""
        assert session.tournament is not None
        self.check_void(session, actor)
        async with self._director.editing(session.tournament.tournament_id) as edit:
            table = next(table for table in edit.tournament.tables if table.session_id == session.id)
            if table.void:
                raise Refusal(tr("Game {number} is already void.", number=session.id))
            table.void = edit.tournament.tables_behind = True
            edit.interventions.append(Intervention(self._now(), "void", actor, session_id=session.id))
            edit.announce("tournament_ruling", session_id=session.id)
            edit.update_sign_up()


def _same(name: str, other: str) -> bool:
    return squash(name) == squash(other)
