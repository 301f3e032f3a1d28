"""`/leaderboard`: a departures board, with the same facts in text."""

import re
from dataclasses import dataclass, field
from functools import partial
from math import ceil
from typing import NamedTuple

from discord import app_commands
from discord.ext import commands

from bot.service.app import Service
from bot.service.history.rating_model import PROVISIONAL_GAMES
from bot.service.history.ratings import PAGE
from bot.store.queries.ratings import ALL_TIME, OVERALL, Board, Row
from cogs.commands.game.lobby_commands import GAME_CHOICES
from cogs.commands.stats import sharing
from cogs.interactions import replies
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.ui import text
from cogs.ui.autocomplete import Choices, matching
from cogs.ui.controls import MENU_SIZE, Button, Control, Handler, Item, Menu, Message, Picture
from games.formatting import listed, plural
from games.model import ranks
from games.reading import Unreadable, quoted, squash
from games.registry import GAMES
from images import departures
from images.departures import Line

_DAILY = {"today": "Today's deal", "best": "Best scores", "streaks": "Streaks"}
"""The further tables of a game that can be played alone."""
_ALL_TIME = "all"
_YOU = " ←\N{NO-BREAK SPACE}you"
_EVERYONE = 0
"""The reader of a table that is shown to the channel, where no row is anyone's own."""


class Entry(NamedTuple):
    line: Line
    facts: str


@dataclass
class Listing:
    headings: tuple[str, str]
    entries: list[Entry]
    page: int
    pages: int
    empty: str
    notes: list[str] = field(default_factory=list)


@handler("leaderboard")
async def show(interaction: Interaction, _: int, argument: str) -> None:
    """The argument is `GAME/TABLE/PAGE`; the game is empty for all games together."""
    await replies.show(interaction, await _panel(interaction, argument, interaction.user.id))


@handler("share_leaderboard")
async def share(interaction: Interaction, _: int, argument: str) -> None:
    await sharing.share(interaction, await _panel(interaction, argument, _EVERYONE))


async def _panel(interaction: Interaction, argument: str, reader: int) -> Message:
    kind, table, page = argument.split("/")
    service, server_id = interaction.client.service, replies.place(interaction).server_id
    read = _daily if table in _DAILY else _ratings
    listing = await read(service, server_id, kind, table, int(page), reader)
    tables = await _tables(service, server_id, kind)
    title = f"{GAMES[kind].title if kind else 'All games'} · {tables.get(table, _season_name(table))}"
    lines = [f"## 🛫 {title}", *map(_said, listing.entries)] + [listing.empty] * (not listing.entries)
    alt = " ".join(f"{e.line.rank} {e.line.name}: {e.facts}." for e in listing.entries) or listing.empty
    paint = partial(departures.paint, title, listing.headings, [entry.line for entry in listing.entries])
    games = {OVERALL: "All games"} | {game.id: game.title for game in GAMES.values()}
    controls: list[Control] = [
        Menu(
            "Game",
            [Item(name, _call(id_, _default(id_)), selected=id_ == kind) for id_, name in games.items()],
        ),
        Menu("Table", [Item(name, _call(kind, id_), selected=id_ == table) for id_, name in tables.items()]),
    ]
    if listing.pages > 1:
        controls += [
            Button("Higher", _call(kind, table, listing.page - 1), emoji="◀️", disabled=not listing.page),
            Button(
                "Lower",
                _call(kind, table, listing.page + 1),
                emoji="▶️",
                disabled=listing.page + 1 == listing.pages,
            ),
        ]
        listing.notes.append(f"-# Page {listing.page + 1} of {listing.pages}")
    if listing.entries:
        controls.append(sharing.button(Handler("share_leaderboard", argument)))
    picture = Picture(paint, f"{title}. {alt}", "leaderboard.png")
    return Message("\n".join(lines + listing.notes), controls, picture)


async def _ratings(
    service: Service, server_id: int, kind: str, table: str, page: int, reader: int
) -> Listing:
    board = Board(kind, ALL_TIME if table == _ALL_TIME else table)
    found = await service.ratings.leaderboard(server_id, board, page, reader)
    entries = [_rated(row, row == found.own) for row in found.rows]
    empty = "No rated game yet. One between two or more people starts the table."
    listing = Listing(("Rating", "Won"), entries, found.page, found.pages, empty)
    if any(row.games < PROVISIONAL_GAMES for row in found.rows):
        listing.notes.append(f"-# A rating is provisional (NEW) until its {PROVISIONAL_GAMES}th game.")
    if entries and found.own is None and reader != _EVERYONE:
        listing.notes.append("-# You are not on this table yet.")
    if found.champions:
        past = [
            f"{_season_name(season)} {listed(text.escaped(name, 20) for name in names[:2])}"
            for season, names in found.champions
        ]
        listing.notes.append(f"🏆 Past champions: {' · '.join(past)}")
    return listing


