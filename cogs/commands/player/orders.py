"""`/orders`: what a player has delegated in one game, and changing or withdrawing it."""

from collections.abc import Iterator
from typing import Any

from discord import app_commands
from discord.ext import commands

from bot.referee import orders
from bot.referee.view import SessionView
from cogs.commands.player import turns
from cogs.interactions import lookup, replies
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.messages import panel
from cogs.play import moves
from cogs.ui import text
from cogs.ui.autocomplete import Choices, matching
from cogs.ui.controls import MY_PANEL, Button, Control, Handler, Item, Menu, Message
from cogs.ui.links import title
from cogs.ui.seat_view import SeatView
from games.formatting import capitalised
from games.language import tr, trn
from games.model import Refusal
from games.orders import ASK, CAPTAIN, Kind, Orders
from games.reading import parse_name

SCOPES = (None, 1, 3, 5, 10)
"""Decisions covered; None for the rest of the game."""


@handler("orders")
async def show_orders(
    interaction: Interaction, session_id: int, kind: str = "", uses: int | None = None
) -> None:
    """Show the orders, with the menus for one kind of decision and one scope."""
    view = await interaction.client.service.sessions.check_orders(session_id, replies.user(interaction))
    await _show(interaction, view, kind, uses)


@handler("orders_in")
async def pick_game(interaction: Interaction, _: int, session_id: int) -> None:
    await show_orders(interaction, session_id)


@handler("order")
async def give(
    interaction: Interaction, session_id: int, kind: str, answer: str, uses: int | None = None
) -> None:
    sessions = interaction.client.service.sessions
    view = await sessions.give_order(session_id, replies.user(interaction), kind, answer, uses)
    given = view.game.kind[kind]
    await _show(interaction, view, kind, uses, f"✅ {given.title}: {_label(given, answer)}.")


@handler("lone_choice")
async def switch_lone_choice(interaction: Interaction, session_id: int, wanted: bool) -> None:
    sessions, user = interaction.client.service.sessions, replies.user(interaction)
    await _show(interaction, await sessions.play_lone_choices(session_id, user, wanted))


@handler("starting_orders")
async def switch_starting_orders(interaction: Interaction, session_id: int, wanted: bool) -> None:
    await interaction.client.service.sessions.use_starting_orders(
        session_id, replies.user(interaction), wanted
    )
    if wanted:
        said, undo = (
            tr("Your starting orders are on."),
            Button(tr("Ask me instead"), Handler("starting_orders", "off")),
        )
    else:
        said = tr("Your starting orders are off, so you will be asked.")
        undo = Button(tr("Switch them on"), Handler("starting_orders", "on"))
    await replies.show(interaction, Message(f"📋 {said}", [undo]), session_id)


@handler("unplan")
async def withdraw_plan(interaction: Interaction, session_id: int, plan_type: str) -> None:
    sessions, user = interaction.client.service.sessions, replies.user(interaction)
    view = await sessions.withdraw_plan(session_id, user, plan_type)
    await _show(interaction, view, said="✅ " + tr("The plan is withdrawn."))


@handler("unorder_one")
async def withdraw_order(interaction: Interaction, session_id: int, kind: str) -> None:
    sessions, user = interaction.client.service.sessions, replies.user(interaction)
    view = await sessions.give_order(session_id, user, kind, ASK)
    await _show(
        interaction,
        view,
        said="✅ " + tr("The order is withdrawn: {decision}.", decision=view.game.kind[kind].title),
    )


@handler("unorder")
async def withdraw_all(interaction: Interaction, session_id: int) -> None:
    sessions, user = interaction.client.service.sessions, replies.user(interaction)
    view = await sessions.withdraw_all(session_id, user)
    await _show(interaction, view, said="✅ " + tr("Your plans and orders are withdrawn."))


async def _show(
    interaction: Interaction, view: SessionView, kind_id: str = "", uses: int | None = None, said: str = ""
) -> None:
    if view.session.status == "over":
        await moves.show(interaction, view, said)
        return
    seat_view: SeatView[Any] = SeatView.of(view)
    game, left = view.game, view.session.orders_of(seat_view.seat)
    kind = game.kind.get(kind_id or (seat_view.own[0].kind if seat_view.own else ""))
    story = game.narrate(view.events, seat_view.state, seat_view.names) if view.events else []
    content = text.fitted([said], story, list(_overview(seat_view, left)))
    controls = [*_giving(seat_view, left, kind, uses), *_withdrawing(seat_view, left)]
    await replies.show(interaction, Message(content, controls), view.session.id)


def _overview(seat_view: SeatView[Any], left: Orders) -> Iterator[str]:
    yield "## 📋 " + tr("Your orders in {game}", game=seat_view.game.title)
    yield tr("An order answers one kind of decision for you, so that the game need not wait.")
    if left.stopped:
        yield panel.halt_notice(left.stopped)
    for plan in left.plans:
        yield f"🗒️ {text.clip(plan.describe(seat_view.state), 400)}"
    for kind in seat_view.session.kinds:
        answer, order = left.answer_for(kind), left.standing.get(kind.id)
        if answer == ASK:
            yield f"- {kind.title}: " + tr("ask me")
        elif order and order.starting:
            yield f"- {kind.title}: **{_label(kind, answer)}** · " + tr("starting order, at async pace")
        else:
            scope = _lapsing(order.uses) if order else tr("default order")
            yield f"- {kind.title}: **{_label(kind, answer)}** · {scope}"
    lone = tr("**Play it for me** · default order, at async pace") if left.lone_choice else tr("ask me")
    yield "- " + tr("A decision with only one choice: {order}", order=lone)
    yield "-# " + tr("Only you see these. They are for this game alone, and plans come before orders.")


