"""The leaderboards that a game has: their ids, their names, and how they are typed."""

import re

from bot.service.app import Service
from cogs.ui.controls import MENU_SIZE
from games.language import lazy, tr
from games.reading import Unreadable, quoted, squash
from games.registry import GAMES

DAILY = {
    "today": lazy("Today's deal"),
    "week": lazy("This week"),
    "month": lazy("This month"),
    "best": lazy("Best scores"),
    "streaks": lazy("Streaks"),
}
"""The further tables of a game that can be played alone."""
ALL_TIME_ID = "all"


async def of_game(service: Service, server_id: int, game_id: str) -> dict[str, str]:
    """Return the leaderboards that a game has here, by id."""
    current = service.ratings.season
    seasons = dict.fromkeys([current, *await service.ratings.seasons(server_id, game_id)])
    solo = default(game_id) in DAILY
    names = {**(DAILY if solo else {}), ALL_TIME_ID: tr("Matches, all time") if solo else tr("All time")}
    names |= {season: season_name(season) for season in seasons}
    names[current] = tr("{season} (this season)", season=names[current])
    return dict(list(names.items())[:MENU_SIZE])


def default(game_id: str) -> str:
    return "today" if game_id and 1 in GAMES[game_id].players else ALL_TIME_ID


def season_name(season: str) -> str:
    year, _, quarter = season.partition("-Q")
    # Translators: a season of the leaderboard, which is a quarter of a year.
    return tr("{year} Q{quarter}", year=year, quarter=quarter)


def parse(typed: str, game_id: str, current: str) -> str:
    word = squash(typed)
    if found := re.fullmatch(r"(?P<year>\d{4})q?(?P<n>[1-4])", word) or re.fullmatch(
        r"q(?P<n>[1-4])(?P<year>\d{4})", word
    ):
        return f"{found['year']}-Q{found['n']}"
    year, quarter = int(current[:4]), int(current[-1])
    words = dict.fromkeys(("all", "alltime", "ever", "matches"), ALL_TIME_ID)
    words |= dict.fromkeys(("season", "thisseason", "current", "now"), current)
    words |= dict.fromkeys(("last", "lastseason"), f"{year - (quarter == 1)}-Q{(quarter - 2) % 4 + 1}")
    words[squash(tr("All time"))] = ALL_TIME_ID
    if default(game_id) in DAILY:
        words |= {
            spelling: id_
            for id_, name in DAILY.items()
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
