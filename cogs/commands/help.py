"""`/help` and `/rules`."""

from dataclasses import replace

from discord import app_commands
from discord.ext import commands

from cogs.interactions import lookup, replies
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.messages import house_rules
from cogs.messages.lesson import LEARN
from cogs.messages.presenter import PRESENTERS
from cogs.messages.welcome import DAILY_DEAL, PLAY, SET_UP
from cogs.ui import text
from cogs.ui.autocomplete import GAME_CHOICES
from cogs.ui.controls import Button, Control, Handler, Item, Menu, Message
from games.language import tr
from games.registry import GAMES


def _help(games: str) -> str:
    return text.lines(
        "## ✈️ Hold Short",
        tr("I referee aviation board games, in one sitting or a turn at a time over days."),
        games + "\n",
        tr(
            "**To play**, press **Play** or type `/play`: I seat you at an open table, or open one."
            " After that the buttons under each board are all you need. `/game new` opens a table "
            "on your own terms, for friends or computer players. New to a game? **Learn** or "
            "`/learn` teaches it in a few minutes."
        ),
        "\n"
        + tr(
            "**In a game**\n"
            "`/game board` brings the controls back · `/game log` tells the story · `/rules` · "
            "`/game hint` · `/game undo` · `/game resign` · `/game end`"
        ),
        tr(
            "**Over days**\n"
            "`/turns` lists what waits for you · `/orders` plays routine decisions · `/away` · "
            "`/settings` for pings and quiet hours"
        ),
        tr(
            "**With others**\n"
            "`/tournament list` shows the tournaments and leagues · `/game list` shows the open games · "
            "`/avoid` keeps someone from your tables"
        ),
        tr("**Afterwards**"),
        "`/leaderboard` · `/profile` · `/game review` · `/game replay` · `/game export`",
        "-# "
        + tr(
            "`/server` is for managers, and `/tournament new`, `/moderate` and `/houserules` for organisers"
            " too. `/privacy` shows and erases what I store about you."
        ),
    )


def _rule_books() -> list[Button]:
    return [
        Button(tr("{game} rules", game=game.title), Handler("rules", game.id), emoji="📖")
        for game in GAMES.values()
    ]


@handler("rules")
async def show_rules(
    interaction: Interaction, session_id: int, game_id: str, page: int = 0, tournament_id: int = 0
) -> None:
    """Show a page of the rules. They follow a session's or a tournament's house rules, which come first."""
    presenter, game, changes = PRESENTERS[game_id], GAMES[game_id], {}
    service = interaction.client.service
    if session_id:
        changes = (await service.sessions.get(session_id)).config.house_rules
    elif tournament_id:
        tournament = await service.tournaments.get(replies.place(interaction).server_id, tournament_id)
        changes = tournament.config.house_rules
    texts = presenter.rule_pages(changes)
    if changes:
        texts = {house_rules.title(game, changes): house_rules.differences(game, changes), **texts}
    titles = list(texts)
    title = titles[min(page, len(titles) - 1)]
    pages = [
        Item(name, Handler("rules", f"{game_id}/{n}/{tournament_id}"), selected=name == title)
        for n, name in enumerate(titles)
    ]
    credit = f"\n-# {presenter.credit}" if title == titles[0] else ""
    content = f"## {game.title}: {title}\n{texts[title]}{credit}"
    await replies.show(interaction, Message(content, [Menu(tr("More of the rules"), pages)]), session_id)


class Help(commands.Cog):
    @app_commands.command(description="What Hold Short is, and how to start")
    async def help(self, interaction: Interaction) -> None:
        games = "\n".join(f"- **{game.title}**: {game.tagline}" for game in GAMES.values())
        first, *books = _rule_books()
        controls: list[Control] = [PLAY, LEARN, DAILY_DEAL, SET_UP, replace(first, new_row=True), *books]
        await replies.show(interaction, Message(_help(games), controls))

    @app_commands.command(description="The rules of a game")
    @app_commands.describe(game="Which game; by default the one being played here")
    @app_commands.choices(game=GAME_CHOICES)
    async def rules(self, interaction: Interaction, game: str | None = None) -> None:
        await replies.acknowledge(interaction)
        view = await lookup.peek(interaction)
        if view and game in (None, view.game.id):
            await show_rules(interaction, view.session.id, view.game.id)
        elif game is None:
            await replies.show(interaction, Message(tr("Which game?"), [*_rule_books()]))
        else:
            await show_rules(interaction, 0, game)
