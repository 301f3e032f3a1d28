"""The panels, parsers and suggestions for making and answering offers, in every game with a market."""

from collections.abc import Iterator
from functools import partial
from typing import Any

from cogs.messages.presenter import Presenter
from cogs.ui.controls import (
    BACK,
    MENU_SIZE,
    Button,
    Control,
    Form,
    Item,
    Menu,
    Message,
    Page,
    Question,
    back_to,
)
from cogs.ui.errors import Retired
from cogs.ui.seat_view import SeatView
from cogs.ui.seats import format_seat, parse_seat
from cogs.ui.text import badge
from games import offers
from games.language import lazy, tr, trc
from games.model import Offer, Refusal, Seat
from games.offers import AcceptOffer, DeclineOffer, MakeOffer, Market, WithdrawOffer
from games.reading import Unreadable, parse_sum, quoted, squash

PREFIX = "trade"
TRADE = Button(lazy("Trade"), Page(PREFIX), emoji="🤝")
_AGAIN = back_to(PREFIX)


def answer_buttons(offer_id: int) -> list[Control]:
    return [
        Button(tr("Accept"), AcceptOffer(offer=offer_id), "success"),
        Button(tr("Decline"), DeclineOffer(offer=offer_id), "danger"),
    ]


def answer_panel(seat_view: SeatView[Any], presenter: Presenter[Any], offer_id: int) -> Message:
    market, offer = _market(seat_view), offers.find(seat_view.state, offer_id)
    lines = [
        "🤝 "
        # Translators: {terms} is such as "Rome for 25,000 J".
        + tr("{player} offers you {terms}.", player=seat_view.names[offer.sender], terms=market.terms(offer))
    ]
    if offer.give and (worth := presenter.appraise(seat_view, offer.give, seat_view.seat)):
        lines.append(f"-# {worth}")
    if obstacle := market.obstacle(seat_view.state, offer):
        lines.append(tr("You cannot accept it yet.") + f" {obstacle}")
    return Message("\n".join(lines), answer_buttons(offer_id))


def page(seat_view: SeatView[Any], presenter: Presenter[Any], name: str) -> Message:
    """Return a step of making an offer.

    The name grows with each pick: `trade`, `trade/RIVAL`, `trade/RIVAL/GIVE`, `trade/RIVAL/GIVE/TAKE`.
    """
    if seat_view.seat not in _market(seat_view).traders(seat_view.state):
        raise Refusal(tr("Trading is not open to you at this point in the game."))
    match name.split("/")[1:]:
        case [rival]:
            return _wares_page(seat_view, presenter, int(rival))
        case [rival, give]:
            swaps = Menu(tr("Choose a swap"), _swaps(seat_view, int(rival), give))
            return Message(
                tr("What would you like from {player} in return?", player=seat_view.names[int(rival)]),
                [swaps, _AGAIN],
            )
        case [_, _, _]:
            return _price_page(seat_view, name)
    return _rivals_page(seat_view, presenter)


def question(seat_view: SeatView[Any], name: str) -> Question:
    market, draft = _market(seat_view), _draft(name)
    bounds = market.prices(seat_view.state, draft.give or draft.take or "")
    least, step = market.money(bounds.least), market.money(bounds.step)
    hint = tr("{least} or more", least=least) if bounds.step == 1 else tr("Any multiple of {step}", step=step)
    # Translators: the title of a pop-up: 45 characters at most.
    return Question(tr("Price"), hint, placeholder=str(bounds.usual[-1]) if bounds.usual else "")


def submit(name: str, typed: str) -> MakeOffer:
    return _draft(name).model_copy(update={"price": parse_sum(typed)})


def parse_rival(seat_view: SeatView[Any], typed: str) -> Seat:
    """Return the seat meant by a mention, a name, an airline's name or a colour."""
    return parse_seat(seat_view.session, typed)


def rivals(seat_view: SeatView[Any]) -> list[Seat]:
    """Return the other seats that may trade now."""
    return [seat for seat in _market(seat_view).traders(seat_view.state) if seat != seat_view.seat]


def suggest_rivals(seat_view: SeatView[Any]) -> list[tuple[str, str]]:
    return [(f"{seat_view.labels[s]}: {_cash(seat_view, s)}", format_seat(s)) for s in rivals(seat_view)]


def parse_offer(seat_view: SeatView[Any], typed: str | None, *, mine: bool = False) -> int:
    """Return the id of an offer to this seat, or from it if `mine`.

    It is named by its number or by the other player, unless it is the only one.
    """
    found = _offers(seat_view, mine)
    if not found:
        raise Refusal(tr("You have no open offer.") if mine else tr("No offer is waiting for you."))
    if not typed and len(found) > 1:
        raise Refusal(tr("There are several offers: pick one from the list."))
    if not typed:
        return found[0].id
    if (number := squash(typed).removeprefix("offer")).isdecimal():
        return int(number)
    other = parse_rival(seat_view, typed)
    for offer in found:
        if other == (offer.recipient if mine else offer.sender):
            return offer.id
    raise Unreadable(tr("There is no open offer between you and {player}.", player=quoted(typed)))


