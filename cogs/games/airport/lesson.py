"""Airport's lesson, and what a player's first game says of each kind of decision."""

from collections.abc import Sequence

from games.airport import actions as do
from games.airport import events as ev
from games.airport.board import TARGETS
from games.airport.game import AIRPORT
from games.airport.house_rules import STANDARD
from games.airport.state import AirportState
from games.formatting import lazy_money
from games.language import lazy
from games.lessons import LEARNER, Lesson, Stop, happened
from games.model import Event

TIPS = {
    "place": lazy("Your opening jets are free, and you can move one on any later turn."),
    "turn": lazy("Before each roll you may move or lease one jet, and order more. Just rolling is fine too."),
    "buyout": lazy("Buying out gains you a jet on a route at once, and takes one from a rival."),
    "options": lazy(
        "Options get you more jets without the wait. Keep cash for their balance at End of Year."
    ),
    "delivery": lazy(
        "Your ordered jets are ready. Those you pay for wait in your hangar until you move them."
    ),
    "debt": lazy("A bill must be paid now. A loan keeps your jets earning, so it usually beats a sale."),
}


def _short(amount: int) -> str:
    return lazy_money(amount, short=True)


def _paid(roller: int, events: Sequence[Event]) -> bool:
    return any(
        isinstance(event, ev.FaresPaid) and event.seat == roller and dict(event.shares).get(LEARNER)
        for event in events
    )


def _lost_jets(_: AirportState, events: Sequence[Event]) -> bool:
    return any(isinstance(e, ev.JetsGrounded) and e.seat == LEARNER and e.routes for e in events)


LESSON = Lesson[AirportState](
    game=AIRPORT,
    setup=AIRPORT.setup(2, "quick"),
    left_out=(ev.Folded,),
    stops=(
        Stop(
            text=lazy(
                "You run an airline, and race to be worth {target}. Put your first jet on a route of"
                " the map: the tag on a route is what each jet there earns.",
                target=_short(TARGETS["quick"]),
            ),
            kind="place",
            with_prompt=False,
        ),
        Stop(
            text=lazy(
                "The rest of the jets are placed. Now roll, to move your token along the track around"
                " the map."
            ),
            kind="turn",
            teaches=do.Roll,
            turns=16,
        ),
        Stop(
            text=lazy(
                "You landed on a route's square, so **every jet on that route** earned its fare. The"
                " more jets share a route, the less each one earns."
            ),
            when=lambda _, events: _paid(LEARNER, events),
        ),
        Stop(
            text=lazy(
                "Your jets earn on your rivals' rolls too, so more jets mean more money. Before you"
                " roll you may **lease** one, for {lease_fee} a lap; a route that is new to you costs"
                " {start_up} more.",
                lease_fee=_short(STANDARD.lease_fee),
                start_up=_short(STANDARD.start_up),
            ),
            kind="turn",
            when=lambda _, events: _paid(LEARNER + 1, events),
            turns=1,
            teaches=do.LeaseJet,
            page="lease",
        ),
        Stop(
            text=lazy(
                "A jet that you own adds {jet_value} to your worth, and has no lease to pay. **Order**"
                " now for {down_payment} each, and pay {balance} more when they arrive in two laps.",
                jet_value=_short(STANDARD.jet_value),
                down_payment=_short(STANDARD.down_payment),
                balance=_short(STANDARD.balance),
            ),
            kind="turn",
            teaches=do.OrderJets,
            page="order",
        ),
        Stop(text=lazy("Rolling ends your turn. Not every square pays you."), kind="turn", teaches=do.Roll),
        Stop(
            text=lazy(
                "**Maintenance** takes jets off their routes. They earn nothing until you come round to"
                " that base again, and then they wait in your hangar."
            ),
            when=_lost_jets,
            turns=4,
            introduces=(ev.JetsGrounded,),
        ),
        Stop(
            text=lazy(
                "Each lap ends at **End of Year**, where you pay for leases and loans, and your orders"
                " move one step through the factory."
            ),
            when=happened(ev.FactoryAdvanced),
            turns=14,
            introduces=(ev.FactoryAdvanced, ev.StrikeBegan),
        ),
        Stop(
            text=lazy(
                "A jet in your hangar earns nothing. **Move** one to a route: you may move or lease one"
                " jet a turn, and the menu puts the best route first."
            ),
            kind="turn",
            when=lambda view, _: view.airlines[LEARNER].hangar > 0,
            turns=24,
            teaches=do.MoveJet,
            page="move",
        ),
        Stop(
            text=lazy(
                "On **Buy Out** you may take a rival's jet, route and all, for {buy_out_price}. They"
                " can do the same to you.",
                buy_out_price=_short(STANDARD.buy_out_price),
            ),
            kind="buyout",
            turns=20,
            teaches=do.BuyOut,
            introduces=(ev.BoughtOut,),
        ),
        Stop(
            text=lazy(
                "Your **worth** is your cash plus {jet_value} for each jet that you own, less your"
                " debts. It has reached {target}, but you win only by announcing that before you roll.",
                jet_value=_short(STANDARD.jet_value),
                target=_short(TARGETS["quick"]),
            ),
            kind="turn",
            turns=200,
            teaches=do.Announce,
        ),
    ),
    closing=lazy(
        "When cash runs short, the **Bank** lends and buys jets. In a game over days, the blue"
        " button also files your next turns as a **flight plan**, so that nobody waits for you."
    ),
)
