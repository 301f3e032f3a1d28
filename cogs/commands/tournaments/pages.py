"""A started tournament's standings, divisions or bracket, as pages of pictures."""

from collections.abc import Sequence
from functools import partial
from math import ceil
from typing import NamedTuple

from bot.model.tournaments import Tournament, TournamentTable
from bot.service.tournaments import scoring, stages
from bot.service.tournaments.bracket import draw
from bot.service.tournaments.scoring import Row
from cogs.commands.tournaments import wording
from cogs.ui import text
from cogs.ui.controls import Picture
from games.formatting import format_fraction, listed
from games.language import tr, trc, trn
from images import bracket, standings
from images.kit.chrome import alt_text
from images.kit.text import drawable


class Page(NamedTuple):
    picture: Picture
    entrants: list[int]
    """Those whose present position it shows."""


def of(tournament: Tournament, viewer: int | None = None) -> list[Page]:
    """Return the pages, the most important first. `viewer` is an entrant, whose line is marked."""
    if tournament.format == "knockout":
        return _Bracket(tournament).pages()
    divisions = scoring.standings(tournament)
    if tournament.format == "league":
        return [
            _table(tournament, tr("Division {number}", number=n), rows, viewer)
            for n, rows in enumerate(divisions, 1)
        ]
    (rows,) = divisions
    size = ceil(len(rows) / ceil(len(rows) / standings.MOST_LINES))
    parts = [rows[start : start + size] for start in range(0, len(rows), size)]
    return [_table(tournament, wording.stage(tournament), part, viewer) for part in parts]


def _table(tournament: Tournament, stage: str, rows: Sequence[Row], viewer: int | None) -> Page:
    is_league, scored = tournament.format == "league", any(t.result or t.void for t in tournament.tables)
    moves = stages.league_moves(tournament) if is_league and any(row.points for row in rows) else {}
    games = max(len(row.tables) for row in rows) if is_league else len(tournament.round_ends)
    columns = [
        # Translators: headings of narrow columns, short for Game 1 and Round 1.
        tr("G{number}", number=number) if is_league else tr("R{number}", number=number)
        for number in range(1, games + 1)
    ]
    lines, spoken = [], [f"{wording.label(tournament)}. {stage}."]
    for row in rows:
        entrant, move = tournament.entrants[row.entrant], moves.get(row.entrant, 0)
        lines.append(
            standings.Line(
                row.place if scored and (row.points or row.place > 1) else 0,
                _drawn_name(tournament, row.entrant),
                [_cell(table, row.entrant) for table in row.tables],
                str(row.points),
                format_fraction(float(row.opponents)),
                move,
                out=bool(entrant.left),
                own=row.entrant == viewer,
            )
        )
        remark = (
            wording.EXITS[entrant.left]
            if entrant.left
            # Translators: promoted to the division above.
            else {-1: tr("going up"), 1: tr("going down")}.get(move)
        )
        facts = ", ".join(
            str(fact) for fact in (trn("{count} point", "{count} points", row.points), remark) if fact
        )
        spoken.append(f"{row.place}. {text.plain(entrant.name)}: {facts}.")
    paint = partial(
        standings.paint,
        wording.label(tournament),
        stage,
        [*columns, tr("Points"), trc("a narrow column: opponents' points", "Opp.")],
        lines,
    )
    return Page(Picture(paint, alt_text(spoken), "standings.png"), [row.entrant for row in rows])


def _cell(table: TournamentTable, entrant: int) -> standings.Cell:
    points = scoring.points_at(table).get(entrant)
    if points is None:
        return standings.Cell("…")
    if table.void:
        return standings.Cell(str(points))
    if table.result and entrant in table.result.forfeited:
        return standings.Cell("×")
    return standings.Cell(str(points), points / scoring.WIN)


def _drawn_name(tournament: Tournament, number: int) -> str:
    entrant = tournament.entrants[number]
    # Translators: an entrant, named by their place in the seeding.
    return drawable(text.plain(entrant.name), entrant.username, tr("Seed {number}", number=entrant.seed))


