"""The feed's post for a season that has ended."""

from functools import partial

from bot.model.ratings import OVERALL, LeaderboardRow, Scope
from bot.service.app import Service
from cogs.commands.stats import listings, tables
from cogs.messages.welcome import PLAY
from cogs.ui import text
from cogs.ui.controls import Message, Picture
from games.formatting import listed
from games.language import tr, trc
from games.registry import GAMES
from images import departures


async def message(service: Service, server_id: int, season: str) -> Message | None:
    """Return a season's champions with its final table, or None if no game was rated in it."""
    rows = (await service.ratings.leaderboard(server_id, Scope(OVERALL, season), 0, listings.EVERYONE)).rows
    if not rows:
        return None
    titles = {OVERALL: tr("All games")} | {game.id: game.title for game in GAMES.values()}
    best = {id_: await service.ratings.champions(server_id, Scope(id_, season)) for id_ in titles}
    lines = ["## 🏆 " + tr("The champions of {season}", season=tables.season_name(season))]
    for game_id, (names, points) in best.items():
        if names:
            named = listed(map(text.bold, names[: listings.CHAMPIONS_NAMED]))
            lines.append(f"{titles[game_id]}: {named} · {points}")
    lines.append("-# " + tr("A new season has begun, and everyone starts it level."))
    return Message("\n".join(lines), [PLAY], _final_table(season, rows, best[OVERALL].points))


def _final_table(season: str, rows: list[LeaderboardRow], most_points: int) -> Picture:
    """Return the table's picture. It has no winner if the champion has left the server."""
    lines = []
    for row in rows:
        won = row.points == most_points
        lines.append(listings.rated_entry(row, own=won).line._replace(remark=tr("WINNER") if won else ""))
    alt = " ".join(f"{row.rank} {row.name}: {row.points}." for row in rows)
    heading = f"{tables.season_name(season)} · " + tr("Final table")
    paint = partial(departures.paint, heading, (tr("Rating"), trc("a column: games won", "Won")), lines)
    return Picture(paint, f"{heading}. {alt}", "champions.png")
