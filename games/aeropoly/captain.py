"""The captain: it judges every choice by the turns that it expects to need afterwards."""

from collections.abc import Sequence
from functools import cache
from random import Random
from typing import NamedTuple

from games import offers
from games.aeropoly import actions
from games.aeropoly.box import BARRIERS, BOARD, CARDS, DECK_SIZE, DELAYS, FINISH, GO, JAIL, RAMP_CHECK, Card
from games.aeropoly.navigation import (
    GIVE_WAY_SPACES,
    cash_on_arrival,
    give_way_space,
    landing,
    reroute_target,
    winning_dice,
    would_default,
)
from games.aeropoly.state import AeropolyState, Plane
from games.aeropoly.turns import wilds_free_move
from games.model import Action, Decision

# Everything is priced in turns.
DOLLAR = 1 / 200
KEPT_WILD = 1.5
JAIL_STAY = 0.3
TURNS_TO_ENTER = 6
BANKRUPTCY = 200.0
SPITE = 0.5
"""The worth of a turn lost by the rivals, taken together."""
SWEEPS = 25
"""Passes over the board, by which time `turns_to_go` ranks the spaces steadily."""


def captain(view: AeropolyState, decision: Decision, choices: Sequence[Action], rng: Random) -> Action:
    if len(choices) == 1:
        return choices[0]
    if decision.kind == offers.KIND:
        return choices[0] if _good_deal(view, decision) else choices[-1]
    if decision.kind in ("buy", "buy_first"):
        return actions.BUY_THROW if _worth_a_throw(view) else choices[-1]
    if view.owes_turn:
        # The last wild card is kept for a turn whose dice are in view, unless home is one throw away.
        return choices[0] if len(view.plane.wilds) > 1 or winning_dice(view, view.mover) else actions.WAIT
    # With dice in view, a throw is better bought afterwards. Eating is better than any way round it.
    moves = [choice for choice in choices if not isinstance(choice, actions.BuyThrow | actions.Spare)]
    return min(moves, key=lambda action: _cost(view, action))


class Course(NamedTuple):
    """The board and the decks as one aircraft meets them."""

    move: float
    """The chance that a turn's cards let it fly; `jail` and `reroute` are the chances of those cards."""
    jail: float
    reroute: float
    ahead: list[int]
    """By space: the first at which it can land, from there on."""
    behind: list[int]
    """By space: where a reroute leaves it."""


def course(aircraft: str) -> Course:
    odds = [(card, card.copies / DECK_SIZE, DELAYS[aircraft][card.id]) for card in CARDS.values()]
    jail = sum(p for card, p, _ in odds if card.effect == "jail")
    reroute = sum(p for card, p, _ in odds if card.effect == "reroute")
    move = 1.0
    for deck in ("blue", "yellow"):
        move *= sum(p for c, p, delay in odds if c.deck == deck and not delay and c.effect not in _GROUNDING)
    open_spaces = [space for space, barrier in enumerate(BARRIERS[aircraft]) if not barrier]
    ahead = [next(s for s in open_spaces if s >= min(space, FINISH)) for space in range(FINISH + 6)]
    behind = [max(s for s in open_spaces if s <= reroute_target(aircraft, space)) for space in range(FINISH)]
    return Course(move, jail, reroute, ahead, behind)


@cache
def turns_to_go(aircraft: str) -> tuple[float, ...]:
    """From each space, the turns that a lone plane with money to spare expects to need."""
    move, jail, reroute, ahead, behind = course(aircraft)
    turns = [float(FINISH - space) for space in range(FINISH + 1)]
    for _ in range(SWEEPS):
        arrival = [0.0] * (FINISH + 1)
        for space in reversed(range(FINISH)):
            best_first = sorted(arrival[ahead[space + die]] for die in range(1, 7))
            thrown = sum(value * share for value, share in zip(best_first, BETTER_OF_TWO, strict=True))
            setbacks = jail * (turns[JAIL] + JAIL_STAY) + reroute * turns[behind[space]]
            turns[space] = (1 + move * thrown + setbacks) / (move + jail + reroute)
            jailed = BOARD[space].kind == "go_to_jail"
            arrival[space] = turns[JAIL] + JAIL_STAY if jailed else turns[space] + BOARD[space].fee * DOLLAR
    return tuple(turns)