def suggest_offers(seat_view: SeatView[Any], *, mine: bool = False) -> Iterator[tuple[str, str]]:
    for offer in _offers(seat_view, mine):
        yield f"{_other_party(seat_view, offer)}: {_market(seat_view).terms(offer)}", f"offer {offer.id}"


def _other_party(seat_view: SeatView[Any], offer: Offer) -> str:
    sender, recipient = (seat_view.labels[seat] for seat in offer.parties)
    return (
        # Translators: an offer that was made to that player, or by that player.
        tr("To {recipient}", recipient=recipient)
        if offer.sender == seat_view.seat
        else tr("From {sender}", sender=sender)
    )


def _cash(seat_view: SeatView[Any], seat: Seat) -> str:
    return seat_view.game.money(seat_view.game.cash(seat_view.state)[seat])


def _rivals_page(seat_view: SeatView[Any], presenter: Presenter[Any]) -> Message:
    others = rivals(seat_view)
    mine = [
        Item(_other_party(seat_view, offer), WithdrawOffer(offer=offer.id), _market(seat_view).terms(offer))
        for offer in _offers(seat_view, mine=True)
    ]
    withdraw = Menu(tr("Withdraw an offer"), mine)
    if len(others) == 1:
        panel = _wares_page(seat_view, presenter, others[0])
        return Message(panel.text, [*panel.controls[:-1], withdraw, BACK])
    items = [
        Item(
            seat_view.labels[seat],
            Page(f"{PREFIX}/{seat}"),
            tr("Has {cash}", cash=_cash(seat_view, seat)),
            badge(seat_view.session, seat),
        )
        for seat in others
    ]
    text = tr("Who is the offer for? They can answer at any time, and play does not wait for them.")
    return Message(text, [Menu(tr("Choose a player"), items), withdraw, BACK])


def _wares_page(seat_view: SeatView[Any], presenter: Presenter[Any], rival: Seat) -> Message:
    market, view, name = _market(seat_view), seat_view.state, seat_view.names[rival]
    mine = market.wares(view, seat_view.seat)
    theirs = market.wares(view, rival) if market.requests else ()
    here, appraise = f"{PREFIX}/{rival}", partial(presenter.appraise, seat_view)
    sell = [
        Item(tr("Sell {item}", item=market.label(w)), Page(f"{here}/{w}/"), appraise(w, rival)) for w in mine
    ]
    buy = [
        Item(tr("Buy {item}", item=market.label(w)), Page(f"{here}//{w}"), appraise(w, seat_view.seat))
        for w in theirs
    ]
    swap = [item for give in mine for item in _swaps(seat_view, rival, give)]
    if swap and len(sell) + len(buy) + len(swap) > MENU_SIZE:
        swap = [
            Item(tr("Swap {item}", item=market.label(ware)) + "…", Page(f"{here}/{ware}")) for ware in mine
        ]
    if not (items := [*sell, *buy, *swap][:MENU_SIZE]):
        return Message(tr("You and {player} have nothing to trade.", player=name), [_AGAIN])
    return Message(
        tr("What would you like to offer {player}?", player=name), [Menu(tr("Choose a trade"), items), _AGAIN]
    )


def _swaps(seat_view: SeatView[Any], rival: Seat, give: str) -> list[Item]:
    market = _market(seat_view)
    return [
        Item(
            tr("Swap {item}", item=market.label(give)),
            MakeOffer(to=rival, give=give, take=take),
            trc("under “Swap …”: in return for", "for {item}", item=market.label(take)),
        )
        for take in (market.wares(seat_view.state, rival) if market.requests else ())
        if take != give
    ]


def _price_page(seat_view: SeatView[Any], name: str) -> Message:
    draft = _draft(name)
    market, ware = _market(seat_view), draft.give or draft.take or ""
    if ware not in market.wares(seat_view.state, seat_view.seat if draft.give else draft.to):
        raise Refusal(tr("The seller has no such {noun} to part with now.", noun=market.noun))
    bounds = market.prices(seat_view.state, ware)
    controls: list[Control] = [
        Button(market.money(price), draft.model_copy(update={"price": price})) for price in bounds.usual
    ]
    if not bounds.only_usual:
        controls.append(Button(tr("Another price"), Form(name)))
    rival, label = seat_view.names[draft.to], market.label(ware)
    text = (
        tr("Sell {item} to {player} for how much?", item=label, player=rival)
        if draft.give
        else tr("Buy {item} from {player} for how much?", item=label, player=rival)
    )
    return Message(text, [*controls, _AGAIN])


def _draft(name: str) -> MakeOffer:
    _, rival, give, take = name.split("/")
    return MakeOffer(to=int(rival), give=give or None, take=take or None)


def _offers(seat_view: SeatView[Any], mine: bool) -> list[Offer]:
    return [o for o in seat_view.state.offers if seat_view.seat == (o.sender if mine else o.recipient)]


def _market(seat_view: SeatView[Any]) -> Market[Any]:
    if seat_view.game.market is None:
        raise Retired
    return seat_view.game.market
