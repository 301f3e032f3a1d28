"""`/leaderboard`: a departures board, with the same facts in text."""

import re
from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import partial
from typing import NamedTuple, cast

from discord import app_commands
from discord.ext import commands

from bot.model.paging import nearest_page
from bot.model.ratings import ALL_TIME, OVERALL, LeaderboardRow, Scope
from bot.service.app import Service
from bot.service.history.daily_tables import PERFECT, Period
from bot.service.history.rating_model import PROVISIONAL_GAMES
from cogs.commands.stats import sharing
from cogs.interactions import replies
from cogs.interactions.handlers import handler
from cogs.interactions.languages import in_public
from cogs.interactions.replies import Interaction
from cogs.messages.welcome import PLAY
from cogs.ui import text
from cogs.ui.autocomplete import GAME_CHOICES, Choices, matching
from cogs.ui.controls import MENU_SIZE, Button, Control, Handler, Item, Menu, Message, Picture
from games.formatting import format_date, format_fraction, format_ordinal, listed
from games.language import lazy, tr, trc, trn
from games.model import ranks
from games.reading import Unreadable, quoted, squash
from games.registry import GAMES
from images import departures
from images.departures import Line

_DAILY = {
    "today": lazy("Today's deal"),
    "week": lazy("This week"),
    "month": lazy("This month"),
    "best": lazy("Best scores"),
    "streaks": lazy("Streaks"),
}
"""The further tables of a game that can be played alone."""
_ALL_TIME = "all"

_LOOKUP_ROUNDS = 3
_CHAMPIONS_NAMED = 4
_EVERYONE = 0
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


@handler("leaderboard")
async def show(
    interaction: Interaction, _: int, game_id: str = OVERALL, table: str = "", page: int = 0
) -> None:
    await replies.show(interaction, await _panel(interaction, game_id, table, page, interaction.user.id))


@handler("share_leaderboard")
async def share(
    interaction: Interaction, _: int, game_id: str = OVERALL, table: str = "", page: int = 0
) -> None:
    with in_public(interaction):
        panel = await _panel(interaction, game_id, table, page, _EVERYONE)
    await sharing.share(interaction, panel)


async def champions(service: Service, server_id: int, season: str) -> Message | None:
    """Return a finished season's champions with its final table, or None if no game was rated in it."""
    lines, picture = ["## 🏆 " + tr("The champions of {season}", season=_season_name(season))], None
    for game_id, title in {
        OVERALL: tr("All games"),
        **{game.id: game.title for game in GAMES.values()},
    }.items():
        rows = (await service.ratings.leaderboard(server_id, Scope(game_id, season), 0, _EVERYONE)).rows
        if names := [text.bold(row.name) for row in rows[:_CHAMPIONS_NAMED] if row.rank == 1]:
            lines.append(f"{title}: {listed(names)} · {rows[0].points}")
        if rows and game_id == OVERALL:
            table = [
                _rated(row, False).line._replace(
                    remark=tr("WINNER") if row.rank == 1 else "", own=row.rank == 1
                )
                for row in rows
            ]
            alt = " ".join(f"{row.rank} {row.name}: {row.points}." for row in rows)
            heading = f"{_season_name(season)} · " + tr("Final table")
            paint = partial(
                departures.paint, heading, (tr("Rating"), trc("a column: games won", "Won")), table
            )
            picture = Picture(paint, f"{heading}. {alt}", "champions.png")
    lines.append("-# " + tr("A new season has begun, and everyone starts it level."))
    return Message("\n".join(lines), [PLAY], picture) if picture else None


async def _panel(interaction: Interaction, game_id: str, table: str, page: int, reader: int) -> Message:
    service, server_id = interaction.client.service, replies.place(interaction).server_id
    read = _daily if table in _DAILY else _ratings
    await service.members.seen(server_id, replies.user(interaction))
    listing = await read(service, server_id, game_id, table, page, reader)
    # Dropping those who have left brings others onto the page, who are then looked up too.
    for _ in range(_LOOKUP_ROUNDS):
        if not await service.members.refresh(
            server_id, [e.discord_id for e in listing.entries if e.discord_id]
        ):
            break
        listing = await read(service, server_id, game_id, table, page, reader)
    tables = await _tables(service, server_id, game_id)
    games = {OVERALL: tr("All games")} | {game.id: game.title for game in GAMES.values()}
    title = f"{games[game_id]} · {tables.get(table) or _season_name(table)}"
    lines = [f"## 🛫 {title}", *([_format(entry) for entry in listing.entries] or [listing.empty])]
    alt = " ".join(f"{e.line.rank} {e.line.name}: {e.facts}." for e in listing.entries) or listing.empty
    paint = partial(departures.paint, title, listing.headings, [entry.line for entry in listing.entries])
    controls: list[Control] = [
        Menu(
            tr("Game"),
            [Item(name, _target(id_, _default(id_)), selected=id_ == game_id) for id_, name in games.items()],
        ),
        Menu(
            trc("menu: a leaderboard", "Table"),
            [Item(name, _target(game_id, id_), selected=id_ == table) for id_, name in tables.items()],
        ),
    ]
    if listing.pages > 1:
        controls += [
            Button(
                # Translators: a button that turns to the page of better ranks. Lower turns the other way.
                tr("Higher"),
                _target(game_id, table, listing.page - 1),
                emoji="◀️",
                disabled=not listing.page,
            ),
            Button(
                tr("Lower"),
                _target(game_id, table, listing.page + 1),
                emoji="▶️",
                disabled=listing.page + 1 == listing.pages,
            ),
        ]
        listing.notes.append("-# " + tr("Page {page} of {pages}", page=listing.page + 1, pages=listing.pages))
    if listing.entries:
        controls.append(sharing.button(Handler("share_leaderboard", f"{game_id}/{table}/{page}")))
    picture = Picture(paint, f"{title}. {alt}", "leaderboard.png")
    return Message("\n".join(lines + listing.notes), controls, picture)


