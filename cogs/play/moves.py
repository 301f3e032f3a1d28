"""A player's private panel: what just happened, what they can do now, and doing it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import discord

from bot.model.session import Session
from bot.referee import moves, orders
from bot.referee.change import Change
from bot.referee.moves import Stale, Ticket
from bot.referee.time import absences
from bot.referee.view import SessionView
from cogs.interactions import replies
from cogs.interactions.replies import Interaction
from cogs.messages import trading
from cogs.messages.presenter import Presenter, SeatView
from cogs.registry import PRESENTERS
from cogs.ui import text
from cogs.ui.controls import BACK, Button, Control, Handler, Message, Page
from games import offers
from games.formatting import listed
from games.model import Action, Decision, NotYourTurn, Refusal, Seat
from games.orders import Plan

Choose = Callable[[SeatView[Any]], Action | Plan]
"""Reads typed input against the position. It runs while the game is locked, off the event loop."""

ANSWER = "answer"
"""The page of a seat's offers and bids: `answer`, or `answer/DECISION` for one of them."""


async def move(
    interaction: Interaction,
    session_id: int,
    choice: Action | Plan | Choose,
    ticket: Ticket = Ticket(),
) -> None:
    """Play an action or leave a plan, and show the player where that leaves them."""
    runner, user = interaction.client.service.runner, replies.user(interaction)
    said: list[str] = []

    def operation(change: Change, _: object) -> None:
        seat, table = moves.check(change, user, ticket), change.table
        if change.session.mode == "table" and change.session.channel_id == interaction.channel_id:
            replies.require_posting(interaction)
        view = table.view(seat)
        seat_view = SeatView(change.game, change.session, seat, view, table.decisions, table.acts[seat])
        chosen = choice if isinstance(choice, Action | Plan) else choice(seat_view)
        if isinstance(chosen, Action):
            stopped = change.orders(seat).stopped
            moves.act(change, user, chosen)
            # The private panel has said so already.
            seen = interaction.message is not None and not replies.from_public_message(interaction)
            if stopped and not seen:
                said.append(halt_notice(stopped))
        else:
            said.append(f"🗒️ Planned: {chosen.describe(view)}\n-# `/orders` shows and withdraws plans.")
            moves.leave_plan(change, user, chosen)

    try:
        glance = await runner.change(session_id, operation, user)
    except Stale as stale:
        await show(interaction, await runner.view(session_id, user.discord_id), str(stale))
    except NotYourTurn as early:
        glance = await runner.view(session_id, user.discord_id)
        if glance.seat is None or not _captains_seat(glance.session, glance.seat):
            raise Refusal(f"{early} {waiting_for(glance)}") from None
        await show(interaction, glance, str(early))
    else:
        # After one tap on the channel's post, the next post is answer enough.
        # A player whom it put out of the game is told so, since that post may be the whole rest of the game.
        seat = glance.seat
        out = seat is not None and not glance.game.in_play(glance.position.state, seat)
        if said or out or not (glance.posted and replies.from_public_message(interaction)):
            await show(interaction, glance, *said)


async def show(interaction: Interaction, glance: SessionView, *notices: str, page: str = "") -> None:
    seat_view: SeatView[Any] = SeatView.of(glance)
    presenter = PRESENTERS[glance.game.id]
    if page.split("/")[0] == trading.PREFIX:
        panel = trading.page(seat_view, presenter, page)
    elif page.split("/")[0] == ANSWER:
        panel = _answer_page(seat_view, presenter, page)
    elif page:
        panel = presenter.page(seat_view, page)
    else:
        panel = _current(glance, seat_view, presenter)
        if seat_view.state.over:
            panel.text += f"\n{await presenter.result_note(interaction.client.service, seat_view)}"
    story = glance.game.narrate(glance.events, seat_view.state, seat_view.names) if glance.events else []
    content = text.fitted(notices, story, ["", panel.text] if notices or story else [panel.text])
    await replies.show(interaction, replace(panel, text=content), glance.session.id, seat_view)


