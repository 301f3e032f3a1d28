"""Plays a user's action or plan, and answers with their panel."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any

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


@dataclass
class _Reading:
    """What an input meant, in the position that it was played from."""

    is_action: bool = False
    answered_turn: bool = False
    halt: list[str] = field(default_factory=list)
    """Why the user's plan had stopped, unless their panel has said so."""
    planned: list[str] = field(default_factory=list)


async def move(
    interaction: Interaction, session_id: int, choice: Action | Plan | Choose, ticket: Ticket = Ticket()
) -> None:
    """Play an action or leave a plan, and show the player where that leaves them."""
    try:
        view, reading = await _play(interaction, session_id, choice, ticket)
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
        await _answer(interaction, view, reading)


async def _play(
    interaction: Interaction, session_id: int, choice: Action | Plan | Choose, ticket: Ticket
) -> tuple[SessionView, _Reading]:
    """Read the input and play it in one change, so that no other user's action comes in between."""
    reading = _Reading()

    def choose(view: SessionView) -> Action | Plan:
        before: SeatView[Any] = SeatView.of(view)
        if before.session.channel_id == interaction.channel_id:
            permissions.require_posting(interaction)
        chosen = choice if isinstance(choice, Action | Plan) else choice(before)
        stopped = before.session.orders_of(before.seat).stopped
        if stopped and (replies.from_public_message(interaction) or not interaction.message):
            reading.halt = [panel.halt_notice(stopped)]
        if isinstance(chosen, Action):
            reading.is_action = True
            reading.answered_turn = before.on_turn and chosen.closes and chosen.is_for(before.decision)
        else:
            reading.planned = _planned(before, chosen)
        return chosen

    sessions = interaction.client.service.sessions
    return await sessions.play(session_id, replies.user(interaction), choose, ticket), reading


async def _answer(interaction: Interaction, view: SessionView, reading: _Reading) -> None:
    """Show the player their panel. After one tap on the channel's post, the next post is answer enough."""
    post_answers = view.posted and replies.from_public_message(interaction)
    notices = reading.halt if post_answers else [*reading.halt, *reading.planned]
    # A player whom it put out of the game is told so, since that post may be the whole rest of the game.
    out = view.seat is not None and not view.game.in_play(view.position.state, view.seat)
    if reading.answered_turn and not out and view.session.status != "over" and view.session.requires_plans:
        notices.append(
            "🗒️ " + tr("This game requires flight plans, so yours is topped up. **Flight plan** changes it.")
        )
    if notices or out or not post_answers or (reading.is_action and panel.asks_ahead(view)):
        await show(interaction, view, *notices)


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
