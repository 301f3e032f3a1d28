"""The daily deal's table."""

from bot.model.actors import User
from bot.model.history import Try
from bot.service.app import Service
from bot.service.running.solo import Day
from cogs.games.hubs import results
from cogs.ui import text
from cogs.ui.controls import Message
from games.formatting import listed
from games.hubs.game import HUBS_AND_SPOKES as GAME
from games.language import tr, trn

ROWS = 10
_WINNERS_NAMED = 3


async def panel(service: Service, server_id: int, user: User) -> Message:
    today = await service.solo.today(server_id, GAME.id)
    own, shown = today.try_of(user.discord_id), today.tries[:ROWS]
    if own and own not in shown:
        shown.append(own)
    lines = ["## 📅 " + tr("The daily deal of {date}", date=results.date_of(today))]
    lines += [_row(entry, entry is own) for entry in shown] or [tr("Nobody has played it yet. Be the first!")]
    if hidden := len(today.tries) - len(shown):
        lines.append("-# " + trn("And {count} other.", "And {count} others.", hidden))
    lines.append("-# " + tr("It closes {when}.", when=text.timestamp(today.closes_at)))
    if before := await service.solo.day_before(server_id, GAME.id, today.day):
        lines.append(_winners(before))
    lines.append(await results.streak_line(service, server_id, user))
    return Message(text.lines(*lines), [results.DAILY, results.PRACTICE, results.WEEK, results.REMIND])


def _row(entry: Try, own: bool) -> str:
    player = text.escaped(entry.name)
    name = tr("{player} (you)", player=player) if own else player
    if entry.rank is None:
        return (
            "⏳ " + tr("{player} · playing", player=name)
            if entry.playing
            else "🏳️ " + tr("{player} · no score", player=name)
        )
    return f"{text.place(entry.rank)} {name} · **{entry.score}**"


def _winners(day: Day) -> str:
    best = [entry for entry in day.tries if entry.rank == 1]
    if not best:
        return ""
    names = [text.bold(entry.name) for entry in best]
    who = (
        listed(names) if len(best) <= _WINNERS_NAMED else trn("{count} player", "{count} players", len(best))
    )
    return "🏆 " + trn(
        "{players} won on {date}, with {score}.",
        "{players} won on {date}, with {score}.",
        len(best),
        players=who,
        date=results.date_of(day),
        score=best[0].score,
    )
