"""Making and answering offers, the same in every game that has a market.

A game puts `TRADE` among its controls, and gives its `offer`, `accept`, `decline` and `withdraw` commands the
readers and suggestions below.
"""

from collections.abc import Iterator
from typing import Any

from cogs.controls import BACK, MENU_SIZE, Button, Control, Form, Item, Menu, Page, Panel, Question, back_to
from cogs.presenter import Cockpit, Presenter, Retired
from cogs.seats import read_seat, spell_seat
from games import offers
from games.model import Offer, Refusal, Seat
from games.offers import AcceptOffer, DeclineOffer, MakeOffer, Market, WithdrawOffer
from games.reading import Unreadable, quoted, read_sum, squash
from images.kit.theme import livery

PREFIX = "trade"
TRADE = Button("Trade", Page(PREFIX), emoji="🤝")
_AGAIN = back_to(PREFIX)


def answer_buttons(offer_id: int) -> list[Control]:
    return [
        Button("Accept", AcceptOffer(offer=offer_id), "success"),
        Button("Decline", DeclineOffer(offer=offer_id), "danger"),
    ]


def answer_panel(cockpit: Cockpit[Any], presenter: Presenter[Any], offer_id: int) -> Panel:
    market, offer = _market(cockpit), offers.find(cockpit.view, offer_id)
    lines = [f"🤝 {cockpit.names[offer.sender]} offers you {market.terms(offer)}."]
    if offer.give and (worth := presenter.appraise(cockpit, offer.give, cockpit.seat)):
        lines.append(f"-# {worth}")
    if obstacle := market.obstacle(cockpit.view, offer):
        lines.append(f"You cannot accept it yet. {obstacle}")
    return Panel("\n".join(lines), answer_buttons(offer_id))


def page(cockpit: Cockpit[Any], presenter: Presenter[Any], name: str) -> Panel:
    """The name grows with each pick: `trade`, `trade/RIVAL`, `trade/RIVAL/GIVE`, `trade/RIVAL/GIVE/TAKE`."""
    if cockpit.seat not in _market(cockpit).traders(cockpit.view):
        raise Refusal("Trading is not open to you at this point in the game.")
    match name.split("/")[1:]:
        case [rival]:
            return _wares_page(cockpit, presenter, int(rival))
        case [rival, give]:
            swaps = Menu("Choose a swap", _swaps(cockpit, int(rival), give))
            return Panel(f"What would you like from {cockpit.names[int(rival)]} in return?", [swaps, _AGAIN])
        case [rival, give, take]:
            return _price_page(cockpit, MakeOffer(to=int(rival), give=give or None, take=take or None))
    return _rivals_page(cockpit, presenter)


def question(cockpit: Cockpit[Any], name: str) -> Question:
    market, draft = _market(cockpit), _draft(name)
    bounds = market.prices(cockpit.view, draft.give or draft.take or "")
    return Question("Price", hint=f"{market.money(bounds.least)} or more", placeholder="20k")


def submit(name: str, typed: str) -> MakeOffer:
    return _draft(name).model_copy(update={"price": read_sum(typed)})


def read_rival(cockpit: Cockpit[Any], typed: str) -> Seat:
    """A seat, from a mention, a name, an airline's name or a colour."""
    return read_seat(cockpit.session, typed)


def suggest_rivals(cockpit: Cockpit[Any]) -> Iterator[tuple[str, str]]:
    market = _market(cockpit)
    for seat in market.traders(cockpit.view):
        if seat != cockpit.seat:
            yield (
                f"{cockpit.labels[seat]}: {market.money(market.cash(cockpit.view, seat))}",
                spell_seat(seat),
            )


def read_offer(cockpit: Cockpit[Any], typed: str | None, *, mine: bool = False) -> int:
    """An offer to this seat, or from it if `mine`: the only one, or by number or the other player."""
    found = _offers(cockpit, mine)
    if not found:
        raise Refusal("You have no open offer." if mine else "No offer is waiting for you.")
    if not typed and len(found) > 1:
        raise Refusal("There are several offers: pick one from the list.")
    if not typed:
        return found[0].id
    if (number := squash(typed).removeprefix("offer")).isdecimal():
        return int(number)
    other = read_rival(cockpit, typed)
    for offer in found:
        if other == (offer.recipient if mine else offer.sender):
            return offer.id
    raise Unreadable(f"There is no open offer between you and {quoted(typed)}.")


