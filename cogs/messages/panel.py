"""A player's private panel: what they can do now."""

from dataclasses import replace
from typing import Any

from bot.model.session import Session
from bot.referee.time import absences
from bot.referee.view import SessionView
from cogs.messages import layout, trading
from cogs.messages.presenter import PRESENTERS, Presenter
from cogs.ui import components, text
from cogs.ui.controls import BACK, Button, Control, Handler, Message, Page, rules_button
from cogs.ui.seat_view import SeatView
from games import offers
from games.formatting import capitalised, listed
from games.language import lazy, tr, trc
from games.model import Decision, Refusal

ANSWER = "answer"
"""The page of a seat's offers and bids: `answer`, or `answer/DECISION` for one of them."""
_OFFER_TIP = lazy(
    "A rival proposes a trade. Play goes on meanwhile, and an offer that you ignore is declined."
)


def page(seat_view: SeatView[Any], name: str) -> Message:
    presenter, section = PRESENTERS[seat_view.game.id], name.split("/")[0]
    if section == trading.PREFIX:
        return trading.page(seat_view, presenter, name)
    if section == ANSWER:
        return _answer_page(seat_view, presenter, name)
    return presenter.page(seat_view, name)


def waiting_for(view: SessionView) -> str:
    if view.session.status != "over" and view.session.tournament and view.session.tournament.waiting:
        return tr("This table is waiting for the round's other tables.")
    names = text.names(view.session)
    movers = [names[decision.seat] for decision in view.position.decisions if decision.blocks]
    return (
        tr("The game is waiting for {players}.", players=listed(movers))
        if movers
        else tr("The game is over.")
    )


def current(view: SessionView, seat_view: SeatView[Any]) -> Message:
    session, own, presenter = seat_view.session, seat_view.own, PRESENTERS[view.game.id]
    if session.seats[seat_view.seat].left == "banned" and (button := way_back(view)):
        return Message(
            tr("A ban took your seat. Afterwards you can have it back, if it is still free."), [button]
        )
    if session.seats[seat_view.seat].left:
        return Message(tr("You have left this game, and the captain flies your seat."))
    if session.status == "over" and not seat_view.state.over:
        return Message(tr("This game is over."))
    panel = _decide(seat_view, presenter, own[0]) if own else presenter.rest(seat_view)
    if not session.format.has_channel or session.status == "over":
        return Message(panel.text or tr("This game is over."), panel.controls, panel.picture)
    lines = [panel.text]
    if not seat_view.on_turn:
        lines.append(waiting_for(view))
    elif session.format.shows_play and not own[0].held:
        lines.insert(0, f"{capitalised(seat_view.game.kind[own[0].kind].prompt)}.")
    if session.progress.moderator_paused:
        lines.append("⏸️ " + tr("A moderator has paused the game."))
    elif session.status == "paused":
        lines.append("⏸️ " + tr("The game is paused. `/game resume` starts it again."))
    extras = []
    if stopped := session.orders_of(seat_view.seat).stopped:
        lines.insert(0, halt_notice(stopped))
    if button := way_back(view):
        lines.append("🧑‍✈️ " + tr("The captain is flying your seat."))
        extras.append(button)
    if own[1:]:
        extras.append(
            # Translators: {number} counts the offers and auctions that wait for an answer.
            Button(tr("To answer ({number})", number=len(own) - 1), Page(f"{ANSWER}/{own[1].id}"), emoji="📨")
        )
    if session.progress.undo and session.progress.undo[0] == seat_view.seat:
        extras.append(Button(tr("Undo"), Handler("undo"), emoji="↩️"))
    extras += slow_play_buttons(session)
    if session.format.shows_play:
        extras.append(rules_button(view.game.id))
    full = len(components.rows(panel.controls)) >= layout.PANEL_ROWS
    controls = [*panel.controls, *(extras if full else layout.row(extras))]
    return Message(text.lines(*lines), _with_hint(seat_view, controls), panel.picture)


def _with_hint(seat_view: SeatView[Any], controls: list[Control]) -> list[Control]:
    """Add the Hint button where hints are allowed, there is a choice, and the panel has room."""
    own, more = seat_view.own, [*controls, Button(tr("Hint"), Handler("hint"), emoji="💡")]
    useful = seat_view.session.allows_hints and own and not own[0].held and len(seat_view.choices(own[0])) > 1
    return more if useful and len(components.rows(more)) <= layout.PANEL_ROWS else controls


def asks_ahead(view: SessionView) -> bool:
    """Return whether the viewer's panel, with nothing to decide now, asks them to choose ahead."""
    if view.seat is None or view.session.status != "playing" or view.session.seats[view.seat].left:
        return False
    seat_view: SeatView[Any] = SeatView.of(view)
    if seat_view.own or not view.game.in_play(seat_view.state, view.seat):
        return False
    return PRESENTERS[view.game.id].asks_ahead(seat_view)


def unexplained(seat_view: SeatView[Any]) -> str | None:
    """Return the kind of the panel's decision, if this is its user's first game and it is new to them."""
    seated = seat_view.session.seats[seat_view.seat]
    if seated.explained is None or seated.left or seat_view.session.status == "over" or not seat_view.own:
        return None
    kind = seat_view.own[0].kind
    return None if kind in seated.explained else kind


def tip(game_id: str, kind: str) -> str:
    return f"> 🎓 {_OFFER_TIP if kind == offers.KIND else PRESENTERS[game_id].tips[kind]}"


def halt_notice(reason: str) -> str:
    return "⚠️ " + tr("Your plan stopped.") + f" {reason}"


def slow_play_buttons(session: Session) -> list[Button]:
    if not session.format.takes_orders:
        return []
    buttons = [Button(trc("button: standing orders", "Orders"), Handler("orders"), emoji="📋")]
    if session.config.pace == "async":
        buttons.append(Button(tr("Since your last turn"), Handler("recap"), emoji="🕘"))
    return buttons


def way_back(view: SessionView) -> Button | None:
    """Return the button that takes the viewer's seat back, if the captain is flying it for them."""
    if view.seat is None:
        return None
    if absences.captain_flies(view.session, view.seat, view.now):
        return Button(tr("I'm back"), Handler("away", "back"), "success")
    if view.session.seats[view.seat].vacant:
        return Button(tr("Take my seat back"), Handler("seat", str(view.seat)), "success")
    return None


def _answer_page(seat_view: SeatView[Any], presenter: Presenter[Any], name: str) -> Message:
    open_ = [decision for decision in seat_view.own if not decision.blocks]
    if not open_:
        raise Refusal(tr("No offer or auction is waiting for you."))
    index = next((n for n, decision in enumerate(open_) if name == f"{ANSWER}/{decision.id}"), 0)
    panel, extras = _decide(seat_view, presenter, open_[index]), [BACK]
    if len(open_) > 1:
        extras.append(
            Button(
                trc("button: next page", "Next"),
                Page(f"{ANSWER}/{open_[(index + 1) % len(open_)].id}"),
                emoji="▶️",
            )
        )
    return replace(panel, controls=[*panel.controls, *layout.row(extras)])


def _decide(seat_view: SeatView[Any], presenter: Presenter[Any], decision: Decision) -> Message:
    if decision.kind == offers.KIND:
        return trading.answer_panel(seat_view, presenter, decision.ref)
    return presenter.decide(seat_view, decision)
