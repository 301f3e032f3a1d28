"""Aeropoly's implementation of `Game`."""

from collections.abc import Callable, Mapping, Sequence
from types import MappingProxyType

from games.aeropoly import actions, highlights, turns
from games.aeropoly import events as ev
from games.aeropoly.box import AIRCRAFT, DECKS, FINISH, GO, JAIL_CARD
from games.aeropoly.captain import captain
from games.aeropoly.evaluation import EVALUATION
from games.aeropoly.house_rules import HOUSE_RULES, AeropolyRules
from games.aeropoly.market import MARKET
from games.aeropoly.narration import narrate
from games.aeropoly.navigation import diverted, playable_dice, sparing_dice
from games.aeropoly.orders import KINDS, PLANS
from games.aeropoly.state import HOLDING_SHORT, AeropolyState, Plane
from games.aeropoly.turns import LAST_ROUND
from games.aeropoly.wording import detour, progress, summary
from games.chance import Deck
from games.contract import Game, SeatChoice, Statistic, random_pilot, stored_types
from games.formatting import capitalised, format_money
from games.language import lazy, tr, trn
from games.model import (
    Action,
    Ask,
    Decision,
    Event,
    IllegalAction,
    Names,
    Seat,
    Setup,
    Standing,
    Turn,
    cached_ask,
    ranks,
)
from games.story import Highlight, Line

_PLAIN_MOVES: Mapping[type[Action], Callable[[AeropolyState, Turn], None]] = {
    actions.Hold: turns.hold,
    actions.EndTurn: turns.end_turn,
    actions.BuyThrow: turns.buy_throw,
    actions.PlayWild: turns.play_wild,
    actions.Wait: turns.accept_delay,
    actions.GoBack: turns.give_way,
}


class Aeropoly(Game[AeropolyState]):
    id = "aeropoly"
    title = "Aeropoly"
    tagline = lazy("Race a real aircraft round America, through weather, ATC and the FAA.")
    version = 2
    ramp_check_misses = 1
    last_round: int | None = LAST_ROUND
    players = range(2, 9)
    lengths = MappingProxyType(
        {
            "quick": lazy("Everyone starts on Go, and an eaten plane restarts there."),
            "classic": lazy("As printed: a plane needs a 1 to enter, and again after it is eaten."),
        }
    )
    seat_choice = SeatChoice(
        "aircraft",
        lazy("Aircraft"),
        {aircraft.id: (aircraft.name, summary(aircraft)) for aircraft in AIRCRAFT.values()},
    )
    house_rules = HOUSE_RULES
    statistics = (
        Statistic(
            "lap_turns",
            lazy("Fastest lap"),
            "least",
            lambda count: trn("{count} turn", "{count} turns", count),
        ),
        Statistic("meals", lazy("Most planes eaten"), "most"),
        Statistic("jailings", lazy("Most trips to jail"), "most"),
    )

    state_type = AeropolyState
    actions = stored_types(actions, Action)
    events = stored_types(ev, Event)
    cash_reasons = ev.CASH_REASONS
    plans = PLANS
    kinds = KINDS
    pilots = MappingProxyType({"random": random_pilot, "captain": captain})
    evaluation = EVALUATION
    market = MARKET

    def start(self, setup: Setup, turn: Turn) -> AeropolyState:
        quick, rules = setup.length == "quick", AeropolyRules.model_validate(setup.house_rules)
        space = GO if quick else HOLDING_SHORT
        planes = [
            Plane(aircraft=aircraft, space=space, cash=rules.starting_cash, defaulted=rules.seize_at_once)
            for aircraft in _deal_aircraft(setup, turn)
        ]
        for seat, plane in enumerate(planes):
            turn.emit(ev.Boarded(seat=seat, aircraft=plane.aircraft))
        first = turn.throw_for_start(setup.players, dice=1)
        blue, yellow = (Deck(undrawn=list(DECKS[colour])) for colour in ("blue", "yellow"))
        state = AeropolyState(quick=quick, planes=planes, blue=blue, yellow=yellow, first=first, mover=first)
        state.rules, state.ramp_check_misses, state.last_round = (
            rules,
            self.ramp_check_misses,
            self.last_round,
        )
        turns.begin_turn(state, turn)
        return state

    def asks(self, state: AeropolyState) -> Sequence[Ask]:
        return (cached_ask(state.mover, state.phase),)

    def choices(self, view: AeropolyState, decision: Decision) -> Sequence[Action]:
        return _choices(view)

    def apply(self, state: AeropolyState, seat: Seat, action: Action, turn: Turn) -> None:
        match action:
            case actions.Roll():
                turns.roll(state, turn)
            case actions.PlayDie() if state.phase == "die" and action.die in playable_dice(state):
                turns.play_die(state, action.die, turn)
            case _ if action not in _choices(state):
                raise IllegalAction(_objection(state, action))
            case actions.Spare():
                turns.spare(state, action.die, turn)
            case actions.CarryOn():
                state.phase = "roll"
            case actions.DrawChance():
                turns.draw_chance(state, action.deck, turn)
            case actions.PayFine():
                turns.leave_jail(state, "fine", turn)
            case actions.UseJailCard():
                turns.leave_jail(state, "card", turn)
            case _:
                _PLAIN_MOVES[type(action)](state, turn)

    def standings(self, view: AeropolyState) -> Sequence[Standing]:
        order = ranks([(0, p.seized) if p.seized else (1, p.space, p.cash) for p in view.planes])
        return [
            Standing(
                rank=rank,
                score=0 if plane.seized else max(plane.space, GO),
                text=progress(plane),
                stats={"meals": plane.meals, "jailings": plane.jailings}
                | ({"lap_turns": plane.turns} if plane.space == FINISH else {}),
            )
            for rank, plane in zip(order, view.planes, strict=True)
        ]

    def story(self, events: Sequence[Event], view: AeropolyState, names: Names) -> list[Line]:
        return narrate(events, view, names)

    def highlights(self, events: Sequence[Event], view: AeropolyState, names: Names) -> list[Highlight]:
        return highlights.highlights(events, view, names)

    def net_changes(self, events: Sequence[Event], view: AeropolyState) -> Mapping[Seat, str]:
        return highlights.net_changes(events)

    def in_play(self, view: AeropolyState, seat: Seat) -> bool:
        return not view.planes[seat].seized

    def chosen(self, view: AeropolyState) -> Sequence[str]:
        return [plane.aircraft for plane in view.planes]