def suggest_offers(cockpit: Cockpit[Any], *, mine: bool = False) -> Iterator[tuple[str, str]]:
    for offer in _offers(cockpit, mine):
        other = f"To {cockpit.labels[offer.recipient]}" if mine else f"From {cockpit.labels[offer.sender]}"
        yield f"{other}: {_market(cockpit).terms(offer)}", f"offer {offer.id}"


def _rivals_page(cockpit: Cockpit[Any], presenter: Presenter[Any]) -> Panel:
    market, view = _market(cockpit), cockpit.view
    rivals = [seat for seat in market.traders(view) if seat != cockpit.seat]
    mine = _offers(cockpit, mine=True)
    withdraw = Menu(
        "Withdraw an offer",
        [Item(f"To {cockpit.labels[o.recipient]}", WithdrawOffer(offer=o.id), market.terms(o)) for o in mine],
    )
    if len(rivals) == 1:
        panel = _wares_page(cockpit, presenter, rivals[0])
        return Panel(panel.text, [*panel.controls[:-1], withdraw, BACK])
    items = [
        Item(
            cockpit.labels[s],
            Page(f"{PREFIX}/{s}"),
            f"Has {market.money(market.cash(view, s))}",
            livery(s).emoji,
        )
        for s in rivals
    ]
    text = "Who is the offer for? They can answer at any time, and play does not wait for them."
    return Panel(text, [Menu("Choose a player", items), withdraw, BACK])


def _wares_page(cockpit: Cockpit[Any], presenter: Presenter[Any], rival: Seat) -> Panel:
    market, view = _market(cockpit), cockpit.view
    mine = market.wares(view, cockpit.seat)
    theirs = market.wares(view, rival) if market.requests else ()
    sell = [
        Item(f"Sell {market.label(w)}", Page(f"{PREFIX}/{rival}/{w}/"), presenter.appraise(cockpit, w, rival))
        for w in mine
    ]
    buy = [
        Item(
            f"Buy {market.label(w)}",
            Page(f"{PREFIX}/{rival}//{w}"),
            presenter.appraise(cockpit, w, cockpit.seat),
        )
        for w in theirs
    ]
    swap = [item for give in mine for item in _swaps(cockpit, rival, give)]
    if swap and len(sell) + len(buy) + len(swap) > MENU_SIZE:
        swap = [Item(f"Swap {market.label(ware)}…", Page(f"{PREFIX}/{rival}/{ware}")) for ware in mine]
    if not (items := [*sell, *buy, *swap][:MENU_SIZE]):
        return Panel(f"There is no {market.noun} for you and {cockpit.names[rival]} to trade.", [_AGAIN])
    return Panel(
        f"What would you like to offer {cockpit.names[rival]}?", [Menu("Choose a trade", items), _AGAIN]
    )


def _swaps(cockpit: Cockpit[Any], rival: Seat, give: str) -> list[Item]:
    market = _market(cockpit)
    return [
        Item(
            f"Swap {market.label(give)}",
            MakeOffer(to=rival, give=give, take=take),
            f"for {market.label(take)}",
        )
        for take in (market.wares(cockpit.view, rival) if market.requests else ())
        if take != give
    ]


def _price_page(cockpit: Cockpit[Any], draft: MakeOffer) -> Panel:
    market, ware = _market(cockpit), draft.give or draft.take or ""
    if ware not in market.wares(cockpit.view, cockpit.seat if draft.give else draft.to):
        raise Refusal(f"The seller has no such {market.noun} to part with now.")
    bounds = market.prices(cockpit.view, ware)
    controls: list[Control] = [
        Button(market.money(price), draft.model_copy(update={"price": price}), "primary")
        for price in bounds.usual
    ]
    if not bounds.only_usual:
        controls.append(
            Button("Another price", Form(f"{PREFIX}/{draft.to}/{draft.give or ''}/{draft.take or ''}"))
        )
    rival, label = cockpit.names[draft.to], market.label(ware)
    text = (
        f"Sell {label} to {rival} for how much?" if draft.give else f"Buy {label} from {rival} for how much?"
    )
    return Panel(text, [*controls, _AGAIN])


def _draft(name: str) -> MakeOffer:
    _, rival, give, take = name.split("/")
    return MakeOffer(to=int(rival), give=give or None, take=take or None)


def _offers(cockpit: Cockpit[Any], mine: bool) -> list[Offer]:
    return [o for o in cockpit.view.offers if cockpit.seat == (o.sender if mine else o.recipient)]


def _market(cockpit: Cockpit[Any]) -> Market[Any]:
    if cockpit.game.market is None:
        raise Retired
    return cockpit.game.market
