"""A tournament's results as CSV, with a row for each entrant."""

import csv
import io

from bot.model.tournaments import Tournament, TournamentTable
from bot.service.tournaments import scoring
from cogs.commands.tournaments import wording
from cogs.ui import text
from games.language import ENGLISH, call_in

_HEADINGS = ("division", "place", "name", "seed", "points", "opponents_points", "status")


def results(tournament: Tournament) -> bytes:
    divisions, champions = scoring.standings(tournament), scoring.champions(tournament)
    games = range(1, max(len(row.tables) for rows in divisions for row in rows) + 1)
    written = io.StringIO()
    writer = csv.writer(written, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerow(
        [*_HEADINGS, *(f"game_{n}_{part}" for n in games for part in ("number", "points", "note"))]
    )
    for division, rows in enumerate(divisions, 1):
        for row in rows:
            entrant = tournament.entrants[row.entrant]
            status = (
                call_in(ENGLISH, str, wording.EXITS[entrant.left])
                if entrant.left
                else "champion"
                if row.entrant in champions
                else ""
            )
            figures = (entrant.seed, row.points, round(float(row.opponents), 2), status)
            played = [cell for table in row.tables for cell in _game(table, row.entrant)]
            played += [""] * (3 * len(games) - len(played))
            writer.writerow([division, row.place, _as_text(entrant.name), *figures, *played])
    # Without the byte order mark, Excel reads the file in the local code page.
    return written.getvalue().encode("utf-8-sig")


def _as_text(name: str) -> str:
    """Put an apostrophe before a name that a spreadsheet could take for a formula, a number or a date."""
    name = text.plain(name)
    return name if name[0].isalpha() else f"'{name}"


def _game(table: TournamentTable, entrant: int) -> tuple[int | str, int | str, str]:
    return table.session_id or "", scoring.points_at(table).get(entrant, ""), _note(table, entrant)


def _note(table: TournamentTable, entrant: int) -> str:
    if len(table.entrants) < 2:
        return "bye"
    if table.void:
        return "void"
    if table.result is None:
        return "unfinished"
    if entrant in table.result.forfeited:
        return "forfeit"
    return "played out by captains" if table.result.played_out else ""