def waiting_for(glance: SessionView) -> str:
    names = text.names(glance.session)
    movers = [names[decision.seat] for decision in glance.position.decisions if decision.blocks]
    return f"The game is waiting for {listed(movers)}." if movers else "The game is over."


def _current(glance: SessionView, seat_view: SeatView[Any], presenter: Presenter[Any]) -> Message:
    session, own = seat_view.session, seat_view.own
    if session.seats[seat_view.seat].left:
        return Message("You have left this game, and the captain flies your seat.")
    if session.status == "over" and not seat_view.state.over:
        return Message("This game is over.")
    panel = _decide(seat_view, presenter, own[0]) if own else presenter.rest(seat_view)
    if session.mode != "table" or session.status == "over":
        return Message(panel.text or "This game is over.", panel.controls, panel.picture)
    lines = [panel.text]
    if not seat_view.on_turn:
        lines.append(waiting_for(glance))
    elif not seat_view.game.private and not own[0].held:
        lines.insert(0, f"Your turn to {seat_view.game.kind[own[0].kind].prompt}.")
    if session.status == "paused":
        lines.append("⏸️ The game is paused. `/game resume` starts it again.")
    extras = []
    if stopped := orders.left_by(session, seat_view.seat).stopped:
        lines.insert(0, halt_notice(stopped))
    if way_back := _captains_seat(session, seat_view.seat):
        lines.append("🧑‍✈️ The captain is flying your seat.")
        extras.append(way_back)
    if own[1:]:
        extras.append(Button(f"To answer ({len(own) - 1})", Page(f"{ANSWER}/{own[1].id}"), emoji="📨"))
    if session.progress.undo and session.progress.undo[0] == seat_view.seat:
        extras.append(Button("Undo", Handler("undo"), emoji="↩️"))
    extras += slow_play_buttons(session)
    return Message(text.lines(*lines), [*panel.controls, *last_row(extras)], panel.picture)


def halt_notice(reason: str) -> str:
    return f"⚠️ Your plan stopped. {reason}"


def slow_play_buttons(session: Session) -> list[Button]:
    if not orders.takes_orders(session):
        return []
    recap = [Button("Since your last turn", Handler("recap"), emoji="🕘")] * (session.config.pace == "async")
    return [Button("Orders", Handler("orders"), emoji="📋"), *recap]


def _captains_seat(session: Session, seat: Seat) -> Button | None:
    """The way back to a seat that the captain is flying for its player."""
    record = session.seats[seat]
    if absences.captain_flies(session, seat, discord.utils.utcnow().timestamp()):
        return Button("I'm back", Handler("away", "back"), "success")
    return Button("Take my seat back", Handler("seat", str(seat)), "success") if record.covered else None


def last_row(buttons: list[Button]) -> list[Control]:
    return [replace(button, new_row=not index) for index, button in enumerate(buttons)]


def _answer_page(seat_view: SeatView[Any], presenter: Presenter[Any], page: str) -> Message:
    open_ = [decision for decision in seat_view.own if not decision.blocks]
    if not open_:
        raise Refusal("No offer or auction is waiting for you.")
    index = next((n for n, decision in enumerate(open_) if page == f"{ANSWER}/{decision.id}"), 0)
    panel, extras = _decide(seat_view, presenter, open_[index]), [BACK]
    if len(open_) > 1:
        extras.append(Button("Next", Page(f"{ANSWER}/{open_[(index + 1) % len(open_)].id}"), emoji="▶️"))
    return replace(panel, controls=[*panel.controls, *last_row(extras)])


def _decide(seat_view: SeatView[Any], presenter: Presenter[Any], decision: Decision) -> Message:
    if decision.kind == offers.KIND:
        return trading.answer_panel(seat_view, presenter, decision.ref)
    return presenter.decide(seat_view, decision)
