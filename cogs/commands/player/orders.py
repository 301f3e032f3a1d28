"""`/orders`: what a player has delegated in one game, and changing or withdrawing it."""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.referee import orders
from bot.referee.view import SessionView
from cogs.commands.player import turns
from cogs.interactions import replies
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.messages.presenter import SeatView
from cogs.play import moves
from cogs.ui import text
from cogs.ui.autocomplete import Choices, matching
from cogs.ui.controls import MY_PANEL, Button, Control, Handler, Item, Menu, Message
from cogs.ui.links import title
from games.formatting import plural
from games.model import Refusal
from games.orders import ASK, CAPTAIN, Kind, Orders
from games.reading import parse_name

SCOPES = (None, 1, 3, 5, 10)
"""Decisions covered; None for the rest of the game."""


@handler("orders")
async def show_orders(interaction: Interaction, session_id: int, argument: str) -> None:
    """The argument is `KIND/USES`: the kind of decision whose menus are shown, and the scope picked."""
    kind, _, uses = argument.partition("/")
    runner, user = interaction.client.service.runner, replies.user(interaction)
    await runner.ask(session_id, orders.seat_of, user)
    await _show(
        interaction, await runner.view(session_id, user.discord_id), kind, int(uses) if uses else None
    )


@handler("orders_in")
async def pick_game(interaction: Interaction, _: int, session_id: str) -> None:
    await show_orders(interaction, int(session_id), "")


@handler("order")
async def give(interaction: Interaction, session_id: int, argument: str) -> None:
    """The argument is `KIND/ANSWER/USES`."""
    kind, answer, typed = argument.split("/")
    runner, uses = interaction.client.service.runner, int(typed) if typed else None
    glance = await runner.change(session_id, orders.give, replies.user(interaction), kind, answer, uses)
    given = glance.game.kind[kind]
    await _show(interaction, glance, kind, uses, f"✅ {given.title}: {_label(given, answer)}.")


@handler("lone_choice")
async def switch_lone_choice(interaction: Interaction, session_id: int, state: str) -> None:
    runner, user = interaction.client.service.runner, replies.user(interaction)
    await _show(interaction, await runner.change(session_id, orders.play_lone_choices, user, state == "on"))


@handler("unplan")
async def withdraw_plan(interaction: Interaction, session_id: int, plan_type: str) -> None:
    runner, user = interaction.client.service.runner, replies.user(interaction)
    glance = await runner.change(session_id, orders.withdraw_plan, user, plan_type)
    await _show(interaction, glance, said="✅ The plan is withdrawn.")


@handler("unorder")
async def withdraw_all(interaction: Interaction, session_id: int, _: str) -> None:
    runner, user = interaction.client.service.runner, replies.user(interaction)
    glance = await runner.change(session_id, orders.withdraw_all, user)
    await _show(interaction, glance, said="✅ Your plans and orders are withdrawn.")


async def _show(
    interaction: Interaction, glance: SessionView, kind_id: str = "", uses: int | None = None, said: str = ""
) -> None:
    if glance.session.status == "over":
        await moves.show(interaction, glance, said)
        return
    seat_view: SeatView[Any] = SeatView.of(glance)
    game, left = glance.game, orders.left_by(glance.session, seat_view.seat)
    kind = game.kind.get(kind_id or (seat_view.own[0].kind if seat_view.own else ""))
    story = game.narrate(glance.events, seat_view.state, seat_view.names) if glance.events else []
    content = text.fitted([said], story, list(_overview(seat_view, left)))
    controls = [*_giving(seat_view, left, kind, uses), *_withdrawing(seat_view, left)]
    await replies.show(interaction, Message(content, controls), glance.session.id)


def _overview(seat_view: SeatView[Any], left: Orders) -> Iterator[str]:
    yield f"## 📋 Your orders in {seat_view.game.title}"
    yield "An order answers one kind of decision for you, so that the game need not wait."
    if left.stopped:
        yield moves.halt_notice(left.stopped)
    for plan in left.plans:
        yield f"🗒️ {text.clip(plan.describe(seat_view.state), 400)}"
    for kind in seat_view.game.kind.values():
        answer, order = left.answer_for(kind), left.standing.get(kind.id)
        if answer == ASK:
            yield f"- {kind.title}: ask me"
        else:
            scope = _scope(order.uses, "lapses after {}") if order else "default order"
            yield f"- {kind.title}: **{_label(kind, answer)}** · {scope}"
    lone = "**Play it for me** · default order, at async pace" if left.lone_choice else "ask me"
    yield f"- A decision with only one choice: {lone}"
    yield "-# Only you see these. They are for this game alone, and plans come before orders."


