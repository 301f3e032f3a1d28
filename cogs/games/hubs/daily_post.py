"""The feed's daily post, and the reminder before a streak runs out."""

from datetime import date, timedelta

from bot.client import HoldShort
from bot.service.history.daily_tables import Period, first_day
from cogs.delivery.bulletins import writer
from cogs.games.hubs import results
from cogs.messages.turn import Outgoing
from cogs.ui import text
from cogs.ui.controls import Button, Handler, Message
from games.formatting import listed
from games.hubs.game import HUBS_AND_SPOKES as GAME
from games.language import tr, trc, trn

PODIUM = 3
_MOST_NAMED = 6
_PERIODS: tuple[Period, ...] = ("week", "month")


@writer("daily")
async def write_daily(bot: HoldShort, server_id: int, day: str) -> Outgoing | None:
    service, today = bot.service, await bot.service.solo.today(server_id, GAME.id)
    if today.day != date.fromisoformat(day):
        return None
    yesterday = today.day - timedelta(days=1)
    lines = ["## 📅 " + tr("The daily deal of {date}", date=results.date_of(today))]
    last = await service.solo.day_before(server_id, GAME.id, today.day)
    podium = [t for t in last.tries if t.rank and t.rank <= PODIUM] if last and last.day == yesterday else []
    if podium:
        best = await service.daily_tables.best_possible(server_id, GAME.id, yesterday)
        lines.append(tr("Yesterday's best possible score was **{best}**.", best=best))
        lines += [
            f"{text.place(t.rank or 0)} {text.escaped(t.name)} · **{t.score}**" for t in podium[:_MOST_NAMED]
        ]
    for period in _PERIODS:
        if first_day(period, today.day) == today.day:
            table = await service.daily_tables.table(server_id, GAME.id, period, yesterday)
            if names := [text.bold(row.name) for row in table[:_MOST_NAMED] if row.rank == 1]:
                lines.append("🏆 " + _winners(period, names, table[0].points))
    lines.append(
        "-# "
        + tr("The same cards for everyone, and one try each.")
        + " "
        + tr("It closes {when}.", when=text.timestamp(today.closes_at))
    )
    play = Button(trc("button: start playing", "Play"), results.DAILY.target, "primary", "📅")
    return Outgoing(Message("\n".join(lines), [play, results.WEEK, results.REMIND]))


@writer("streak")
async def write_reminder(
    bot: HoldShort, _: int, home_id: int, channel_id: int, days: int, closes_at: int
) -> Outgoing | None:
    if bot.service.now() >= closes_at:
        return None
    link = f"https://discord.com/channels/{home_id}/{channel_id}"
    return Outgoing(
        Message(
            "🔥 "
            + trn(
                "Your streak of {count} day runs out {when}. Type `/hubs daily` in [your "
                "server](<{link}>) to keep it.",
                "Your streak of {count} days runs out {when}. Type `/hubs daily` in [your "
                "server](<{link}>) to keep it.",
                days,
                when=text.timestamp(closes_at),
                link=link,
            ),
            [Button(tr("Stop these reminders"), Handler("hubs_remind", f"false/{home_id}"), emoji="🔕")],
        )
    )


def _winners(period: Period, names: list[str], score: int) -> str:
    players, points = listed(names), trn("{count} point", "{count} points", score)
    if period == "week":
        return trn(
            "{players} won last week, with {points}.",
            "{players} won last week, with {points}.",
            len(names),
            players=players,
            points=points,
        )
    return trn(
        "{players} won last month, with {points}.",
        "{players} won last month, with {points}.",
        len(names),
        players=players,
        points=points,
    )


def reminder_panel(wanted: bool) -> Message:
    if not wanted:
        return Message("🔕 " + tr("I will not remind you of your streak."))
    return Message(
        "🔔 "
        + tr(
            "When your streak has three waking hours left, I will send you a direct message. Allow "
            "direct messages from this server, or it cannot reach you."
        ),
        [Button(tr("Stop"), Handler("hubs_remind", "false"), emoji="🔕")],
    )
