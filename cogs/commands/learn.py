"""`/learn`. A lesson's buttons hold the answers so far, so nothing about it is stored."""

import asyncio
from typing import Annotated

from discord import app_commands
from discord.ext import commands
from pydantic import Field

from cogs.interactions import replies
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.messages import lesson as messages
from cogs.messages.presenter import PRESENTERS
from cogs.ui.autocomplete import GAME_CHOICES
from games import lessons

Answers = Annotated[str, Field(pattern=r"^[0-9]+(\.[0-9]+)*$")]


@handler("learn")
async def learn(
    interaction: Interaction, _: int, game_id: str = "", answers: Answers = "", on_page: bool = False
) -> None:
    if game_id not in PRESENTERS:
        await replies.show(interaction, messages.chooser())
        return
    lesson, path = PRESENTERS[game_id].lesson, tuple(int(n) for n in answers.split(".") if n)
    scene = await asyncio.to_thread(lessons.follow, lesson, path)
    user = replies.user(interaction)
    await replies.show(interaction, messages.message(lesson, scene, path, user, on_page=on_page))


class LearnCommand(commands.Cog):
    @app_commands.command(description="Learn a game in a short private lesson")
    @app_commands.describe(game="Which game")
    @app_commands.choices(game=GAME_CHOICES)
    async def learn(self, interaction: Interaction, game: str) -> None:
        await replies.acknowledge(interaction)
        await learn(interaction, 0, game)