_GROUNDING = ("jail", "reroute")
BETTER_OF_TWO = tuple(ways / 36 for ways in (11, 9, 7, 5, 3, 1))
"""How often the best, second best, ... face is the better of two dice."""


def _cost(view: AeropolyState, action: Action) -> float:
    plane = view.plane
    turns = turns_to_go(plane.aircraft)
    delay = sum(CARDS[card].turns for card in view.delays)
    match action:
        case actions.PlayDie(die=die):
            return _flight_cost(view, plane, die)
        case actions.DrawChance(deck=deck):
            cards = [card for card in CARDS.values() if card.deck == deck]
            return sum(card.copies * _card_cost(view, card) for card in cards)
        case actions.Hold():
            return turns[plane.space]
        case actions.Wait():
            return delay
        case actions.GoBack():
            rest = delay - CARDS[view.delays[0]].turns
            return turns[give_way_space(view)] - turns[plane.space] + max(rest, 0 if view.moved else 1)
        case actions.PlayWild():
            # A wild is at its best when it frees a move: good cards are rarer than turns.
            if wilds_free_move(view):
                return -1
            return delay - max(CARDS[card].turns for card in view.delays) + KEPT_WILD
        case actions.UseJailCard():
            return 0
        case actions.PayFine():
            return 2 if plane.cash == view.rules.throw_price else 0.5
    return 1


def _flight_cost(view: AeropolyState, plane: Plane, die: int) -> float:
    end, _, prey = landing(view, view.mover, die)
    turns, space = turns_to_go(plane.aircraft), BOARD[end]
    if end == FINISH:
        return -BANKRUPTCY
    if space.kind == "go_to_jail":
        return turns[JAIL] + JAIL_STAY
    if would_default(view, plane, end):
        return BANKRUPTCY if plane.defaulted else turns[JAIL] + JAIL_STAY + plane.cash * DOLLAR + 1
    cost = turns[end] + space.fee * DOLLAR
    cash = cash_on_arrival(view, plane, end)
    if cash >= view.rules.throw_price > cash - space.fee:
        cost += 1
    if space.kind == "chance":
        cards = [card for card in CARDS.values() if card.deck == "blue"]
        cost += sum(card.copies * _card_cost(view, card, end) for card in cards) / DECK_SIZE
    for seat in prey:
        theirs = turns_to_go(view.planes[seat].aircraft)
        setback = theirs[GO] - theirs[view.planes[seat].space] + (0 if view.quick else TURNS_TO_ENTER)
        cost -= SPITE * setback / (len(view.planes) - 1)
    return cost - 1 if prey else cost


def _card_cost(view: AeropolyState, card: Card, space: int | None = None) -> float:
    """What a card drawn on Chance costs the mover."""
    plane = view.plane
    turns, at = turns_to_go(plane.aircraft), plane.space if space is None else space
    delay = card.delay(view.aircraft(view.mover))
    match card.effect:
        case "jail":
            missed = view.ramp_check_misses if card.id == RAMP_CHECK else 0
            return turns[JAIL] + JAIL_STAY + missed - turns[at]
        case "reroute":
            return turns[reroute_target(plane.aircraft, at)] - turns[at]
        case "air_force_one":
            return min(delay, turns[at - GIVE_WAY_SPACES] - turns[at])
        case "wild":
            return -KEPT_WILD
        case "extra_turn":
            return -1
    return delay


def _worth_a_throw(view: AeropolyState) -> bool:
    """Return whether a bought throw could win. Otherwise the money is kept against debtors' jail."""
    return bool(winning_dice(view, view.mover))


def _good_deal(view: AeropolyState, decision: Decision) -> bool:
    offer = offers.find(view, decision.ref)
    plane = view.planes[decision.seat]
    worth = {"wild": 125, "jail": 60 if plane.jailed else 25, None: offer.price}
    breaks_the_bank = not offer.take and plane.cash >= view.rules.throw_price > plane.cash - offer.price
    return worth[offer.give] > worth[offer.take] and not breaks_the_bank
