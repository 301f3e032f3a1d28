"""Reads one page of a leaderboard, as lines for its picture and facts for its text."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from typing import NamedTuple, cast

from bot.model.paging import nearest_page
from bot.model.ratings import ALL_TIME, LeaderboardRow, Scope
from bot.service.app import Service
from bot.service.history.daily_tables import PERFECT, Period
from bot.service.history.rating_model import PROVISIONAL_GAMES
from cogs.commands.stats import tables
from cogs.ui import text
from games.formatting import format_date, format_fraction, format_ordinal, listed
from games.language import tr, trc, trn
from games.model import ranks
from images.departures import Line

CHAMPIONS_NAMED = 4
EVERYONE = 0
"""The reader of a table that is shown to the channel, where no row is anyone's own."""


class Entry(NamedTuple):
    line: Line
    facts: str
    discord_id: int | None


@dataclass
class Listing:
    headings: tuple[str, str]
    entries: list[Entry]
    page: int
    pages: int
    empty: str
    notes: list[str] = field(default_factory=list)


async def ratings(
    service: Service, server_id: int, game_id: str, table: str, page: int, reader: int
) -> Listing:
    scope = Scope(game_id, ALL_TIME if table == tables.ALL_TIME_ID else table)
    found = await service.ratings.leaderboard(server_id, scope, page, reader)
    entries = [rated_entry(row, row == found.own) for row in found.rows]
    empty = tr("No rated game yet. One between two or more people starts the table.")
    listing = Listing(
        (tr("Rating"), trc("a column: games won", "Won")), entries, found.page, found.pages, empty
    )
    if any(row.games < PROVISIONAL_GAMES for row in found.rows):
        listing.notes.append(
            "-# "
            + tr(
                "A rating is provisional (NEW) until its {ordinal} game.",
                ordinal=format_ordinal(PROVISIONAL_GAMES),
            )
        )
    if entries and found.own is None and reader != EVERYONE:
        listing.notes.append("-# " + tr("You are not on this table yet."))
    if found.champions:
        past = [f"{tables.season_name(season)} {_champions(names)}" for season, names in found.champions]
        listing.notes.append("🏆 " + tr("Past champions: {champions}", champions=" · ".join(past)))
    return listing


def _champions(names: list[str]) -> str:
    if len(names) > CHAMPIONS_NAMED:
        return trn("{count} player, level on points", "{count} players, level on points", len(names))
    return listed(text.escaped(name, 20) for name in names)


def rated_entry(row: LeaderboardRow, own: bool) -> Entry:
    new = row.games < PROVISIONAL_GAMES
    # Translators: on the leaderboard's picture, seven letters at most, as are LEADER and WINNER.
    remark = tr("NEW") if new else tr("LEADER") if row.rank == 1 else ""
    points, wins, games = row.points, row.wins, row.games
    facts = (
        tr("{points} (provisional), won {wins} of {games}", points=points, wins=wins, games=games)
        if new
        else tr("{points}, won {wins} of {games}", points=points, wins=wins, games=games)
    )
    return Entry(
        Line(str(row.rank), row.name, str(row.points), str(row.wins), remark, own, row.username),
        facts,
        row.discord_id,
    )


async def daily(
    service: Service, server_id: int, game_id: str, table: str, page: int, reader: int
) -> Listing:
    entries, notes = [], []
    if table == "today":
        day, headings = await service.solo.today(server_id, game_id), (tr("Score"), "")
        for t in day.tries:
            # Translators: on the leaderboard's picture, seven letters at most: finished, playing or stopped.
            state = tr("LANDED") if t.rank else tr("FLYING") if t.playing else tr("GAVE UP")
            line = Line(
                str(t.rank or "-"), t.name, str(t.score or ""), "", state, t.discord_id == reader, t.username
            )
            entries.append(
                Entry(
                    line,
                    str(t.score) if t.rank else tr("still playing") if t.playing else tr("no score"),
                    None,
                )
            )
        notes.append(
            "-# "
            + tr(
                "`/{command} daily` is your one try. The day turns {when}.",
                command=game_id,
                when=text.timestamp(day.closes_at),
            )
        )
    elif table in ("week", "month"):
        headings, today = (tr("Points"), tr("Days")), await service.solo.today(server_id, game_id)
        for row in await service.daily_tables.table(server_id, game_id, cast(Period, table), today.day):
            own = row.discord_id == reader
            line = Line(str(row.rank), row.name, str(row.points), str(row.days), "", own, row.username)
            # Translators: {behind} is the average gap to a deal's best score.
            facts = trn(
                "{points} in {count} day, {behind} off the best",
                "{points} in {count} days, {behind} off the best",
                row.days,
                points=row.points,
                behind=format_fraction(row.behind / row.days),
            )
            entries.append(Entry(line, facts, None))
        notes.append(
            "-# "
            + tr(
                "A deal's best possible score earns {points}, and each point short of it one less.",
                points=PERFECT,
            )
        )
    elif table == "best":
        headings = (tr("Score"), "")
        for best in await service.solo.bests(server_id, game_id):
            line = Line(
                str(best.rank), best.name, str(best.score), "", "", best.discord_id == reader, best.username
            )
            entries.append(
                Entry(
                    line,
                    tr(
                        "{score} on {date}",
                        score=best.score,
                        date=format_date(datetime.fromtimestamp(best.at, UTC), "yMMMd"),
                    ),
                    best.discord_id,
                )
            )
    else:
        streaks, headings = (
            await service.solo.streaks(server_id, game_id),
            (tr("Days"), trc("a column: the longest streak", "Best")),
        )
        for rank, s in zip(ranks([(s.current, s.longest) for s in streaks]), streaks, strict=True):
            line = Line(
                str(rank), s.name, str(s.current), str(s.longest), "", s.discord_id == reader, s.username
            )
            entries.append(
                Entry(
                    line,
                    # Translators: a streak of daily deals, and the longest so far.
                    trn(
                        "{count} day running, {longest} at best",
                        "{count} days running, {longest} at best",
                        s.current,
                        longest=s.longest,
                    ),
                    s.discord_id,
                )
            )
    paging = nearest_page(page, len(entries))
    shown = [entry for n, entry in enumerate(entries) if n in paging.rows or entry.line.own]
    return Listing(
        headings,
        shown,
        paging.page,
        paging.pages,
        tr("Nobody yet. `/{command} daily` starts the table.", command=game_id),
        notes,
    )
