"""`/away`: a holiday from every game at once."""

import asyncio
from typing import Literal

from discord import app_commands
from discord.ext import commands

from bot.model.preferences import AwayMode, Preferences
from bot.referee.time import absences
from bot.referee.time.return_time import parse_return
from cogs.interactions import replies
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.ui import text
from cogs.ui.autocomplete import Choices, matching
from cogs.ui.controls import Button, Control, Handler, Item, Menu, Message
from games.formatting import format_duration
from games.language import ENGLISH, call_in, lazy, tr, trn
from games.model import Refusal
from games.reading import squash
from games.time_units import DAY

_DAYS = (1, 2, 3, 4, 5, 7, 10, 14)
_MODES: dict[AwayMode, str] = {"clock": lazy("Stop my clock"), "captain": lazy("Let the captain fly")}
_BACK = ("back", "imback", "iamback", "off", "end", "cancel", "no", "none", "0")


@handler("away")
async def go(interaction: Interaction, _: int, mode: AwayMode | Literal["back"], seconds: int = 0) -> None:
    preferences = interaction.client.service.preferences
    if mode == "back":
        await _show(interaction, await preferences.come_back(interaction.user.id))
    else:
        await _show(interaction, await preferences.go_away(interaction.user.id, seconds, mode))


async def _show(interaction: Interaction, preferences: Preferences) -> None:
    now = interaction.client.service.now()
    away, left = preferences.away_at(now), absences.allowance_left(preferences, now)
    controls: list[Control] = []
    if away:
        meanwhile = (
            tr("Your clock is stopped in every game at async pace, and you get no pings from them.")
            if away.mode == "clock"
            else tr(
                "The captain flies your seat in every game at async pace, and you get no pings from them."
            )
        )
        lines = [
            "## 🏖️ " + tr("Away until {when}", when=text.timestamp(away.until, "f")),
            tr("That is {duration} in all.", duration=format_duration(away.until - away.began)),
            f"{meanwhile} " + tr("Your plans and orders are still played."),
        ]
        if away.mode == "captain":
            lines.append(
                tr("A match played in private is yours alone to play: miss it, and you have no score.")
            )
        controls.append(Button(tr("I'm back"), Handler("away", "back"), "success"))
    else:
        lines = [
            "## 🏖️ " + tr("You are not away"),
            tr("While you are, your games can wait for you or go on without you."),
        ]
        for mode in _MODES:
            days = [count for count in _DAYS if mode == "captain" or count * DAY <= left]
            items = [Item(_days(count), Handler("away", f"{mode}/{count * DAY}")) for count in days]
            controls.append(
                Menu(tr("Stop my clock for…") if mode == "clock" else tr("Let the captain fly for…"), items)
            )
    allowance = format_duration(absences.ALLOWANCE)
    if left:
        said = tr(
            "Your clock can stop for {allowance} a year, and you have {left} left.",
            allowance=allowance,
            left=format_duration(left),
        )
    else:
        said = tr("Your clock can stop for {allowance} a year, and you have none left.", allowance=allowance)
    lines.append(f"-# {said} " + tr("Days that you do not use are given back. The captain has no limit."))
    await replies.show(interaction, Message("\n".join(lines), controls))


async def _parse_length(interaction: Interaction, typed: str) -> int:
    """Return the seconds until the user is back. A day or a date is read in their own time zone."""
    service = interaction.client.service
    zone = (await service.preferences.of(interaction.user.id)).zone
    return await asyncio.to_thread(parse_return, typed, service.now(), zone)


class AwayCommand(commands.Cog):
    @app_commands.command(description="Take up to 14 days off from your games, or come back")
    @app_commands.describe(
        length="How long or until when, such as 3 days, Monday or 3 Jan; or back",
        mode="Whether your games wait for you (the default) or go on",
    )
    @app_commands.choices(mode=[app_commands.Choice(name=name, value=mode) for mode, name in _MODES.items()])
    async def away(
        self, interaction: Interaction, length: str | None = None, mode: str | None = None
    ) -> None:
        await replies.acknowledge(interaction)
        if length is None and mode:
            raise Refusal(tr("Say for how long too, such as `/away length:3 days`."))
        if length is None:
            await _show(interaction, await interaction.client.service.preferences.of(interaction.user.id))
        elif squash(length) in (*_BACK, squash(tr("I'm back"))):
            await go(interaction, 0, "back")
        else:
            seconds = await _parse_length(interaction, length)
            await go(interaction, 0, "captain" if mode == "captain" else "clock", seconds)

    @away.autocomplete("length")
    async def _lengths(self, interaction: Interaction, typed: str) -> Choices:
        counts = range(1, absences.LONGEST // DAY + 1)
        lengths = [(_days(count), call_in(ENGLISH, _days, count)) for count in counts]
        return matching([*lengths, (tr("I'm back"), "back")], typed)


def _days(count: int) -> str:
    return trn("{count} day", "{count} days", count)