async def _ratings(
    service: Service, server_id: int, game_id: str, table: str, page: int, reader: int
) -> Listing:
    scope = Scope(game_id, ALL_TIME if table == _ALL_TIME else table)
    found = await service.ratings.leaderboard(server_id, scope, page, reader)
    entries = [_rated(row, row == found.own) for row in found.rows]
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
    if entries and found.own is None and reader != _EVERYONE:
        listing.notes.append("-# " + tr("You are not on this table yet."))
    if found.champions:
        past = [f"{_season_name(season)} {_champions(names)}" for season, names in found.champions]
        listing.notes.append("🏆 " + tr("Past champions: {champions}", champions=" · ".join(past)))
    return listing


def _champions(names: list[str]) -> str:
    if len(names) > _CHAMPIONS_NAMED:
        return trn("{count} player, level on points", "{count} players, level on points", len(names))
    return listed(text.escaped(name, 20) for name in names)


def _rated(row: LeaderboardRow, own: bool) -> Entry:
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


async def _daily(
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


def _format(entry: Entry) -> str:
    line = entry.line
    place = text.place(int(line.rank)) if line.rank.isdecimal() else "·"
    you = " ←\N{NO-BREAK SPACE}" + trc("marks the reader's row in a table", "you") if line.own else ""
    return f"{place} {text.bold(line.name, 24)} · {entry.facts}{you}"


async def _tables(service: Service, server_id: int, game_id: str) -> dict[str, str]:
    """Return the leaderboards that a game has here, by id."""
    current = service.ratings.season
    seasons = dict.fromkeys([current, *await service.ratings.seasons(server_id, game_id)])
    solo = _default(game_id) in _DAILY
    tables = {**(_DAILY if solo else {}), _ALL_TIME: tr("Matches, all time") if solo else tr("All time")}
    tables |= {season: _season_name(season) for season in seasons}
    tables[current] = tr("{season} (this season)", season=tables[current])
    return dict(list(tables.items())[:MENU_SIZE])


def _default(game_id: str) -> str:
    return "today" if game_id and 1 in GAMES[game_id].players else _ALL_TIME


def _target(game_id: str, table: str, page: int = 0) -> Handler:
    return Handler("leaderboard", f"{game_id}/{table}/{page}")


def _season_name(season: str) -> str:
    year, _, quarter = season.partition("-Q")
    # Translators: a season of the leaderboard, which is a quarter of a year.
    return tr("{year} Q{quarter}", year=year, quarter=quarter)


def _parse_table(typed: str, game_id: str, current: str) -> str:
    word = squash(typed)
    if found := re.fullmatch(r"(?P<year>\d{4})q?(?P<n>[1-4])", word) or re.fullmatch(
        r"q(?P<n>[1-4])(?P<year>\d{4})", word
    ):
        return f"{found['year']}-Q{found['n']}"
    year, quarter = int(current[:4]), int(current[-1])
    words = dict.fromkeys(("all", "alltime", "ever", "matches"), _ALL_TIME)
    words |= dict.fromkeys(("season", "thisseason", "current", "now"), current)
    words |= dict.fromkeys(("last", "lastseason"), f"{year - (quarter == 1)}-Q{(quarter - 2) % 4 + 1}")
    words[squash(tr("All time"))] = _ALL_TIME
    if _default(game_id) in _DAILY:
        words |= {
            spelling: id_
            for id_, name in _DAILY.items()
            for spelling in (id_, squash(name), squash(str(name)))
        }
    if word not in words:
        raise Unreadable(
            tr(
                "{text} is not a table here. Try `all time`, `this season` or `{season}`.",
                text=quoted(typed),
                season=current,
            )
        )
    return words[word]


class Leaderboards(commands.Cog):
    @app_commands.command(description="This server's ratings, by game and season")
    @app_commands.describe(
        game="One game; by default all together",
        table="All time or a season; Hubs and Spokes also has today, week, month, best scores and streaks",
        page="Which ten",
    )
    @app_commands.choices(game=GAME_CHOICES)
    async def leaderboard(
        self,
        interaction: Interaction,
        game: str = OVERALL,
        table: str | None = None,
        page: app_commands.Range[int, 1, 9999] = 1,
    ) -> None:
        await replies.acknowledge(interaction)
        chosen = (
            _parse_table(table, game, interaction.client.service.ratings.season) if table else _default(game)
        )
        await show(interaction, 0, game, chosen, page - 1)

    @leaderboard.autocomplete("table")
    async def _suggest(self, interaction: Interaction, typed: str) -> Choices:
        game_id = interaction.namespace.game if interaction.namespace.game in GAMES else OVERALL
        tables = await _tables(interaction.client.service, interaction.guild_id or 0, game_id)
        return matching(((name, id_) for id_, name in tables.items()), typed)
