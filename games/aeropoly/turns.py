"""The course of a turn. Each step runs on into the next until the player has something to choose."""

from typing import Literal

from games.aeropoly.box import BOARD, CARDS, GO, JAIL_CARD, RAMP_CHECK, Colour
from games.aeropoly.events import (
    Delayed,
    DrewChance,
    Freed,
    Held,
    PlayedWild,
    RoundsRanOut,
    SatOut,
    SavedTurn,
    Spared,
    Threw,
)
from games.aeropoly.flight import fly, go_back, send_to_jail
from games.aeropoly.navigation import (
    give_way_space,
    landing,
    playable_dice,
    reroute_target,
    retreat,
    sparing_dice,
)
from games.aeropoly.state import HOLDING_SHORT, AeropolyState, SetAside, Throw
from games.model import NOBODY, Turn

ENTRY_THROW = 1
LAST_ROUND = 300
"""Planes that may hold could otherwise keep a game going for ever."""


def roll(state: AeropolyState, turn: Turn) -> None:
    plane = state.plane
    plane.turns += 1
    state.thrower, state.drawn = state.mover, ()
    if plane.space == HOLDING_SHORT:
        _throw_to_enter(state, turn)
    elif plane.jailed:
        _throw_to_escape(state, turn)
    else:
        _throw(state, "turn", turn)
        _obey(state, state.drawn, turn)


def leave_jail(state: AeropolyState, how: Literal["card", "fine"], turn: Turn) -> None:
    turn.emit(Freed(seat=state.mover, how=how))
    if how == "card":
        state.discard(JAIL_CARD)
    else:
        turn.charge(state, state.mover, state.rules.jail_fine, "fine")
    state.plane.jailed = False
    roll(state, turn)


def play_die(state: AeropolyState, die: int, turn: Turn) -> None:
    fly(state, die, turn)
    plane = state.plane
    if state.over or plane.jailed or plane.seized:
        end_turn(state, turn)
    elif BOARD[plane.space].kind == "chance":
        state.phase = "chance"
    else:
        _after_move(state, turn)


def hold(state: AeropolyState, turn: Turn) -> None:
    turn.emit(Held(seat=state.mover))
    state.moved = True
    _after_move(state, turn)


def spare(state: AeropolyState, die: int, turn: Turn) -> None:
    space = landing(state, state.mover, die).space
    state.spared += (space,)
    turn.emit(Spared(seat=state.mover, space=space))
    _offer_dice(state, turn)


def draw_chance(state: AeropolyState, deck: Colour, turn: Turn) -> None:
    card = _draw(state, deck, turn)
    state.drawn += (card,)
    turn.emit(DrewChance(seat=state.mover, card=card))
    _obey(state, (card,), turn)


def play_wild(state: AeropolyState, turn: Turn) -> None:
    if state.owes_turn:
        _save_turn(state, turn)
        return
    wild, against = state.ready_wilds(state.mover)[0], longest_delay(state)
    state.discard(wild)
    turn.emit(PlayedWild(seat=state.mover, against=against))
    state.delays = tuple(card for card in state.delays if card != against)
    _offer_ways_out(state, turn)


def _save_turn(state: AeropolyState, turn: Turn) -> None:
    """Play a wild card against one turn that is owed."""
    state.discard(state.plane.wilds[0])
    state.plane.misses -= 1
    turn.emit(SavedTurn(seat=state.mover))
    if not begin_turn(state, turn):
        end_turn(state, turn)


def accept_delay(state: AeropolyState, turn: Turn) -> None:
    if not state.owes_turn:
        wait(state, turn)
    elif not _sit_out(state, turn):
        end_turn(state, turn)


def give_way(state: AeropolyState, turn: Turn) -> None:
    go_back(state, give_way_space(state), state.delays[0], turn)
    state.delays = state.delays[1:]
    _offer_ways_out(state, turn)


