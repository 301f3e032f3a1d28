"""Jumbo Jet's implementation of `Game`."""

from collections.abc import Sequence
from dataclasses import replace
from types import MappingProxyType

from games.contract import Game, Option, Statistic, random_pilot, stored_types
from games.house_rules import Changes
from games.jumbojet import actions as do
from games.jumbojet import auctions, flying, rights, rounds
from games.jumbojet import events as ev
from games.jumbojet.board import CITIES, MOST_RIGHTS, jumbos
from games.jumbojet.captain import captain
from games.jumbojet.evaluation import EVALUATION
from games.jumbojet.house_rules import HOUSE_RULES, STANDARD, JumboRules
from games.jumbojet.market import MARKET
from games.jumbojet.narration import highlights, narrate
from games.jumbojet.orders import KINDS, LandingPlan
from games.jumbojet.state import JumboState
from games.language import lazy, lazyn, tr
from games.model import (
    Action,
    Ask,
    Bounds,
    Decision,
    Event,
    IllegalAction,
    Names,
    Seat,
    Setup,
    Standing,
    Turn,
    cached_ask,
)
from games.story import Highlight, Line

_ROLL = (do.Roll(),)
_CASH, _KEEP = do.TakePayment(), do.KeepRights()
_SELL = {city: do.SellToBank(city=city) for city in CITIES}
_AUCTION = {city: do.OpenAuction(city=city) for city in CITIES}


def _describe_quick(flights: int) -> str:
    return lazyn(
        "Until someone has flown {count} flight; the richest wins",
        "Until someone has flown {count} flights; the richest wins",
        flights,
    )


class JumboJet(Game[JumboState]):
    id = "jumbojet"
    title = "Jumbo Jet"
    tagline = lazy("Fly round the world, then take the payment or keep the landing rights.")
    version = 1
    players = range(2, 7)
    lengths = MappingProxyType(
        {
            "quick": _describe_quick(STANDARD.flights),
            "short": lazy("Until the first bankruptcy; the richest wins"),
            "classic": lazy("Until one airline is left"),
        }
    )
    options = (Option("flights", lazy("Flights in a quick game"), "count", 1, 30),)
    house_rules = HOUSE_RULES
    statistics = (
        Statistic("worth", lazy("Richest airline"), "most", jumbos),
        Statistic("fees", lazy("Most landing fees collected"), "most", jumbos),
        Statistic("flights", lazy("Most flights"), "most"),
    )

    state_type = JumboState
    actions = stored_types(do, Action)
    events = stored_types(ev, Event)
    cash_reasons = ev.CASH_REASONS
    plans = (LandingPlan,)
    kinds = KINDS
    pilots = MappingProxyType({"random": random_pilot, "captain": captain})
    evaluation = EVALUATION
    market = MARKET

    def start(self, setup: Setup, turn: Turn) -> JumboState:
        return flying.start(setup, turn)

    def describe_length(self, length: str, house_rules: Changes) -> str:
        flights = JumboRules.model_validate(house_rules).flights
        return _describe_quick(flights) if length == "quick" else self.lengths[length]

    def asks(self, state: JumboState) -> Sequence[Ask]:
        if state.debt:
            asks = [Ask(state.mover, do.DEBT, held=state.auction_by(state.mover) is not None)]
        else:
            asks = [cached_ask(state.mover, do.LANDING if state.stage == "landing" else do.ROLL)]
        for auction in state.auctions:
            asks += [Ask(seat, do.BID, blocks=False, ref=auction.number) for seat in auction.waiting]
        return asks

    def choices(self, view: JumboState, decision: Decision) -> Sequence[Action]:
        seat = decision.seat
        if decision.kind == do.ROLL:
            return _ROLL
        if decision.kind == do.DEBT:
            return self.anytime(view, seat)
        if decision.kind == do.BID:
            bounds = self.bounds(view, decision)
            bids = [
                do.Bid(auction=decision.ref, amount=amount) for amount in (bounds.usual if bounds else ())
            ]
            return [*bids, do.Bid(auction=decision.ref)]
        if len(view.airlines[seat].rights) < MOST_RIGHTS:
            return _CASH, _KEEP
        return [_CASH, *(do.KeepRights(sell=city) for city in view.for_sale(seat))]

    def anytime(self, view: JumboState, seat: Seat) -> Sequence[Action]:
        sales = (_SELL[city] for city in view.for_sale(seat))
        return [*sales, *(_AUCTION[city] for city in auctions.may_auction(view, seat))]

    def apply(self, state: JumboState, seat: Seat, action: Action, turn: Turn) -> None:
        match action:
            case do.Roll():
                flying.throw(state, turn)
            case do.TakePayment():
                flying.take_payment(state, turn)
            case do.KeepRights():
                flying.keep_rights(state, action.sell, turn)
            case do.SellToBank():
                rights.check_for_sale(state, seat, action.city)
                rights.sell_to_bank(state, seat, action.city, turn)
            case do.OpenAuction():
                auctions.open_auction(state, seat, action.city, turn)
            case do.Bid():
                auctions.seal_bid(state, seat, action.auction, action.amount, turn)
            case _:
                raise IllegalAction(tr("That is not a move in Jumbo Jet."))
        flying.carry_on(state, turn)

    def view(self, state: JumboState, seat: Seat | None) -> JumboState:
        if not state.auctions:
            return state
        sealed = [
            replace(auction, bids={s: bid for s, bid in auction.bids.items() if s == seat})
            for auction in state.auctions
        ]
        return replace(state, auctions=sealed)

    def bounds(self, view: JumboState, decision: Decision) -> Bounds | None:
        if decision.kind != do.BID:
            return None
        return auctions.bid_bounds(view, decision.seat, auctions.find(view, decision.ref))

    def foregone(self, view: JumboState, decision: Decision) -> Action | None:
        if decision.kind == do.BID and auctions.out_of_reach(view, decision.seat, decision.ref):
            return do.Bid(auction=decision.ref)
        return None

    def lapse(self, view: JumboState, decision: Decision) -> Action | None:
        return do.Bid(auction=decision.ref) if decision.kind == do.BID else None

    def in_play(self, view: JumboState, seat: Seat) -> bool:
        return view.airlines[seat].flying

    def standings(self, view: JumboState) -> Sequence[Standing]:
        return rounds.standings(view)

    def story(self, events: Sequence[Event], view: JumboState, names: Names) -> list[Line]:
        return narrate(events, names)

    def highlights(self, events: Sequence[Event], view: JumboState, names: Names) -> list[Highlight]:
        return highlights(events, names)


JUMBO_JET = JumboJet()
