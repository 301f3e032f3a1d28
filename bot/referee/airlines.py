"""The names that players give their airlines."""

from bot.model.actors import User
from bot.model.seats import SeatRecord
from bot.referee import access, seating
from bot.referee.change import Change
from games.language import tr
from games.model import Refusal
from games.reading import squash

LONGEST_AIRLINE = 24


def name_airline(change: Change, actor: User, airline: str) -> None:
    seat, seats = access.seat_of(change.session, actor), change.session.seats
    airline = " ".join(airline.split())
    if not change.game.names_seats:
        raise Refusal(tr("{game} has no airline names.", game=change.game.title))
    if len(airline) > LONGEST_AIRLINE or not squash(airline):
        raise Refusal(
            tr("An airline's name has 1 to {most} characters, with a letter or digit.", most=LONGEST_AIRLINE)
        )
    if seats[seat].name_locked:
        raise Refusal(tr("A moderator has reset your airline's name, so it stays as it is in this game."))
    rivals = [other for other in seats if other is not seats[seat]]
    if any(squash(airline) in (squash(other.shown), squash(other.name)) for other in rivals):
        raise Refusal(tr("Another player in this game already goes by that name."))
    seats[seat].airline = airline
    change.draft.update_status()


def reset_airline(change: Change, actor: User, who: SeatRecord) -> None:
    if not actor.moderator:
        raise Refusal(tr("Only a moderator can reset an airline's name."))
    seat = seating.find(change, who)
    seated = change.session.seats[seat]
    if seated.airline is None:
        raise Refusal(tr("That player has not named an airline."))
    seated.airline, seated.name_locked = None, True
    change.log_intervention("reset_name", actor, seat)
    change.draft.update_status()