def _giving(seat_view: SeatView[Any], left: Orders, kind: Kind | None, uses: int | None) -> list[Control]:
    """Return the menus that give an order. The scope comes first, since an answer may be played at once."""
    kinds = [
        Item(
            k.title,
            Handler("orders", f"{k.id}/{uses or ''}"),
            _label(k, left.answer_for(k)),
            selected=k is kind,
        )
        for k in seat_view.session.kinds
    ]
    if kind is None:
        return [Menu(tr("Leave an order for…"), kinds)]
    scopes = [
        Item(
            _scope(n),
            Handler("orders", f"{kind.id}/{n or ''}"),
            selected=n == uses,
        )
        for n in dict.fromkeys((*SCOPES, uses))
    ]
    now = (
        tr("Also answers the one that is waiting now")
        if any(d.kind == kind.id for d in seat_view.own)
        else None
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
    return [
        Menu(tr("Which decision"), kinds),
        Menu(tr("For how long"), scopes),
        Menu(tr("Choose the order"), answers),
    ]


def _withdrawing(seat_view: SeatView[Any], left: Orders) -> list[Control]:
    items = [
        Item(plan.describe(seat_view.state), Handler("unplan", plan.type), emoji="🗒️") for plan in left.plans
    ]
    items += [
        Item(kind.title, Handler("unorder_one", kind.id), _label(kind, answer), "📋")
        for kind in seat_view.session.kinds
        if kind.id in left.standing and (answer := left.answer_for(kind)) != ASK
    ]
    anything = left.plans or any(order.answer != ASK for order in left.standing.values())
    lone = Handler("lone_choice", "off" if left.lone_choice else "on")
    return [
        Menu(tr("Withdraw one"), items),
        MY_PANEL,
        Button(tr("Ask me about lone choices") if left.lone_choice else tr("Play lone choices"), lone),
        Button(tr("Withdraw all"), Handler("unorder"), "danger", disabled=not anything),
    ]


def _answers(kind: Kind) -> list[str]:
    return [ASK, *(answer.id for answer in kind.answers), CAPTAIN]


def _label(kind: Kind, answer_id: str) -> str:
    if answer := kind.answer(answer_id):
        return answer.label
    return tr("Let the captain choose") if answer_id == CAPTAIN else tr("Ask me")


def _scope(uses: int | None) -> str:
    if uses is None:
        return capitalised(tr("until the game ends"))
    return (
        tr("For the next decision")
        if uses == 1
        else trn("For the next {count} decision", "For the next {count} decisions", uses)
    )


def _lapsing(uses: int | None) -> str:
    return (
        trn("lapses after {count} decision", "lapses after {count} decisions", uses)
        if uses
        else tr("until the game ends")
    )


async def _candidates(interaction: Interaction) -> list[int]:
    """Return the session that the user is playing here, or else their sessions that take orders."""
    view = await lookup.peek(interaction)
    if view and view.seat is not None and view.session.status != "lobby":
        return [view.session.id]
    shown, _ = await turns.sessions_here(interaction)
    own = [session.id for session in shown if session.format.takes_orders and session.status != "lobby"]
    # With none, the session here gives the more useful refusal.
    return [view.session.id] if view and not own else own


async def _kinds_here(interaction: Interaction) -> list[Kind]:
    found = await _candidates(interaction)
    if len(found) != 1:
        return []
    return (await interaction.client.service.sessions.get(found[0])).kinds


def _parse_kind(typed: str, kinds: list[Kind]) -> Kind:
    return parse_name(typed, {kind: [kind.title, kind.id] for kind in kinds}, tr("a decision in this game"))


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
        sessions, found = interaction.client.service.sessions, await _candidates(interaction)
        if not found:
            raise Refusal(tr("You are not in a game that takes orders. `/play` finds you a table."))
        if len(found) > 1:
            games = [
                Item(title(await sessions.get(id_)), Handler("orders_in", str(id_))) for id_ in found[:25]
            ]
            question = (
                tr("Orders belong to one game, so nothing is set yet. Which game?")
                if answer
                else tr("Which game?")
            )
            await replies.show(interaction, Message(question, [Menu(tr("Your games"), games)]))
            return
        await sessions.check_orders(found[0], replies.user(interaction))
        kind = None if decision is None else _parse_kind(decision, await _kinds_here(interaction))
        if answer is None:
            await show_orders(interaction, found[0], kind.id if kind else "", times)
        elif kind is None:
            raise Refusal(tr("Name the `decision` that the answer is for."))
        else:
            spellings = {id_: [_label(kind, id_), id_] for id_ in _answers(kind)}
            chosen = parse_name(answer, spellings, tr("an order for that decision"))
            await give(interaction, found[0], kind.id, chosen, times)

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
