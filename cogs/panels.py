"""A player's private panel: what just happened, what they can do now, and doing it."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

import discord

from bot.service import absences, orders, play
from bot.service.glance import Glance
from bot.service.play import Stale, Ticket
from bot.service.sitting import Sitting
from bot.store.records import Session
from cogs import replies, text, trading
from cogs.controls import BACK, Button, Call, Control, Page, Panel
from cogs.presenter import Cockpit, Presenter
from cogs.registry import PRESENTERS
from cogs.replies import Interaction
from games import offers
from games.model import Action, Decision, NotYourTurn, Refusal, Seat
from games.orders import Plan
from games.reading import listed

Choose = Callable[[Cockpit[Any]], Action | Plan]
"""Reads typed input against the position. It runs while the game is locked, off the event loop."""

ANSWER = "answer"
"""The page of a seat's offers and bids: `answer`, or `answer/DECISION` for one of them."""


async def move(
    interaction: Interaction,
    game_id: int,
    choice: Action | Plan | Choose,
    ticket: Ticket = Ticket(),
) -> None:
    """Play an action or leave a plan, and show the player where that leaves them."""
    desk, person = interaction.client.service.desk, replies.person(interaction)
    said: list[str] = []

    def operation(sitting: Sitting, _: object) -> None:
        seat, table = play.check(sitting, person, ticket), sitting.table
        if sitting.session.mode == "table" and sitting.session.channel_id == interaction.channel_id:
            replies.require_posting(interaction)
        view = table.view(seat)
        cockpit = Cockpit(sitting.game, sitting.session, seat, view, table.decisions, table.acts[seat])
        chosen = choice if isinstance(choice, Action | Plan) else choice(cockpit)
        if isinstance(chosen, Action):
            stopped = sitting.orders(seat).stopped
            play.act(sitting, person, chosen)
            # The private panel has said so already.
            seen = interaction.message is not None and not replies.from_public_message(interaction)
            if stopped and not seen:
                said.append(halt_notice(stopped))
        else:
            said.append(f"🗒️ Planned: {chosen.describe(view)}\n-# `/orders` shows and withdraws plans.")
            play.leave_plan(sitting, person, chosen)

    try:
        glance = await desk.change(game_id, operation, person)
    except Stale as stale:
        await show(interaction, await desk.glance(game_id, person.discord_id), str(stale))
    except NotYourTurn as early:
        glance = await desk.glance(game_id, person.discord_id)
        if glance.seat is None or not _captains_seat(glance.session, glance.seat):
            raise Refusal(f"{early} {waiting_for(glance)}") from None
        await show(interaction, glance, str(early))
    else:
        # After one tap on the channel's post, the next post is answer enough.
        # A player whom it put out of the game is told so, since that post may be the whole rest of the game.
        seat = glance.seat
        out = seat is not None and not glance.game.in_play(glance.position.view, seat)
        if said or out or not (glance.posted and replies.from_public_message(interaction)):
            await show(interaction, glance, *said)


async def show(interaction: Interaction, glance: Glance, *notices: str, page: str = "") -> None:
    cockpit: Cockpit[Any] = Cockpit.of(glance)
    presenter = PRESENTERS[glance.game.id]
    if page.split("/")[0] == trading.PREFIX:
        panel = trading.page(cockpit, presenter, page)
    elif page.split("/")[0] == ANSWER:
        panel = _answer_page(cockpit, presenter, page)
    elif page:
        panel = presenter.page(cockpit, page)
    else:
        panel = _current(glance, cockpit, presenter)
        if cockpit.view.over:
            panel.text += f"\n{await presenter.afterword(interaction.client.service, cockpit)}"
    story = glance.game.narrate(glance.events, cockpit.view, cockpit.names) if glance.events else []
    content = text.fitted(notices, story, ["", panel.text] if notices or story else [panel.text])
    await replies.show(interaction, replace(panel, text=content), glance.session.id, cockpit)


