"""`/leaderboard`: a departures board, with the same facts in text."""

from functools import partial

from discord import app_commands
from discord.ext import commands

from bot.model.ratings import OVERALL
from cogs.commands.stats import listings, sharing, tables
from cogs.interactions import replies
from cogs.interactions.handlers import handler
from cogs.interactions.languages import in_public
from cogs.interactions.replies import Interaction
from cogs.ui import text
from cogs.ui.autocomplete import GAME_CHOICES, Choices, matching
from cogs.ui.controls import Button, Control, Handler, Item, Menu, Message, Picture
from games.language import tr, trc
from games.registry import GAMES
from images import departures

_LOOKUP_ROUNDS = 3


@handler("leaderboard")
async def show(
    interaction: Interaction, _: int, game_id: str = OVERALL, table: str = "", page: int = 0
) -> None:
    await replies.show(interaction, await _panel(interaction, game_id, table, page, interaction.user.id))


@handler("share_leaderboard")
async def share(
    interaction: Interaction, _: int, game_id: str = OVERALL, table: str = "", page: int = 0
) -> None:
    with in_public(interaction):
        panel = await _panel(interaction, game_id, table, page, listings.EVERYONE)
    await sharing.share(interaction, panel)


async def _panel(interaction: Interaction, game_id: str, table: str, page: int, reader: int) -> Message:
    service, server_id = interaction.client.service, replies.place(interaction).server_id
    read = listings.daily if table in tables.DAILY else listings.ratings
    await service.members.seen(server_id, replies.user(interaction))
    listing = await read(service, server_id, game_id, table, page, reader)
    # Dropping those who have left brings others onto the page, who are then looked up too.
    for _ in range(_LOOKUP_ROUNDS):
        if not await service.members.refresh(
            server_id, [e.discord_id for e in listing.entries if e.discord_id]
        ):
            break
        listing = await read(service, server_id, game_id, table, page, reader)
    names = await tables.of_game(service, server_id, game_id)
    games = {OVERALL: tr("All games")} | {game.id: game.title for game in GAMES.values()}
    title = f"{games[game_id]} · {names.get(table) or tables.season_name(table)}"
    lines = [f"## 🛫 {title}", *([_format(entry) for entry in listing.entries] or [listing.empty])]
    alt = " ".join(f"{e.line.rank} {e.line.name}: {e.facts}." for e in listing.entries) or listing.empty
    paint = partial(departures.paint, title, listing.headings, [entry.line for entry in listing.entries])
    controls: list[Control] = [
        Menu(
            tr("Game"),
            [
                Item(name, _target(id_, tables.default(id_)), selected=id_ == game_id)
                for id_, name in games.items()
            ],
        ),
        Menu(
            trc("menu: a leaderboard", "Table"),
            [Item(name, _target(game_id, id_), selected=id_ == table) for id_, name in names.items()],
        ),
    ]
    if listing.pages > 1:
        controls += [
            Button(
                # Translators: a button that turns to the page of better ranks. Lower turns the other way.
                tr("Higher"),
                _target(game_id, table, listing.page - 1),
                emoji="◀️",
                disabled=not listing.page,
            ),
            Button(
                tr("Lower"),
                _target(game_id, table, listing.page + 1),
                emoji="▶️",
                disabled=listing.page + 1 == listing.pages,
            ),
        ]
        listing.notes.append("-# " + tr("Page {page} of {pages}", page=listing.page + 1, pages=listing.pages))
    if listing.entries:
        controls.append(sharing.button(Handler("share_leaderboard", f"{game_id}/{table}/{page}")))
    picture = Picture(paint, f"{title}. {alt}", "leaderboard.png")
    return Message("\n".join(lines + listing.notes), controls, picture)


def _format(entry: listings.Entry) -> str:
    line = entry.line
    place = text.place(int(line.rank)) if line.rank.isdecimal() else "·"
    you = " ←\N{NO-BREAK SPACE}" + trc("marks the reader's row in a table", "you") if line.own else ""
    return f"{place} {text.bold(line.name, 24)} · {entry.facts}{you}"


def _target(game_id: str, table: str, page: int = 0) -> Handler:
    return Handler("leaderboard", f"{game_id}/{table}/{page}")


class Leaderboards(commands.Cog):
    @app_commands.command(description="This server's ratings, by game and season")
    @app_commands.describe(
        game="One game; by default all together",
        table="All time or a season; Hubs and Spokes also has today, week, month, best scores and streaks",
        page="Which ten",
    )
    @app_commands.choices(game=GAME_CHOICES)
    async def leaderboard(
        self,
        interaction: Interaction,
        game: str = OVERALL,
        table: str | None = None,
        page: app_commands.Range[int, 1, 9999] = 1,
    ) -> None:
        await replies.acknowledge(interaction)
        chosen = (
            tables.parse(table, game, interaction.client.service.ratings.season)
            if table
            else tables.default(game)
        )
        await show(interaction, 0, game, chosen, page - 1)

    @leaderboard.autocomplete("table")
    async def _suggest(self, interaction: Interaction, typed: str) -> Choices:
        game_id = interaction.namespace.game if interaction.namespace.game in GAMES else OVERALL
        names = await tables.of_game(interaction.client.service, interaction.guild_id or 0, game_id)
        return matching(((name, id_) for id_, name in names.items()), typed)
