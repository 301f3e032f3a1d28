"""`/settings`: how and when one user is told that a game is waiting."""

from collections.abc import Callable, Mapping

from discord import app_commands
from discord.ext import commands

from bot.model.preferences import Notify, Preferences
from bot.referee.time import clocks, local_time, zones
from cogs.commands.time_zones import local_now, parse_zone, suggest_zones, with_candidates
from cogs.interactions import replies
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.ui import components, text
from cogs.ui.controls import Button, Handler, Item, Menu, Message, Question
from games.language import LANGUAGES, lazy, nearest, tr, use

_AUTOMATIC = "auto"
_LANGUAGES = {_AUTOMATIC: lazy("The same as my Discord app"), **LANGUAGES}
_WAYS: dict[Notify, tuple[str, str]] = {
    "channel": ("In the channel", "One ping when a game waits for you, and one reminder"),
    "dm": ("By direct message", "The same in private; in the channel if your messages are closed"),
    "digest": ("A daily digest", "One direct message a day, if anything is waiting"),
    "none": ("Not at all", "No pings and no reminders; /turns shows what is waiting"),
}


@handler("zone")
async def set_zone(interaction: Interaction, _: int, zone: str) -> None:
    await _change(interaction, {"time_zone": zone})


@handler("notify")
async def set_way(interaction: Interaction, _: int, way: Notify) -> None:
    await _change(interaction, {"pings": way})


@handler("language")
async def set_language(interaction: Interaction, _: int, code: str) -> None:
    await _change(interaction, {"language": code})


@handler("hours", opens_popup=True)
async def ask_hours(interaction: Interaction, _: int) -> None:
    chosen = await interaction.client.service.preferences.of(interaction.user.id)
    questions = {
        "time_zone": Question("Time zone", "A city, or UTC+2", default=zones.format_zone(chosen.zone)),
        "quiet_hours": Question("Quiet hours", "Such as 22-8, or off", default=_quiet(chosen)),
        "digest_time": Question("Time of the daily digest", default=local_time.format_time(chosen.digest_at)),
    }
    await interaction.response.send_modal(components.modal("Your hours", questions, Handler("hours_are")))


@handler("hours_are")
async def set_hours(interaction: Interaction, _: int) -> None:
    await _change(interaction, components.answers(interaction))


async def _change(interaction: Interaction, typed: Mapping[str, str | None]) -> None:
    parsers: dict[str, tuple[str, Callable[[str], object]]] = {
        "pings": ("notify", str),
        "language": ("language", lambda code: None if code == _AUTOMATIC else code),
        "quiet_hours": ("quiet", local_time.parse_quiet),
        "digest_time": ("digest_at", local_time.parse_time),
    }
    fields = {field: parse(given) for key, (field, parse) in parsers.items() if (given := typed.get(key))}
    service, user_id = interaction.client.service, interaction.user.id
    now, unclear = service.now(), None
    if zone := typed.get("time_zone"):
        try:
            fields["zone"] = await parse_zone(zone, now)
        except zones.UnclearZone as error:
            unclear = error
    app_language = nearest(interaction.locale.value)
    chosen = await (
        service.preferences.update(user_id, app_language=app_language, **fields)
        if fields
        else service.preferences.of(user_id)
    )
    use(chosen.language or app_language)
    await replies.show(interaction, with_candidates(_panel(chosen, now), unclear, "zone", now))


def _panel(chosen: Preferences, now: float) -> Message:
    way, about = _WAYS[chosen.notify]
    lines = ["## ⚙️ Your settings", f"**Pings:** {way}. {about}."]
    if chosen.notify == "digest":
        next_one = text.timestamp(clocks.digest_after(chosen, now))
        lines.append(f"**Digest** at {local_time.format_time(chosen.digest_at)}; the next is {next_one}")
    lines += [f"**Time zone:** {local_now(chosen.zone, now)}", f"**Quiet hours:** {_quiet(chosen)}"]
    if away := chosen.away_at(now):
        lines.append(f"**Away** until {text.timestamp(away.until, 'f')}")
    if chosen.zone == "UTC" and (chosen.quiet or chosen.notify == "digest"):
        lines.append("⚠️ These times are in UTC. Set your time zone if it is another.")
    lines.append(
        "-# For all your games in every server. At async pace, quiet hours hold pings and stop your clock."
    )
    ways = [
        Item(name, Handler("notify", way), about, selected=way == chosen.notify)
        for way, (name, about) in _WAYS.items()
    ]
    hours = Button("Time zone and hours", Handler("hours"), emoji="🌙")
    languages = [
        Item(name, Handler("language", code), emoji="🌐", selected=code == (chosen.language or _AUTOMATIC))
        for code, name in _LANGUAGES.items()
    ]
    return Message("\n".join(lines), [Menu("How to be told", ways), Menu(tr("Language"), languages), hours])


def _quiet(chosen: Preferences) -> str:
    return " to ".join(map(local_time.format_time, chosen.quiet)) if chosen.quiet else "off"


class SettingsCommand(commands.Cog):
    @app_commands.command(description="How you are told of your turns, your time zone and your quiet hours")
    @app_commands.describe(
        pings="How to tell you that a game is waiting",
        time_zone="A city, a country, or an offset such as UTC+2",
        quiet_hours="No pings and no clock, such as 22-8 or 11pm to 7am (12 hours at most); or off",
        digest_time="When the daily digest comes, such as 9am",
        language="The language of my private replies and direct messages to you",
    )
    @app_commands.choices(
        pings=[app_commands.Choice(name=name, value=way) for way, (name, _) in _WAYS.items()],
        language=[app_commands.Choice(name=name, value=code) for code, name in _LANGUAGES.items()],
    )
    @app_commands.autocomplete(time_zone=suggest_zones)
    async def settings(
        self,
        interaction: Interaction,
        pings: str | None = None,
        time_zone: str | None = None,
        quiet_hours: str | None = None,
        digest_time: str | None = None,
        language: str | None = None,
    ) -> None:
        await replies.acknowledge(interaction)
        await _change(
            interaction,
            {
                "pings": pings,
                "time_zone": time_zone,
                "quiet_hours": quiet_hours,
                "digest_time": digest_time,
                "language": language,
            },
        )
