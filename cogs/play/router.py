"""Receives every button, menu and pop-up, and sends it where its id says."""

import re
from typing import Any, Self

import discord
from discord import ui
from discord.ext import commands

from bot.client import HoldShort
from cogs.interactions import handlers, lookup, rate_limit, replies
from cogs.interactions.replies import Interaction
from cogs.messages import trading
from cogs.messages.presenter import PRESENTERS
from cogs.play import moves
from cogs.ui import components
from cogs.ui.components import PATTERN, Pressed
from cogs.ui.controls import Entry, Form, Handler, Page
from cogs.ui.errors import Retired
from cogs.ui.seat_view import SeatView
from games.model import Action
from games.orders import Plan

_PLAY = ("a", "e", "p")
"""How the codes of actions, entries and pages begin."""


class Press(ui.DynamicItem[ui.Item[Any]], template=PATTERN):
    @classmethod
    async def from_custom_id(
        cls, _: discord.Interaction[Any], item: ui.Item[Any], __: re.Match[str], /
    ) -> Self:
        return cls(item)

    async def callback(self, interaction: discord.Interaction[Any]) -> None:
        data: Any = interaction.data
        lines = data["values"] if data["component_type"] == discord.ComponentType.string_select.value else ()
        await receive(interaction, next(iter(lines), self.custom_id))


class Router(commands.Cog):
    def __init__(self, bot: HoldShort) -> None:
        bot.add_dynamic_items(Press)

    @commands.Cog.listener()
    async def on_interaction(self, interaction: Interaction) -> None:
        # Pop-ups are matched by id too, so one that was open during a restart still works.
        if interaction.type is discord.InteractionType.modal_submit:
            data: Any = interaction.data
            await receive(interaction, data["custom_id"])


async def receive(interaction: Interaction, custom_id: str) -> None:
    pressed = components.parse(custom_id)
    try:
        if pressed and pressed.code.startswith(_PLAY):
            # These never open a pop-up, so their acknowledgement need not wait for the database.
            await replies.acknowledge(interaction)
        if not await rate_limit.admit(interaction):
            return
        if pressed is None:
            raise Retired
        await _route(interaction, pressed)
    except Exception as error:
        await replies.explain(interaction, error)


async def _route(interaction: Interaction, pressed: Pressed) -> None:
    session_id, ticket, code = pressed
    target = None if code.startswith("a") else components.decode(code)
    typed = interaction.type is discord.InteractionType.modal_submit
    if isinstance(target, Handler):
        await handlers.run(interaction, session_id, target)
        return
    if isinstance(target, Form) and not typed:
        await _ask(interaction, session_id, target)
        return
    await replies.acknowledge(interaction)
    if isinstance(target, Page):
        view = await lookup.view(interaction, session_id)
        await moves.show(interaction, view, page=target.name)
        return
    if isinstance(target, Form):
        target = Entry(target.name, components.answers(interaction)["answer"])

    def choose(seat_view: SeatView[Any]) -> Action | Plan:
        if not isinstance(target, Entry):
            action = components.decode(code, seat_view.game)
            assert isinstance(action, Action)
            return action
        if target.name.split("/")[0] == trading.PREFIX:
            return trading.submit(target.name, target.text)
        return PRESENTERS[seat_view.game.id].submit(seat_view, target.name, target.text)

    await moves.move(interaction, session_id, choose, ticket)


async def _ask(interaction: Interaction, session_id: int, form: Form) -> None:
    """Open a pop-up. It has to be the first response, so this reads without acknowledging."""
    seat_view: SeatView[Any] = SeatView.of(await lookup.view(interaction, session_id))
    if form.name.split("/")[0] == trading.PREFIX:
        question = trading.question(seat_view, form.name)
    else:
        question = PRESENTERS[seat_view.game.id].question(seat_view, form.name)
    ticket = components.ticket_for(Entry(form.name), seat_view)
    await interaction.response.send_modal(
        components.modal(question.label, {"answer": question}, form, session_id, ticket)
    )
