"""Takes a tournament from stage to stage: entry, the start, each round, and the end."""

from collections.abc import Mapping

from bot.model.actors import User
from bot.model.session import Session
from bot.model.tournaments import Entrant, Exit, TableResult, Tournament, TournamentTable
from bot.service.tournaments import bracket, divisions, pairing, schedule, scoring
from games.chance import new_seed
from games.language import tr
from games.model import Refusal

MOST_ENTRANTS = 256
MOST_IN_HEADS_UP_LEAGUE = 64
"""They play 224 games at once, each with its thread."""


def capacity(tournament: Tournament) -> int:
    if tournament.format == "knockout":
        return min(MOST_ENTRANTS, int(tournament.table_size**tournament.rounds))
    if tournament.format == "league" and tournament.table_size == 2:
        return MOST_IN_HEADS_UP_LEAGUE
    return MOST_ENTRANTS


def still_in(tournament: Tournament) -> list[int]:
    """Return the entrants who have not left, with a league's newcomers."""
    return [number for number, entrant in tournament.entrants.items() if not entrant.left]


def share_table(tournament: Tournament, entrant: int, discord_id: int | None) -> bool:
    """Return whether a user is at an entrant's table in the latest round.

    A table that has been played counts too, since its loser goes through if its winner is taken out.
    """
    if discord_id is None:
        return False
    pair = {entrant, tournament.number_of(discord_id)}
    return any(pair <= set(table.entrants) for table in tournament.tables_in(tournament.round))


def enter(tournament: Tournament, user: User) -> None:
    """Sign a user up. In a league that has started, they wait for the next season."""
    require_open(tournament)
    if (number := tournament.number_of(user.discord_id)) is not None:
        if tournament.entrants[number].left:
            raise Refusal(tr("You are out of this tournament, and cannot enter it again."))
        raise Refusal(tr("You have already entered this tournament."))
    if tournament.status == "running" and tournament.format != "league":
        raise Refusal(tr("This tournament has started, so sign-up is closed."))
    if len(still_in(tournament)) >= (most := capacity(tournament)):
        raise Refusal(tr("This tournament is full: it takes {most} entrants at most.", most=most))
    number = max(tournament.entrants, default=0) + 1
    tournament.entrants[number] = Entrant(name=user.name, username=user.username, discord_id=user.discord_id)


def drop(tournament: Tournament, number: int, how: Exit) -> None:
    """Take an entrant out. One who withdraws before they have been paired leaves no trace, and may return."""
    entrant = tournament.entrants[number]
    if how == "withdrawn" and not entrant.seed:
        del tournament.entrants[number]
    else:
        entrant.left, tournament.tables_behind = how, True


def erased(tournament: Tournament) -> list[int]:
    """Return the entrants of an open tournament who have been erased, and have yet to be dropped."""
    remaining = still_in(tournament) if tournament.is_open else []
    return [number for number in remaining if tournament.entrants[number].discord_id is None]


def start(tournament: Tournament, ratings: Mapping[int, int]) -> None:
    """Seed two or more entrants by their ratings, which are by entrant, and seat the first round."""
    entrants = tournament.entrants
    # A league's returning entrants were entered in the order that they earned.
    returning = [number for number in still_in(tournament) if entrants[number].division is not None]
    new = sorted((n for n in still_in(tournament) if n not in returning), key=lambda n: -ratings[n])
    for seed, number in enumerate([*returning, *new], 1):
        entrants[number].seed = seed
    if tournament.format == "league":
        levels = sorted({entrants[number].division or 0 for number in returning}) or [0]
        wanted = [[number for number in returning if entrants[number].division == level] for level in levels]
        wanted[-1] += new
        for level, division in enumerate(divisions.form(wanted)):
            for number in division:
                entrants[number].division = level
    elif tournament.format == "knockout":
        del tournament.round_ends[bracket.rounds_needed(len(returning + new), tournament.table_size) :]
    tournament.status = "running"
    _seat_round(tournament)


def unopened(tournament: Tournament) -> list[TournamentTable]:
    return [t for t in tournament.tables_in(tournament.round) if t.session_id is None and not t.settled]


