"""Points, standings and champions, worked out afresh from a tournament's tables."""

from collections import defaultdict
from fractions import Fraction
from typing import NamedTuple

from bot.model.tournaments import Tournament, TournamentTable

WIN = 12
"""Points for beating everyone at a table. Every placing and tie at a table of 2 to 4 is then whole."""


class Row(NamedTuple):
    """One entrant's line in the standings."""

    entrant: int
    place: int
    """Within their division, in a league."""
    points: int
    opponents: Fraction
    """The average points of everyone that they have met."""
    tables: list[TournamentTable]


def points_at(table: TournamentTable) -> dict[int, int]:
    """Return each entrant's share of `WIN`, by the share of the table that they beat. A tie counts half.

    A bye is a win, a forfeit is nothing, and a void game is a tie. A table still in play has no points.
    """
    entrants, result = table.entrants, table.result
    if len(entrants) < 2:
        return dict.fromkeys(entrants, WIN)
    if table.void:
        return dict.fromkeys(entrants, WIN // 2)
    if result is None:
        return {}
    rank = dict(zip(entrants, result.ranks, strict=True))
    points = dict.fromkeys(entrants, 0)
    for entrant in set(entrants) - set(result.forfeited):
        rivals = [other for other in entrants if other != entrant]
        beaten = [other for other in rivals if other in result.forfeited or rank[other] > rank[entrant]]
        level = [other for other in rivals if other not in beaten and rank[other] == rank[entrant]]
        points[entrant] = WIN * (2 * len(beaten) + len(level)) // (2 * len(rivals))
    return points


def goes_through(tournament: Tournament, table: TournamentTable) -> int | None:
    """Return who wins a knockout table: of those who are still in, the best placed, then the better seed."""
    later = {entrant for other in tournament.tables_in(table.round + 1) for entrant in other.entrants}
    if table.round < tournament.round:
        return next((entrant for entrant in table.entrants if entrant in later), None)
    points, entrants = points_at(table), tournament.entrants
    forfeited = table.result.forfeited if table.result and not table.void else []
    eligible = [entrant for entrant in points if entrant not in forfeited and not entrants[entrant].left]
    return min(eligible, key=lambda entrant: (-points[entrant], entrants[entrant].seed), default=None)


def standings(tournament: Tournament) -> list[list[Row]]:
    """Return each division's rows, best first. Only a league has more than one division."""
    tables: dict[int, list[TournamentTable]] = defaultdict(list)
    points: dict[int, int] = defaultdict(int)
    for table in tournament.tables:
        scored = points_at(table)
        for entrant in table.entrants:
            tables[entrant].append(table)
            points[entrant] += scored.get(entrant, 0)
    divisions: dict[int, list[Row]] = defaultdict(list)
    for number, entered in sorted(tournament.entrants.items(), key=lambda item: item[1].seed):
        if entered.seed:
            counted = [table for table in tables[number] if table.result and not table.void]
            met = [points[other] for table in counted for other in table.entrants if other != number]
            row = Row(number, 0, points[number], Fraction(sum(met), len(met) or 1), tables[number])
            divisions[entered.division or 0].append(row)
    return [_placed(tournament, divisions[level]) for level in sorted(divisions)]


def champions(tournament: Tournament) -> list[int]:
    """Return who holds the title of a tournament that is over. Entrants who cannot be parted share it."""
    if tournament.status != "over" or not tournament.tables:
        return []
    if tournament.format == "knockout":
        final = tournament.tables[-1]
        winner = None if final.void else goes_through(tournament, final)
        return [] if winner is None else [winner]
    top = [row for row in standings(tournament)[0] if row.place == 1 and row.points]
    proven = [row.entrant for row in top if any(table.result and not table.void for table in row.tables)]
    return [entrant for entrant in proven if not tournament.entrants[entrant].left]


def _placed(tournament: Tournament, rows: list[Row]) -> list[Row]:
    """Give rows their places. Equal ones stay in the order of their seeds."""
    merits = {row.entrant: _merit(tournament, row) for row in rows}
    best_first = sorted(merits.values(), reverse=True)
    placed = [row._replace(place=1 + best_first.index(merits[row.entrant])) for row in rows]
    return sorted(placed, key=lambda row: row.place)


def _merit(tournament: Tournament, row: Row) -> tuple[int, int, int | Fraction]:
    if tournament.format != "knockout":
        return not tournament.entrants[row.entrant].left, row.points, row.opponents
    if not row.tables:  # They left before their first table opened.
        return 0, False, 0
    last = row.tables[-1]
    through = not last.settled or goes_through(tournament, last) == row.entrant
    return last.round, through, 0 if through else points_at(last)[row.entrant]