class AeropolyVersion1(Aeropoly):
    """The rules of release 1.0, with no last round, and no turn lost to a ramp check on Chance."""

    version = 1
    ramp_check_misses = 0
    last_round = None


def _deal_aircraft(setup: Setup, turn: Turn) -> list[str]:
    wishes = [*setup.choices, *[None] * setup.players][: setup.players]
    taken = [wish for wish in wishes if wish]
    if len(set(taken)) < len(taken) or not set(taken) <= set(AIRCRAFT):
        raise IllegalAction(tr("Each player must fly a different one of the nine aircraft."))
    hangar = Deck(undrawn=[aircraft for aircraft in AIRCRAFT if aircraft not in taken])
    return [wish or hangar.draw(turn.chance, "aircraft") for wish in wishes]


def _choices(view: AeropolyState) -> Sequence[Action]:
    """Return the legal answers. A trade can change them in mid-decision, so they are never cached."""
    phase = view.phase
    if phase == "roll":
        return (actions.ROLL,)
    if phase == "die":
        return _die_choices(view)
    if phase == "chance":
        return (actions.DRAW_BLUE, actions.DRAW_YELLOW)
    plane = view.plane
    allowed: list[tuple[Action, bool]]
    if phase in ("buy", "buy_first"):
        decline = actions.END_TURN if phase == "buy" else actions.CARRY_ON
        allowed = [(actions.BUY_THROW, view.may_buy), (decline, True)]
    elif phase == "jail":
        allowed = [
            (actions.USE_JAIL_CARD, JAIL_CARD in plane.cards),
            (actions.PAY_FINE, plane.cash >= view.rules.jail_fine),
            (actions.ROLL, True),
        ]
    else:
        allowed = [
            (actions.PLAY_WILD, turns.wild_would_help(view)),
            (actions.GO_BACK, phase == "air_force_one"),
            (actions.WAIT, True),
        ]
    return [action for action, legal in allowed if legal]


def _die_choices(view: AeropolyState) -> list[Action]:
    choices: list[Action] = [actions.PLAY_DIE[die] for die in playable_dice(view)]
    for die in sparing_dice(view):
        choices.append(actions.Spare(die=die))
    if view.rules.may_hold:
        choices.append(actions.HOLD)
    if view.rules.buy_any_time and view.may_buy:
        choices.append(actions.BUY_THROW)
    return choices


def _objection(view: AeropolyState, action: Action) -> str:
    cash = view.plane.cash
    match action:
        case actions.PlayDie(die=die) if die in view.dice:
            reason = tr("The airport is closed") if diverted(view) else detour(view, view.mover, die)
            reason, other = reason or tr("Both dice lead to one place"), playable_dice(view)[0]
            return tr("{reason}, so play the {other}.", reason=capitalised(reason), other=other)
        case actions.Hold():
            return tr("In this game you must move if you can.")
        case actions.Spare():
            return tr("There is no pair there that you could decline to eat.")
        case actions.BuyThrow() if view.bought:
            return tr("You can buy one roll a turn.")
        case actions.BuyThrow() if view.phase == "die" and not view.rules.buy_any_time:
            return tr("In this game a roll is bought after your last move.")
        case actions.PlayDie():
            low, high = sorted(view.dice)
            return tr(
                "You rolled {low} and {high}. Play one of them; they are never added.", low=low, high=high
            )
        case actions.BuyThrow():
            return tr(
                "A roll costs {throw_price}, and you have {cash}.",
                throw_price=format_money(view.rules.throw_price),
                cash=format_money(cash),
            )
        case actions.PayFine():
            return tr(
                "The fine is {jail_fine}, and you have {cash}. Roll for doubles instead.",
                jail_fine=format_money(view.rules.jail_fine),
                cash=format_money(cash),
            )
        case actions.UseJailCard():
            return tr("You have no Get out of Jail card. Pay the fine or roll for doubles.")
    if view.plane.wilds:
        return tr("A wild card cannot be played on the turn it is drawn.")
    return tr("You have no wild card.")


AEROPOLY = Aeropoly()
AEROPOLY_VERSION_1 = AeropolyVersion1()