def wait(state: AeropolyState, turn: Turn) -> None:
    if state.delays:
        owed = turns_owed(state, state.delays)
        state.plane.misses += owed
        turn.emit(Delayed(seat=state.mover, cards=state.delays, owed=owed))
    grounded, state.delays = bool(state.delays), ()
    if state.moved:
        _after_move(state, turn)
    elif not grounded and not state.sent_back:
        _offer_dice(state, turn)
    elif not _offer_throw_instead(state):
        end_turn(state, turn)


def buy_throw(state: AeropolyState, turn: Turn) -> None:
    if state.phase == "die":
        state.set_aside = SetAside(state.throw, state.dice, state.spared)
    elif state.phase == "buy_first":
        state.set_aside = SetAside("turn", ())
    if state.thrower != state.mover:
        state.thrower, state.drawn = state.mover, ()
    state.bought = True
    turn.charge(state, state.mover, state.rules.throw_price, "bought_roll")
    _throw(state, "bought", turn)
    _offer_dice(state, turn)


def end_turn(state: AeropolyState, turn: Turn) -> None:
    """Hand the dice on, past every turn that is owed and holds no choice."""
    while True:
        state.turn += 1
        state.moved = state.sent_back = state.bought = False
        state.new_wilds, state.set_aside, state.spared = 0, None, ()
        if not state.over:
            _pass_the_dice(state, turn)
        if state.over or begin_turn(state, turn):
            return


def _pass_the_dice(state: AeropolyState, turn: Turn) -> None:
    if state.extra_turns:
        state.extra_turns -= 1
        return
    while True:
        state.mover = (state.mover + 1) % len(state.planes)
        if state.mover == state.first:
            if state.round == state.last_round:
                state.over = True
                turn.emit(RoundsRanOut(seat=NOBODY, round=state.round))
                return
            state.round += 1
        if not state.plane.seized:
            return


def begin_turn(state: AeropolyState, turn: Turn) -> bool:
    """Open the mover's first decision; return False if the turn is missed without one."""
    plane, rules = state.plane, state.rules
    if plane.misses and rules.late_wilds and plane.wilds:
        state.phase = "wild"
    elif plane.misses:
        return _sit_out(state, turn)
    elif plane.jailed:
        state.phase = "jail"
    else:
        state.phase = "buy_first" if rules.buy_any_time and state.may_buy else "roll"
    return True


def _sit_out(state: AeropolyState, turn: Turn) -> bool:
    """Miss a turn that is owed; return whether a throw is on sale in its place."""
    state.plane.misses -= 1
    state.plane.turns += 1
    turn.emit(SatOut(seat=state.mover))
    return _offer_throw_instead(state)


def _offer_throw_instead(state: AeropolyState) -> bool:
    """Put a throw on sale in place of a lost move, and return whether the rules allowed it."""
    if state.rules.buy_any_time and state.may_buy:
        state.phase = "buy"
        return True
    return False


def turns_owed(view: AeropolyState, delays: tuple[str, ...]) -> int:
    """The later turns that these cards cost. Before the move, this turn is the first one missed."""
    turns = sum([CARDS[card].turns for card in delays])
    return turns if view.moved else max(0, turns - 1)


def longest_delay(view: AeropolyState) -> str:
    return max(view.delays, key=lambda card: CARDS[card].turns)


def wild_would_help(view: AeropolyState) -> bool:
    """Return whether the mover has a wild card that would save more than a move already lost."""
    if not view.plane.cards:
        return False
    if view.owes_turn:
        return bool(view.plane.wilds)
    saves = turns_owed(view, view.delays) if view.sent_back else len(view.delays)
    return bool(saves and view.ready_wilds(view.mover))


def wilds_free_move(view: AeropolyState) -> bool:
    """Return whether the mover could cancel every delay and still fly this turn."""
    return view.move_to_come and 0 < len(view.delays) <= len(view.ready_wilds(view.mover))


