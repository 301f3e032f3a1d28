"""Whose turn is next, when the game ends, and who has won."""

from games.jumbojet import auctions
from games.jumbojet.board import jumbos
from games.jumbojet.events import GameEnded, TurnMissed
from games.jumbojet.state import Airline, JumboState
from games.language import tr
from games.model import NOBODY, Standing, Turn, ranks

LAST_ROUND = 500


def end_turn(state: JumboState, turn: Turn) -> None:
    state.turn += 1
    bankrupt = not state.airlines[state.mover].flying
    ending: GameEnded | None
    if bankrupt and len(state.seats_after(state.mover)) == 1:
        ending = GameEnded(seat=NOBODY, why="last_airline")
    elif bankrupt and state.length != "classic":
        ending = GameEnded(seat=NOBODY, why="bankruptcy")
    else:
        ending = _pass_the_dice(state, turn)
    if ending:
        for auction in list(state.auctions):
            auctions.cancel(state, auction, turn)
        state.over = True
        turn.emit(ending)


def _pass_the_dice(state: JumboState, turn: Turn) -> GameEnded | None:
    """Give the turn to the next airline that can throw, or return the ending if the last round is over."""
    seat = state.mover
    while True:
        seat = (seat + 1) % len(state.airlines)
        if seat == state.first:
            if state.last_round or state.round == LAST_ROUND:
                return GameEnded(seat=NOBODY, why="flights" if state.last_round else "round_limit")
            state.round += 1
        airline = state.airlines[seat]
        if not airline.flying:
            continue
        if not airline.in_clouds:
            state.mover, state.stage, state.throwing = seat, "roll", "first"
            return None
        airline.in_clouds = False
        state.turn += 1
        turn.emit(TurnMissed(seat=seat))


def standings(view: JumboState) -> list[Standing]:
    """Rank airlines still flying by score, and the bankrupt below them by how long they lasted."""
    order = ranks([(1, a.score) if a.bankrupt_on is None else (0, a.bankrupt_on) for a in view.airlines])
    return [_standing(airline, rank) for airline, rank in zip(view.airlines, order, strict=True)]


def _standing(airline: Airline, rank: int) -> Standing:
    return Standing(
        rank=rank,
        score=airline.score,
        text=tr("worth {score}", score=jumbos(airline.score)) if airline.flying else tr("bankrupt"),
        stats={"worth": airline.score, "fees": airline.fees_collected, "flights": airline.flights},
    )
