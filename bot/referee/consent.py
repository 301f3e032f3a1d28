"""The terms that each user in a lobby joined under, and what the lobby has to tell whom.

A lobby's news names no seat, since seats shift as users leave.
"""

from bot.model.actors import User
from bot.model.session import Config, Session
from bot.referee import news
from bot.referee.change import Change
from games.language import lazy
from games.model import Seat

_HARMLESS = {"thread", "invite_only", "every_board", "reliability", "seats"}
_ONE_WAY = {"deadline", "pace", "casual"}
"""Terms that can be eased without asking anyone. Any other change makes it another game."""


def accept(change: Change, seat: Seat | None) -> None:
    """Note that a seat's user is here, and has seen the terms as they now are."""
    if seat is not None:
        seated = change.session.seats[seat]
        seated.terms = change.session.config.model_dump(mode="json", exclude_defaults=True)
        seated.asked_again, seated.seen_at, change.present = False, change.now, seat


def accept_as(change: Change, actor: User) -> None:
    accept(change, change.session.seat_of(actor.discord_id))


def unconfirmed(session: Session) -> list[Seat]:
    """Return the seats whose users have not agreed to terms as harsh as the present ones."""
    return [
        number
        for number, seat in enumerate(session.seats)
        if seat.terms is not None and _harsher(session.config, Config.model_validate(seat.terms))
    ]


def announce(change: Change) -> None:
    """Ask for a fresh yes where one is needed."""
    session, waiting = change.session, unconfirmed(change.session)
    if any(not session.seats[seat].asked_again for seat in waiting):
        text = lazy(
            "⚠️ This game's terms have changed. Read them in the lobby, and press **Join** if you agree."
        )
        news.tell(change, waiting, "terms", text, buttons=["join"], listed=False)
    elif not waiting:
        news.withdraw(change, "terms")
    for number, seat in enumerate(session.seats):
        seat.asked_again = number in waiting


def _harsher(now: Config, then: Config) -> bool:
    ignored = _HARMLESS | _ONE_WAY
    return (
        now.allowance < then.allowance
        or (now.pace, then.pace) == ("live", "async")
        or (then.casual and not now.casual)
        or now.model_dump(exclude=ignored) != then.model_dump(exclude=ignored)
    )