def _throw(state: AeropolyState, why: Throw, turn: Turn) -> None:
    die = turn.chance.die
    state.throw, state.spared = why, ()
    state.dice = dice = (die(),) if why == "entry" else (die(), die())
    cards: tuple[str, ...] = ()
    if why == "turn":
        state.drawn = cards = (_draw(state, "yellow", turn), _draw(state, "blue", turn))
    turn.emit(Threw(seat=state.mover, dice=dice, why=why, cards=cards))


def _throw_to_enter(state: AeropolyState, turn: Turn) -> None:
    _throw(state, "entry", turn)
    if state.dice == (ENTRY_THROW,):
        state.plane.space = GO
    end_turn(state, turn)


def _throw_to_escape(state: AeropolyState, turn: Turn) -> None:
    _throw(state, "jail", turn)
    state.plane.jailed = False
    first, second = state.dice
    turn.emit(Freed(seat=state.mover, how="doubles" if first == second else "served"))
    if first == second:
        _offer_dice(state, turn)
    else:
        end_turn(state, turn)


def _draw(state: AeropolyState, colour: Colour, turn: Turn) -> str:
    """Draw the top card, which goes straight to the player's hand or to the discards."""
    deck = state.deck(colour)
    card = deck.draw_reshuffling(turn.chance, colour)
    effect = CARDS[card].effect
    if effect in ("wild", "jail_card"):
        state.plane.cards.append(card)
        if effect == "wild":
            state.new_wilds += 1
    else:
        deck.put_under(card)
    return card


def _obey(state: AeropolyState, cards: tuple[str, ...], turn: Turn) -> None:
    effects = [CARDS[card].effect for card in cards]
    # Jail undoes whatever the other card would do, so there is nothing to ask about it.
    if "jail" in effects:
        send_to_jail(state, "card", turn)
        # On Chance this turn's move is already made, so the next turn is the one missed.
        if state.moved and RAMP_CHECK in cards and state.ramp_check_misses:
            state.plane.misses = state.ramp_check_misses
            turn.emit(Delayed(seat=state.mover, cards=(), owed=state.plane.misses))
        end_turn(state, turn)
        return
    if "extra_turn" in effects:
        state.extra_turns += 1
    if "reroute" in effects:
        target = reroute_target(state.plane.aircraft, state.plane.space)
        go_back(state, retreat(state, state.mover, target), cards[0], turn)
    state.delays = tuple(
        [card for card in cards if CARDS[card].turns and CARDS[card].delay(state.aircraft(state.mover))]
    )
    _offer_ways_out(state, turn)


def _offer_ways_out(state: AeropolyState, turn: Turn) -> None:
    if state.delays and CARDS[state.delays[0]].effect == "air_force_one":
        state.phase = "air_force_one"
    elif state.delays and wild_would_help(state):
        state.phase = "wild"
    else:
        wait(state, turn)


def _offer_dice(state: AeropolyState, turn: Turn) -> None:
    dice = playable_dice(state)
    if len(dice) == 1 and not state.rules.may_hold and not sparing_dice(state):
        play_die(state, dice[0], turn)
    else:
        state.phase = "die"


def _after_move(state: AeropolyState, turn: Turn) -> None:
    if state.set_aside:
        _resume(state, state.set_aside, turn)
    elif state.throw == "turn" and state.dice[0] == state.dice[1]:
        _throw(state, "doubles", turn)
        _offer_dice(state, turn)
    elif state.throw != "bought" and state.may_buy:
        state.phase = "buy"
    else:
        end_turn(state, turn)


def _resume(state: AeropolyState, own: SetAside, turn: Turn) -> None:
    """Go back to the mover's own throw, after a bought one."""
    state.set_aside = None
    if own.dice:
        state.throw, state.dice, state.spared = own
        _offer_dice(state, turn)
    else:
        state.phase, state.moved = "roll", False
