"""Receives every button, menu and pop-up, and sends it where its id says."""

import re
from typing import Any, Self

import discord
from discord import ui
from discord.ext import commands

from bot.client import HoldShort
from cogs import admission, components, panels, replies, trading
from cogs.components import PATTERN, Pressed
from cogs.controls import Call, Entry, Form, Page
from cogs.presenter import Cockpit, Retired
from cogs.registry import PRESENTERS
from cogs.replies import Interaction
from cogs.verbs import VERBS
from games.model import Action
from games.orders import Plan


class Press(ui.DynamicItem[ui.Item[Any]], template=PATTERN):
    @classmethod
    async def from_custom_id(
        cls, _: discord.Interaction[Any], item: ui.Item[Any], __: re.Match[str], /
    ) -> Self:
        return cls(item)

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        data: Any = interaction.data
        await receive(interaction, next(iter(data.get("values", ())), self.custom_id))


class Presses(commands.Cog):
    def __init__(self, bot: HoldShort) -> None:
        bot.add_dynamic_items(Press)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        # Pop-ups are matched by id too, so one that was open during a restart still works.
        if interaction.type is discord.InteractionType.modal_submit:
            data: Any = interaction.data
            await receive(interaction, data["custom_id"])


async def receive(interaction: Interaction, custom_id: str) -> None:
    if not await admission.admit(interaction):
        return
    try:
        pressed = components.parse(custom_id)
        if pressed is None:
            raise Retired
        await _route(interaction, pressed)
    except Exception as error:
        await replies.explain(interaction, error)


async def _route(interaction: Interaction, pressed: Pressed) -> None:
    game_id, ticket, code = pressed
    target = None if code.startswith("a") else components.decode(code)
    typed = interaction.type is discord.InteractionType.modal_submit
    if isinstance(target, Call):
        await _call(interaction, game_id, target)
        return
    if isinstance(target, Form) and not typed:
        await _ask(interaction, game_id, target)
        return
    await replies.acknowledge(interaction)
    if isinstance(target, Page):
        glance = await interaction.client.service.desk.glance(game_id, interaction.user.id)
        await panels.show(interaction, glance, page=target.name)
        return
    if isinstance(target, Form):
        target = Entry(target.name, components.answers(interaction)["answer"])

    def choose(cockpit: Cockpit[Any]) -> Action | Plan:
        if not isinstance(target, Entry):
            action = components.decode(code, cockpit.game)
            assert isinstance(action, Action)
            return action
        if target.name.split("/")[0] == trading.PREFIX:
            return trading.submit(target.name, target.text)
        return PRESENTERS[cockpit.game.id].submit(cockpit, target.name, target.text)

    await panels.move(interaction, game_id, choose, ticket)


async def _call(interaction: Interaction, game_id: int, call: Call) -> None:
    if call.verb not in VERBS:
        raise Retired
    handler, opens_popup = VERBS[call.verb]
    if not opens_popup:
        await replies.acknowledge(interaction)
    await handler(interaction, game_id, call.argument)


async def _ask(interaction: Interaction, game_id: int, form: Form) -> None:
    """A pop-up has to be the first response, so this alone reads before it acknowledges."""
    cockpit: Cockpit[Any] = Cockpit.of(
        await interaction.client.service.desk.glance(game_id, interaction.user.id)
    )
    if form.name.split("/")[0] == trading.PREFIX:
        question = trading.question(cockpit, form.name)
    else:
        question = PRESENTERS[cockpit.game.id].question(cockpit, form.name)
    ticket = components.ticket_for(Entry(form.name), cockpit)
    await interaction.response.send_modal(
        components.modal(question.label, {"answer": question}, form, game_id, ticket)
    )
