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
from games.language import LANGUAGES, lazy, nearest, tr, trc, use

_AUTOMATIC = "auto"
_LANGUAGES = {_AUTOMATIC: lazy("The same as my Discord app"), **LANGUAGES}
_WAYS: dict[Notify, tuple[str, str]] = {
    "channel": (lazy("In the channel"), lazy("One ping when a game waits for you, and one reminder")),
    "dm": (
        lazy("By direct message"),
        lazy("The same in private; in the channel if your messages are closed"),
    ),
    "digest": (lazy("A daily digest"), lazy("One direct message a day, if anything is waiting")),
    "none": (lazy("Not at all"), lazy("No pings and no reminders; /turns shows what is waiting")),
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
    quiet = "-".join(map(local_time.format_time, chosen.quiet)) if chosen.quiet else "off"
    questions = {
        "time_zone": Question(
            tr("Time zone"), tr("A city, or UTC+2"), default=zones.format_zone(chosen.zone)
        ),
        "quiet_hours": Question(
            tr("Quiet hours"), trc("keep “off”, which is typed", "Such as 22-8, or off"), default=quiet
        ),
        "digest_time": Question(
            tr("Time of the daily digest"), default=local_time.format_time(chosen.digest_at)
        ),
    }
    await interaction.response.send_modal(components.modal(tr("Your hours"), questions, Handler("hours_are")))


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
    lines = ["## ⚙️ " + tr("Your settings"), tr("**Pings:**") + f" {way}. {about}."]
    if chosen.notify == "digest":
        next_one = text.timestamp(clocks.digest_after(chosen, now))
        lines.append(
            tr(
                "**Digest** at {time}; the next is {when}",
                time=local_time.format_time(chosen.digest_at),
                when=next_one,
            )
        )
    lines += [
        tr("**Time zone:** {zone}", zone=local_now(chosen.zone, now)),
        tr("**Quiet hours:** {hours}", hours=_quiet(chosen)),
    ]
    if away := chosen.away_at(now):
        lines.append(tr("**Away** until {when}", when=text.timestamp(away.until, "f")))
    if chosen.zone == "UTC" and (chosen.quiet or chosen.notify == "digest"):
        lines.append("⚠️ " + tr("These times are in UTC. Set your time zone if it is another."))
    lines.append(
        "-# "
        + tr("For all your games in every server. At async pace, quiet hours hold pings and stop your clock.")
    )
    ways = [
        Item(name, Handler("notify", way), about, selected=way == chosen.notify)
        for way, (name, about) in _WAYS.items()
    ]
    hours = Button(tr("Time zone and hours"), Handler("hours"), emoji="🌙")
    languages = [
        Item(name, Handler("language", code), emoji="🌐", selected=code == (chosen.language or _AUTOMATIC))
        for code, name in _LANGUAGES.items()
    ]
    return Message(
        "\n".join(lines), [Menu(tr("How to be told"), ways), Menu(tr("Language"), languages), hours]
    )


def _quiet(chosen: Preferences) -> str:
    if not chosen.quiet:
        return trc("a setting", "off")
    begins, ends = map(local_time.format_time, chosen.quiet)
    # Translators: two times of day.
    return tr("{begins} to {ends}", begins=begins, ends=ends)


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
