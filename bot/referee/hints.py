"""Who may have a hint, and about which decision."""

from bot.model.actors import User
from bot.referee import access, pilots
from bot.referee.change import Change
from bot.referee.recording import record
from games.jobs import Question
from games.language import tr
from games.model import Refusal


def question(change: Change, actor: User) -> Question:
    """Return the actor's open decision, the blocking one first, or refuse a hint."""
    session = change.session
    seat = access.seat_of(session, actor)
    access.require_running(session)
    access.refuse_in_tournament(session, tr("There are no hints in a tournament game."))
    if not session.allows_hints:
        raise Refusal(
            tr(
                "Hints are only for casual games, practice deals and games against the computer "
                "alone. `/game review` goes over this game when it ends."
            )
        )
    own = [decision for decision in change.table.decisions if decision.seat == seat and not decision.held]
    if not own:
        raise Refusal(tr("You have nothing to decide now. Ask again on your turn."))
    return pilots.question_for(change, max(own, key=lambda decision: decision.blocks))


def note_hint(change: Change, actor: User) -> None:
    """Log that the actor has had a hint, in a game whose records leave hinted play out."""
    seat = question(change, actor).decision.seat
    if action := change.game.hint_taken:
        record(change, change.table.apply(seat, action))