def record(tournament: Tournament, table: TournamentTable, session: Session) -> None:
    """Note how a table's session ended, and drop whoever vanished from it."""
    seated = list(zip(table.entrants, session.seats, strict=True))
    table.result = TableResult(
        ranks=session.progress.ranks or [1] * len(seated),
        forfeited=[number for number, seat in seated if seat.left or seat.covered],
        played=[number for number, seat in seated if seat.seen_at],
        played_out=session.finished_by_captains,
    )
    # Nobody moved and nobody missed a turn, so the table could not be reached.
    table.void |= not (session.progress.ranks or table.result.played or table.result.forfeited)
    for number, seat in seated:
        # A league's games run together, so silence in one of them is not yet silence in all.
        silent = seat.covered and tournament.format != "league" and not table.void
        if (silent or seat.left == "gone") and not tournament.entrants[number].left:
            drop(tournament, number, "vanished")


def close_round(tournament: Tournament) -> None:
    """Seat the next round, or end the tournament. Every table has been settled."""
    if tournament.format == "league":
        for number in still_in(tournament):
            tables = [table for table in tournament.tables if number in table.entrants and not table.void]
            if tables and not any(table.result and number in table.result.played for table in tables):
                tournament.entrants[number].left = "vanished"
    too_few = tournament.format == "swiss" and len(still_in(tournament)) < 2
    if too_few or tournament.round == len(tournament.round_ends):
        tournament.status = "over"
    else:
        _seat_round(tournament)


def league_moves(tournament: Tournament) -> dict[int, int]:
    """Return `divisions.moves` for a league's standings as they are."""
    finished = [[row.entrant for row in rows] for rows in scoring.standings(tournament)]
    return divisions.moves(finished, still_in(tournament))


def next_season(last: Tournament, now: float) -> Tournament:
    """Return the sign-up for a league's next season, with everyone who stays in it already entered."""
    moves, entrants = league_moves(last), last.entrants
    level = {number: (entrants[number].division or 0) + move for number, move in moves.items()}
    # If a division has to shed someone, it is not someone who has just earned their place in it.
    order = sorted(moves, key=lambda number: (level[number], moves[number] == 0))
    order += [number for number in still_in(last) if number not in moves]
    starts_at = schedule.on_the_hour(now + schedule.BETWEEN_SEASONS)
    terms = last.model_dump(include={"channel_id", "game_id", "format", "config", "table_size", "rounds"})
    return Tournament(
        **terms,
        server_id=last.server_id,
        name=last.name,
        season=last.season + 1,
        round_length=last.round_length,
        secret=new_seed().hex(),
        starts_at=starts_at,
        credited=starts_at,
        round_ends=schedule.round_ends(starts_at, last.round_length, 1),
        entrants={
            new: entrants[old].model_copy(update={"seed": 0, "division": level.get(old)})
            for new, old in enumerate(order, 1)
        },
    )


def require_open(tournament: Tournament) -> None:
    if tournament.status == "over":
        raise Refusal(tr("That tournament is over. `/tournament list` shows the open ones."))
    if tournament.status == "cancelled":
        raise Refusal(tr("That tournament was cancelled. `/tournament list` shows the open ones."))


def _seat_round(tournament: Tournament) -> None:
    seat = {"swiss": _swiss, "knockout": _knockout, "league": _league}[tournament.format]
    seated = [(deal, group) for deal, groups in enumerate(seat(tournament)) for group in groups]
    tournament.round += 1
    tournament.tables += [
        TournamentTable(round=tournament.round, number=number, entrants=group, deal=deal)
        for number, (deal, group) in enumerate(seated, 1)
    ]


def _swiss(tournament: Tournament) -> list[list[pairing.Group]]:
    rows = [row for row in scoring.standings(tournament)[0] if not tournament.entrants[row.entrant].left]
    points, earlier = {row.entrant: row.points for row in rows}, [t.entrants for t in tournament.tables]
    return [pairing.pair(list(points), points, earlier, tournament.table_size)]


def _knockout(tournament: Tournament) -> list[list[pairing.Group]]:
    places: dict[int, int | None] = {e.seed: number for number, e in tournament.entrants.items() if e.seed}
    drawn = bracket.draw(len(places), tournament.table_size)[tournament.round]
    if tournament.round:
        places = {
            t.number: scoring.goes_through(tournament, t) for t in tournament.tables_in(tournament.round)
        }
    groups = [[number for place in group if (number := places[place]) is not None] for group in drawn]
    return [pairing.rotate_seats(groups, [table.entrants for table in tournament.tables])]


def _league(tournament: Tournament) -> list[list[pairing.Group]]:
    sets: dict[int, list[pairing.Group]] = {}
    for rows in scoring.standings(tournament):
        games = divisions.games([row.entrant for row in rows], tournament.table_size, tournament.rounds)
        for deal, groups in enumerate(games):
            sets.setdefault(deal, []).extend(groups)
    return list(sets.values())
