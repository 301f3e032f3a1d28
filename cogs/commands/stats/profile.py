"""`/profile`."""

from functools import partial

import discord
from discord import app_commands
from discord.ext import commands

from bot.model.ratings import OVERALL, Rating
from bot.model.reliability import Reliability
from bot.model.tournaments import Title
from bot.service.history import rating_model
from bot.service.history.profiles import Profile
from bot.service.tournaments.terms import LONGEST_NAME
from cogs.commands.stats import sharing
from cogs.commands.tournaments import wording
from cogs.interactions import replies
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.ui import text
from cogs.ui.controls import Handler, Message, Picture
from games.formatting import format_duration, plural
from games.registry import GAMES
from images import charts

TITLES_SHOWN = 4


@handler("share_profile")
async def share(interaction: Interaction, _: int) -> None:
    await sharing.share(interaction, await _read(interaction, interaction.user))


class ProfileCommand(commands.Cog):
    @app_commands.command(description="A player's games, ratings, rivals and records in this server")
    @app_commands.describe(player="Whose; by default yours")
    async def profile(self, interaction: Interaction, player: discord.User | None = None) -> None:
        await replies.acknowledge(interaction)
        who = player or interaction.user
        panel = await _read(interaction, who)
        if who.id != interaction.user.id:
            # A profile is its own player's to show off.
            panel.controls = []
        await replies.show(interaction, panel)


async def _read(interaction: Interaction, who: discord.User | discord.Member) -> Message:
    profiles, server_id = interaction.client.service.profiles, replies.place(interaction).server_id
    return _panel(who.display_name, who.name, await profiles.of(server_id, who.id))


def _panel(name: str, username: str, profile: Profile) -> Message:
    lines = [f"## 🧑‍✈️ {text.escaped(name)}"]
    reliability = _reliability(profile.reliability)
    if not profile.tallies and not profile.records and not profile.titles:
        unplayed = "No finished game in this server yet. `/game new` opens one."
        return Message(text.lines(*lines, unplayed, reliability))
    if profile.titles:
        lines.append(_titles(profile.titles))
    games, wins = sum(t.games for t in profile.tallies), sum(t.wins for t in profile.tallies)
    overall = profile.ratings.get(OVERALL)
    if len(profile.tallies) > 1:
        lines.append(f"**All games** · {_record(games, wins, overall)}")
    for tally in profile.tallies:
        rating = profile.ratings.get(tally.game_id)
        lines.append(f"{GAMES[tally.game_id].title} · {_record(tally.games, tally.wins, rating)}")
    lines.append(reliability)
    if profile.reply_time is not None:
        lines.append(f"Usually replies in {format_duration(profile.reply_time)}.")
    if profile.rivalries:
        lines.append("**Head to head**")
    for rival in profile.rivalries:
        level = f", level {rival.level}" if rival.level else ""
        lines.append(f"{text.escaped(rival.name, 20)} · ahead {rival.ahead}, behind {rival.behind}{level}")
    if profile.records:
        lines.append("**Records**")
    for game in GAMES.values():
        own = [f"{s.label}: {s.format(best)}" for game_id, s, best in profile.records if game_id == game.id]
        if own:
            lines.append(f"{game.title} · {' · '.join(own)}")
    picture = None
    if overall:
        history = [rating_model.START, *profile.history]
        facts = [("Rating", overall.points), ("Best rating", max(history)), ("Games", games), ("Wins", wins)]
        alt = f"Rating over {plural(overall.games, 'game')}, from {rating_model.START} to {overall.points}."
        tiles = [(label, str(figure)) for label, figure in facts]
        paint = partial(charts.rating, name, history, tiles, username)
        picture = Picture(paint, alt, "rating.png")
    return Message("\n".join(lines), [sharing.button(Handler("share_profile"))], picture)


def _reliability(own: Reliability) -> str:
    if not own.decisions:
        return "Reliability: a newcomer, who may join any table."
    decisions = plural(own.decisions, "decision")
    return f"Reliability {own.percent}%: {own.in_time} of the last {decisions} made in time."


def _titles(titles: list[Title]) -> str:
    names = [wording.with_season(text.escaped(t.name, LONGEST_NAME), t.format, t.season) for t in titles]
    more = f" · and {len(names) - TITLES_SHOWN} more" if len(names) > TITLES_SHOWN else ""
    return f"🏆 **Titles** · {' · '.join(names[:TITLES_SHOWN])}{more}"


def _record(games: int, wins: int, rating: Rating | None) -> str:
    played = f"{plural(games, 'game')}, {plural(wins, 'win')}"
    if rating is None:
        return played
    if rating.games < rating_model.PROVISIONAL_GAMES:
        return f"{played} · rating {rating.points} (provisional)"
    return f"{played} · rating {rating.points}"