def _giving(seat_view: SeatView[Any], left: Orders, kind: Kind | None, uses: int | None) -> list[Control]:
    """The scope is picked before the answer, because an answer may be played at once."""
    kinds = [
        Item(
            k.title,
            Handler("orders", f"{k.id}/{uses or ''}"),
            _label(k, left.answer_for(k)),
            selected=k is kind,
        )
        for k in seat_view.game.kind.values()
    ]
    if kind is None:
        return [Menu("Leave an order for…", kinds)]
    scopes = [
        Item(
            "For the next decision" if n == 1 else _scope(n, "for the next {}").capitalize(),
            Handler("orders", f"{kind.id}/{n or ''}"),
            selected=n == uses,
        )
        for n in dict.fromkeys((*SCOPES, uses))
    ]
    now = (
        "Also answers the one that is waiting now" if any(d.kind == kind.id for d in seat_view.own) else None
    )
    answers = [
        Item(
            _label(kind, answer),
            Handler("order", f"{kind.id}/{answer}/{uses or ''}"),
            None if answer == ASK else now,
            "✅" if answer == left.answer_for(kind) else None,
        )
        for answer in _answers(kind)
    ]
    return [Menu("Which decision", kinds), Menu("For how long", scopes), Menu("Choose the order", answers)]


def _withdrawing(seat_view: SeatView[Any], left: Orders) -> list[Control]:
    items = [
        Item(plan.describe(seat_view.state), Handler("unplan", plan.type), emoji="🗒️") for plan in left.plans
    ]
    items += [
        Item(kind.title, Handler("order", f"{kind.id}/{ASK}/"), _label(kind, answer), "📋")
        for kind in seat_view.game.kind.values()
        if (answer := left.answer_for(kind)) != ASK
    ]
    anything = left.plans or any(order.answer != ASK for order in left.standing.values())
    lone = Handler("lone_choice", "off" if left.lone_choice else "on")
    return [
        Menu("Withdraw one", items),
        MY_PANEL,
        Button("Ask me about lone choices" if left.lone_choice else "Play lone choices", lone),
        Button("Withdraw all", Handler("unorder"), "danger", disabled=not anything),
    ]


def _answers(kind: Kind) -> list[str]:
    return [ASK, *(answer.id for answer in kind.answers), CAPTAIN]


def _label(kind: Kind, answer_id: str) -> str:
    if answer := kind.answer(answer_id):
        return answer.label
    return "Let the captain choose" if answer_id == CAPTAIN else "Ask me"


def _scope(uses: int | None, counted: str) -> str:
    return counted.format(plural(uses, "decision")) if uses else "until the game ends"


async def _candidates(interaction: Interaction) -> list[int]:
    """The game here, or else the person's games that take orders."""
    with suppress(Refusal):
        place = replies.place(interaction)
        return [await interaction.client.service.finder.find(place, interaction.user.id)]
    return [
        session.id for session in (await turns.games_here(interaction))[0] if orders.takes_orders(session)
    ]


async def _kinds_here(interaction: Interaction) -> list[Kind]:
    found = await _candidates(interaction)
    if len(found) != 1:
        return []
    return list((await interaction.client.service.runner.view(found[0])).game.kind.values())


def _parse_kind(typed: str, kinds: list[Kind]) -> Kind:
    return parse_name(typed, {kind: [kind.title, kind.id] for kind in kinds}, "a decision in this game")


class OrdersCommand(commands.Cog):
    @app_commands.command(description="See, leave and withdraw your standing orders and plans")
    @app_commands.describe(
        decision="The kind of decision to leave an order for",
        answer="Ask me, a fixed answer, or the captain",
        times="How many decisions it covers; otherwise the rest of the game",
    )
    async def orders(
        self,
        interaction: Interaction,
        decision: str | None = None,
        answer: str | None = None,
        times: app_commands.Range[int, 1, orders.MOST_USES] | None = None,
    ) -> None:
        await replies.acknowledge(interaction)
        runner, found = interaction.client.service.runner, await _candidates(interaction)
        if not found:
            raise Refusal("You are not in a game that takes orders. `/game new` opens one.")
        if len(found) > 1:
            games = [
                Item(title(await runner.session(id_)), Handler("orders_in", str(id_))) for id_ in found[:25]
            ]
            question = (
                "Orders belong to one game, so nothing is set yet. Which game?" if answer else "Which game?"
            )
            await replies.show(interaction, Message(question, [Menu("Your games", games)]))
            return
        await runner.ask(found[0], orders.seat_of, replies.user(interaction))
        kind = None if decision is None else _parse_kind(decision, await _kinds_here(interaction))
        if answer is None:
            await show_orders(interaction, found[0], f"{kind.id if kind else ''}/{times or ''}")
        elif kind is None:
            raise Refusal("Name the `decision` that the answer is for.")
        else:
            spellings = {id_: [_label(kind, id_), id_] for id_ in _answers(kind)}
            chosen = parse_name(answer, spellings, "an order for that decision")
            await give(interaction, found[0], f"{kind.id}/{chosen}/{times or ''}")

    @orders.autocomplete("decision")
    async def _decisions(self, interaction: Interaction, typed: str) -> Choices:
        return matching(((kind.title, kind.id) for kind in await _kinds_here(interaction)), typed)

    @orders.autocomplete("answer")
    async def _orders(self, interaction: Interaction, typed: str) -> Choices:
        try:
            kind = _parse_kind(interaction.namespace.decision or "", await _kinds_here(interaction))
        except Refusal:
            return []
        return matching(((_label(kind, answer), answer) for answer in _answers(kind)), typed)
