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
from cogs.interactions.languages import in_public
from cogs.interactions.replies import Interaction
from cogs.ui import text
from cogs.ui.controls import Handler, Message, Picture
from games.formatting import format_duration, format_percent
from games.language import tr, trn
from games.registry import GAMES
from images import charts

TITLES_SHOWN = 4


@handler("share_profile")
async def share(interaction: Interaction, _: int) -> None:
    with in_public(interaction):
        panel = await _read(interaction, interaction.user)
    await sharing.share(interaction, panel)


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
        unplayed = tr("No finished game in this server yet. `/play` finds you a table.")
        return Message(text.lines(*lines, unplayed, reliability))
    if profile.titles:
        lines.append(_titles(profile.titles))
    games, wins = sum(t.games for t in profile.tallies), sum(t.wins for t in profile.tallies)
    overall = profile.ratings.get(OVERALL)
    if len(profile.tallies) > 1:
        lines.append("**" + tr("All games") + f"** · {_record(games, wins, overall)}")
    for tally in profile.tallies:
        rating = profile.ratings.get(tally.game_id)
        lines.append(f"{GAMES[tally.game_id].title} · {_record(tally.games, tally.wins, rating)}")
    lines.append(reliability)
    if profile.reply_time is not None:
        lines.append(tr("Usually replies in {duration}.", duration=format_duration(profile.reply_time)))
    if profile.rivalries:
        lines.append(tr("**Head to head**"))
    for rival in profile.rivalries:
        ahead, behind = rival.ahead, rival.behind
        score = (
            # Translators: games finished ahead of, behind and level with a rival.
            tr("ahead {ahead}, behind {behind}, level {level}", ahead=ahead, behind=behind, level=rival.level)
            if rival.level
            else tr("ahead {ahead}, behind {behind}", ahead=ahead, behind=behind)
        )
        lines.append(f"{text.escaped(rival.name, 20)} · {score}")
    if profile.records:
        lines.append(tr("**Records**"))
    for game in GAMES.values():
        own = [f"{s.label}: {s.format(best)}" for game_id, s, best in profile.records if game_id == game.id]
        if own:
            lines.append(f"{game.title} · {' · '.join(own)}")
    picture = None
    if overall:
        history = [rating_model.START, *profile.history]
        facts = [
            (tr("Rating"), overall.points),
            (tr("Best rating"), max(history)),
            (tr("Games"), games),
            (tr("Wins"), wins),
        ]
        alt = trn(
            "Rating over {count} game, from {first} to {rating}.",
            "Rating over {count} games, from {first} to {rating}.",
            overall.games,
            first=rating_model.START,
            rating=overall.points,
        )
        tiles = [(label, str(figure)) for label, figure in facts]
        paint = partial(charts.rating, name, history, tiles, username)
        picture = Picture(paint, alt, "rating.png")
    return Message("\n".join(lines), [sharing.button(Handler("share_profile"))], picture)


def _reliability(own: Reliability) -> str:
    if not own.decisions:
        return tr("Reliability: a newcomer, who may join any table.")

    return trn(
        "Reliability {percent}: {in_time} of the last {count} decision made in time.",
        "Reliability {percent}: {in_time} of the last {count} decisions made in time.",
        own.decisions,
        percent=format_percent(own.percent / 100),
        in_time=own.in_time,
    )


def _titles(titles: list[Title]) -> str:
    names = [wording.with_season(text.escaped(t.name, LONGEST_NAME), t.format, t.season) for t in titles]
    more = (
        " · " + trn("and {count} more", "and {count} more", len(names) - TITLES_SHOWN)
        if len(names) > TITLES_SHOWN
        else ""
    )
    return "🏆 " + tr("**Titles**") + f" · {' · '.join(names[:TITLES_SHOWN])}{more}"


def _record(games: int, wins: int, rating: Rating | None) -> str:
    played = trn("{count} game", "{count} games", games) + ", " + trn("{count} win", "{count} wins", wins)
    if rating is None:
        return played
    if rating.games < rating_model.PROVISIONAL_GAMES:
        return f"{played} · " + tr("rating {rating} (provisional)", rating=rating.points)
    return f"{played} · " + tr("rating {rating}", rating=rating.points)