class _Bracket:
    """A page is a table and the rounds that lead to it, as far back as fits."""

    def __init__(self, tournament: Tournament) -> None:
        self._tournament = tournament
        seeded = [number for number, entrant in tournament.entrants.items() if entrant.seed]
        self._draw = draw(len(seeded), tournament.table_size)
        self._tables = {(table.round, table.number): table for table in tournament.tables}
        self._latest = {entrant: key for key, table in self._tables.items() for entrant in table.entrants}
        self._depth = max(n for n in range(1, 5) if tournament.table_size**n <= bracket.MOST_PLACES)

    def pages(self) -> list[Page]:
        last, found = len(self._draw), []
        while True:
            first = max(1, last - self._depth + 1)
            if first <= self._tournament.round:
                found += [self._page(first, last, n) for n in range(1, len(self._draw[last - 1]) + 1)]
            if first == 1:
                return found
            last = max(first, self._depth)

    def _page(self, first: int, last: int, number: int) -> Page:
        tournament, shown = self._tournament, list[tuple[int, int]]()
        root = self._branch(first, last, number, shown)
        headings = [wording.round_name(tournament, n) for n in range(first, last + 1)]
        prize = (
            tr("Champion")
            if last == len(self._draw)
            else trc("above who goes on to the next round", "Goes through")
        )
        title, stage = wording.label(tournament), wording.stage(tournament)
        spoken = [
            self._spoken(self._tables[key]) for key in sorted(shown, reverse=True) if key in self._tables
        ]
        paint = partial(bracket.paint, title, stage, headings, root, prize)
        picture = Picture(paint, alt_text([f"{title}. {stage}.", *spoken]), "bracket.png")
        return Page(picture, [entrant for entrant, key in self._latest.items() if key in shown])

    def _branch(
        self, first: int, round_number: int, number: int, shown: list[tuple[int, int]]
    ) -> bracket.Branch:
        """Return a table with its feeders back to round `first`, and note each in `shown`."""
        shown.append((round_number, number))
        drawn, table = self._draw[round_number - 1][number - 1], self._tables.get((round_number, number))
        if round_number == 1:
            by_seed = {entrant.seed: n for n, entrant in self._tournament.entrants.items()}
            seated: list[int | None] = [by_seed[seed] for seed in drawn]
        else:
            seated = [self._winner(self._tables.get((round_number - 1, feeder))) for feeder in drawn]
        places = [self._place(table, entrant) for entrant in seated]
        feeders = drawn if round_number > first else []
        return bracket.Branch(places, [self._branch(first, round_number - 1, n, shown) for n in feeders])

    def _place(self, table: TournamentTable | None, number: int | None) -> bracket.Place:
        if number is None:
            return bracket.Place()
        entrant, won = self._tournament.entrants[number], self._winner(table) == number
        lost = not won and bool(entrant.left or (table and table.settled))
        return bracket.Place(_drawn_name(self._tournament, number), entrant.seed, won, lost)

    def _winner(self, table: TournamentTable | None) -> int | None:
        if table is None or (table.void and table.round == len(self._draw)):
            return None
        return scoring.goes_through(self._tournament, table)

    def _spoken(self, table: TournamentTable) -> str:
        entrants, stage = self._tournament.entrants, wording.round_name(self._tournament, table.round)
        winner = self._winner(table)
        others = listed(text.plain(entrants[n].name) for n in table.entrants if n != winner)
        if winner is not None:
            name = text.plain(entrants[winner].name)
            return (
                # Translators: {stage} is a round, such as Final.
                tr("{stage}: {player} beat {others}.", stage=stage, player=name, others=others)
                if others
                else tr("{stage}: {player} had a bye.", stage=stage, player=name)
            )
        if not others:
            return ""
        return (
            tr("{stage}: none of {players} won.", stage=stage, players=others)
            if table.settled
            else tr("{stage}: {players} are playing.", stage=stage, players=others)
        )
