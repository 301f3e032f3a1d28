"""Plays a user's action or plan, and answers with their panel."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any
from weakref import WeakValueDictionary

from bot.errors import Stale, StoreError
from bot.model.actors import Ticket
from bot.referee.view import SessionView
from cogs.interactions import lookup, permissions, replies
from cogs.interactions.replies import Interaction
from cogs.messages import panel
from cogs.messages.presenter import PRESENTERS
from cogs.ui import text
from cogs.ui.seat_view import SeatView
from games.language import tr
from games.model import Action, NotYourTurn, Refusal
from games.orders import Plan

Choose = Callable[[SeatView[Any]], Action | Plan]
"""Reads typed input or a control's code against the position."""

_reading: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()
"""By session. Keeps another user's action from coming between reading an input and playing it."""


async def move(
    interaction: Interaction, session_id: int, choice: Action | Plan | Choose, ticket: Ticket = Ticket()
) -> None:
    """Play an action or leave a plan, and show the player where that leaves them."""
    try:
        async with _reading.setdefault(session_id, asyncio.Lock()):
            view, chosen, notices = await _play(interaction, session_id, choice, ticket)
    except Stale as stale:
        await show(interaction, await lookup.view(interaction, session_id), str(stale))
    except NotYourTurn as early:
        view = await lookup.view(interaction, session_id)
        if page := PRESENTERS[view.game.id].page_for_early(SeatView.of(view)):
            await show(interaction, view, tr("You need not wait for your turn to do this."), page=page)
            return
        if not panel.way_back(view) and not panel.asks_ahead(view):
            raise Refusal(f"{early} {panel.waiting_for(view)}") from None
        await show(interaction, view, str(early))
    else:
        # After one tap on the channel's post, the next post is answer enough.
        # A player whom it put out of the game is told so, since that post may be the whole rest of the game.
        out = view.seat is not None and not view.game.in_play(view.position.state, view.seat)
        asked = isinstance(chosen, Action) and panel.asks_ahead(view)
        if notices or out or asked or not (view.posted and replies.from_public_message(interaction)):
            await show(interaction, view, *notices)


async def _play(
    interaction: Interaction, session_id: int, choice: Action | Plan | Choose, ticket: Ticket
) -> tuple[SessionView, Action | Plan, list[str]]:
    """Return the view afterwards, what was chosen, and the notices that the user must see."""
    sessions, user = interaction.client.service.sessions, replies.user(interaction)
    before: SeatView[Any] = SeatView.of(await sessions.check_act(session_id, user, ticket))
    if before.session.channel_id == interaction.channel_id:
        permissions.require_posting(interaction)
    chosen = choice if isinstance(choice, Action | Plan) else choice(before)
    stopped = before.session.orders_of(before.seat).stopped
    from_post = replies.from_public_message(interaction)
    notices = [panel.halt_notice(stopped)] if stopped and (from_post or not interaction.message) else []
    if not isinstance(chosen, Action):
        view = await sessions.leave_plan(session_id, user, chosen, ticket)
        if not (from_post and view.posted):
            notices += _planned(before, chosen)
        return view, chosen, notices
    view = await sessions.act(session_id, user, chosen, ticket)
    answered = before.on_turn and chosen.closes and chosen.is_for(before.decision)
    playing = view.session.status != "over" and view.game.in_play(view.position.state, before.seat)
    if answered and playing and view.session.requires_plans:
        notices.append(
            "🗒️ " + tr("This game requires flight plans, so yours is topped up. **Flight plan** changes it.")
        )
    return view, chosen, notices


def _planned(before: SeatView[Any], plan: Plan) -> list[str]:
    """Say what is now planned, and what it has replaced."""
    now, left = plan.describe(before.state), before.session.orders_of(before.seat).plans
    earlier = [
        other.describe(before.state)
        for other in left
        if other.type == plan.type and other.has_moves(before.state)
    ]
    replaced = [
        "-# " + tr("It replaces your earlier plan: {plan}", plan=" ".join(was.splitlines()))
        for was in earlier
        if was != now
    ]
    return ["🗒️ " + tr("Planned: {plan}", plan=now), *replaced, "-# " + tr("`/orders` shows your plans.")]


async def show(interaction: Interaction, view: SessionView, *notices: str, page: str = "") -> None:
    """Show a player their panel, or one of its pages."""
    seat_view: SeatView[Any] = SeatView.of(view)
    message = panel.page(seat_view, page) if page else panel.current(view, seat_view)
    if seat_view.state.over and not page:
        note = await PRESENTERS[view.game.id].result_note(interaction.client.service, seat_view)
        message.text += f"\n{note}"
    new_kind = None if page else panel.unexplained(seat_view)
    if new_kind:
        message.text = text.lines(panel.tip(view.game.id, new_kind), message.text)
    story = view.game.narrate(view.events, seat_view.state, seat_view.names) if view.events else []
    content = text.fitted(notices, story, ["", message.text] if notices or story else [message.text])
    await replies.show(interaction, replace(message, text=content), view.session.id, seat_view)
    if new_kind:
        with suppress(StoreError):  # The panel is out, and at worst explains this again.
            await interaction.client.service.sessions.note_explained(
                view.session.id, seat_view.seat, new_kind
            )
