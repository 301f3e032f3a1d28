"""The daily deal's table."""

from bot.model.actors import User
from bot.model.history import Try
from bot.service.app import Service
from bot.service.running.solo import Day
from cogs.games.hubs import results
from cogs.ui import text
from cogs.ui.controls import Message
from games.formatting import listed, plural
from games.hubs.game import HUBS_AND_SPOKES as GAME

ROWS = 10
_WINNERS_NAMED = 3


async def panel(service: Service, server_id: int, user: User) -> Message:
    today = await service.solo.today(server_id, GAME.id)
    own, shown = today.try_of(user.discord_id), today.tries[:ROWS]
    if own and own not in shown:
        shown.append(own)
    lines = [f"## 📅 The daily deal of {results.date_of(today)}"]
    lines += [_row(entry, entry is own) for entry in shown] or ["Nobody has played it yet. Be the first!"]
    if hidden := len(today.tries) - len(shown):
        lines.append(f"-# And {plural(hidden, 'other')}.")
    lines.append(f"-# It closes {text.timestamp(today.closes_at)}.")
    if before := await service.solo.day_before(server_id, GAME.id, today.day):
        lines.append(_winners(before))
    lines.append(await results.streak_line(service, server_id, user))
    return Message(text.lines(*lines), [results.DAILY, results.PRACTICE, results.WEEK, results.REMIND])


def _row(entry: Try, own: bool) -> str:
    name = text.escaped(entry.name) + (" (you)" if own else "")
    if entry.rank is None:
        return f"⏳ {name} · playing" if entry.playing else f"🏳️ {name} · no score"
    return f"{text.place(entry.rank)} {name} · **{entry.score}**"


def _winners(day: Day) -> str:
    best = [entry for entry in day.tries if entry.rank == 1]
    if not best:
        return ""
    names = [f"**{text.escaped(entry.name)}**" for entry in best]
    who = listed(names) if len(best) <= _WINNERS_NAMED else plural(len(best), "player")
    return f"🏆 {who} won on {results.date_of(day)}, with {best[0].score}."