def _rated(row: Row, own: bool) -> Entry:
    new = row.games < PROVISIONAL_GAMES
    remark = "NEW" if new else "LEADER" if row.rank == 1 else ""
    facts = f"{row.points}{' (provisional)' * new}, won {row.wins} of {row.games}"
    return Entry(Line(str(row.rank), row.name, str(row.points), str(row.wins), remark, own), facts)


async def _daily(service: Service, server_id: int, kind: str, table: str, page: int, reader: int) -> Listing:
    entries, notes = [], []
    if table == "today":
        day, headings = await service.solo.today(server_id, kind), ("Score", "")
        for t in day.tries:
            state = "LANDED" if t.rank else "FLYING" if t.playing else "GAVE UP"
            line = Line(str(t.rank or "-"), t.name, str(t.score or ""), "", state, t.discord_id == reader)
            entries.append(
                Entry(line, str(t.score) if t.rank else "still playing" if t.playing else "no score")
            )
        notes.append(f"-# `/{kind} daily` is your one try. The day turns {text.timestamp(day.closes_at)}.")
    elif table == "best":
        headings = ("Score", "")
        for best in await service.solo.bests(server_id, kind):
            line = Line(str(best.rank), best.name, str(best.score), "", "", best.discord_id == reader)
            entries.append(Entry(line, f"{best.score} on {text.timestamp(best.at, 'd')}"))
    else:
        streaks, headings = await service.solo.streaks(server_id, kind), ("Days", "Best")
        for rank, s in zip(ranks([(s.current, s.longest) for s in streaks]), streaks, strict=True):
            line = Line(str(rank), s.name, str(s.current), str(s.longest), "", s.discord_id == reader)
            entries.append(Entry(line, f"{plural(s.current, 'day')} running, {s.longest} at best"))
    pages = max(1, ceil(len(entries) / PAGE))
    page = min(max(page, 0), pages - 1)
    shown = [entry for n, entry in enumerate(entries) if n // PAGE == page or entry.line.own]
    return Listing(headings, shown, page, pages, f"Nobody yet. `/{kind} daily` starts the table.", notes)


def _said(entry: Entry) -> str:
    line = entry.line
    place = text.place(int(line.rank)) if line.rank.isdecimal() else "·"
    return f"{place} **{text.escaped(line.name, 24)}** · {entry.facts}{_YOU * line.own}"


async def _tables(service: Service, server_id: int, kind: str) -> dict[str, str]:
    """The tables that a game has here, by id."""
    current = service.ratings.season
    seasons = dict.fromkeys([current, *await service.ratings.seasons(server_id, kind)])
    solo = _default(kind) in _DAILY
    tables = {**(_DAILY if solo else {}), _ALL_TIME: "Matches, all time" if solo else "All time"}
    tables |= {season: _season_name(season) + " (this season)" * (season == current) for season in seasons}
    return dict(list(tables.items())[:MENU_SIZE])


def _default(kind: str) -> str:
    return "today" if kind and 1 in GAMES[kind].players else _ALL_TIME


def _call(kind: str, table: str, page: int = 0) -> Handler:
    return Handler("leaderboard", f"{kind}/{table}/{page}")


def _season_name(season: str) -> str:
    return season.replace("-", " ")


def _parse_table(typed: str, kind: str, current: str) -> str:
    word = squash(typed)
    if found := re.fullmatch(r"(?P<year>\d{4})q?(?P<n>[1-4])", word) or re.fullmatch(
        r"q(?P<n>[1-4])(?P<year>\d{4})", word
    ):
        return f"{found['year']}-Q{found['n']}"
    year, quarter = int(current[:4]), int(current[-1])
    words = dict.fromkeys(("all", "alltime", "ever", "matches"), _ALL_TIME)
    words |= dict.fromkeys(("season", "thisseason", "current", "now"), current)
    words |= dict.fromkeys(("last", "lastseason"), f"{year - (quarter == 1)}-Q{(quarter - 2) % 4 + 1}")
    if _default(kind) in _DAILY:
        words |= {spelling: id_ for id_, name in _DAILY.items() for spelling in (id_, squash(name))}
    if word not in words:
        raise Unreadable(
            f"{quoted(typed)} is not a table here. Try `all time`, `this season` or `{current}`."
        )
    return words[word]


class Leaderboards(commands.Cog):
    @app_commands.command(description="This server's ratings, by game and season")
    @app_commands.describe(
        game="One game; by default all together",
        table="All time or a season; Hubs and Spokes also has today, best scores and streaks",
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
        await show(interaction, 0, _call(game, chosen, page - 1).argument)

    @leaderboard.autocomplete("table")
    async def _suggest(self, interaction: Interaction, typed: str) -> Choices:
        kind = interaction.namespace.game if interaction.namespace.game in GAMES else OVERALL
        tables = await _tables(interaction.client.service, interaction.guild_id or 0, kind)
        return matching(((name, id_) for id_, name in tables.items()), typed)