def waiting_for(glance: Glance) -> str:
    names = text.names(glance.session)
    movers = [names[decision.seat] for decision in glance.position.decisions if decision.blocks]
    return f"The game is waiting for {listed(movers)}." if movers else "The game is over."


def _current(glance: Glance, cockpit: Cockpit[Any], presenter: Presenter[Any]) -> Panel:
    session, own = cockpit.session, cockpit.own
    if session.seats[cockpit.seat].left:
        return Panel("You have left this game, and the captain flies your seat.")
    if session.status == "over" and not cockpit.view.over:
        return Panel("This game is over.")
    panel = _decide(cockpit, presenter, own[0]) if own else presenter.rest(cockpit)
    if session.mode != "table" or session.status == "over":
        return Panel(panel.text or "This game is over.", panel.controls, panel.picture)
    lines = [panel.text]
    if not cockpit.on_turn:
        lines.append(waiting_for(glance))
    elif not cockpit.game.private and not own[0].held:
        lines.insert(0, f"Your turn to {cockpit.game.kind[own[0].kind].prompt}.")
    if session.status == "paused":
        lines.append("⏸️ The game is paused. `/game resume` starts it again.")
    extras = []
    if stopped := orders.left_by(session, cockpit.seat).stopped:
        lines.insert(0, halt_notice(stopped))
    if way_back := _captains_seat(session, cockpit.seat):
        lines.append("🧑‍✈️ The captain is flying your seat.")
        extras.append(way_back)
    if own[1:]:
        extras.append(Button(f"To answer ({len(own) - 1})", Page(f"{ANSWER}/{own[1].id}"), emoji="📨"))
    if session.progress.undo and session.progress.undo[0] == cockpit.seat:
        extras.append(Button("Undo", Call("undo"), emoji="↩️"))
    extras += slow_play_buttons(session)
    return Panel(text.lines(*lines), [*panel.controls, *last_row(extras)], panel.picture)


def halt_notice(reason: str) -> str:
    return f"⚠️ Your plan stopped. {reason}"


def slow_play_buttons(session: Session) -> list[Button]:
    if not orders.takes_orders(session):
        return []
    recap = [Button("Since your last turn", Call("recap"), emoji="🕘")] * (session.config.pace == "async")
    return [Button("Orders", Call("orders"), emoji="📋"), *recap]


def _captains_seat(session: Session, seat: Seat) -> Button | None:
    """The way back to a seat that the captain is flying for its player."""
    occupant = session.seats[seat]
    if absences.captain_flies(session, seat, discord.utils.utcnow().timestamp()):
        return Button("I'm back", Call("away", "back"), "success")
    return Button("Take my seat back", Call("seat", str(seat)), "success") if occupant.covered else None


def last_row(buttons: list[Button]) -> list[Control]:
    return [replace(button, new_row=not index) for index, button in enumerate(buttons)]


def _answer_page(cockpit: Cockpit[Any], presenter: Presenter[Any], page: str) -> Panel:
    open_ = [decision for decision in cockpit.own if not decision.blocks]
    if not open_:
        raise Refusal("No offer or auction is waiting for you.")
    index = next((n for n, decision in enumerate(open_) if page == f"{ANSWER}/{decision.id}"), 0)
    panel, extras = _decide(cockpit, presenter, open_[index]), [BACK]
    if len(open_) > 1:
        extras.append(Button("Next", Page(f"{ANSWER}/{open_[(index + 1) % len(open_)].id}"), emoji="▶️"))
    return replace(panel, controls=[*panel.controls, *last_row(extras)])


def _decide(cockpit: Cockpit[Any], presenter: Presenter[Any], decision: Decision) -> Panel:
    if decision.kind == offers.KIND:
        return trading.answer_panel(cockpit, presenter, decision.ref)
    return presenter.decide(cockpit, decision)
