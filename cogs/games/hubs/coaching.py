"""The coach: what Hubs and Spokes adds to a review."""

from functools import partial

from bot.model.actors import User
from bot.service.app import Service
from cogs.games.hubs import formatting
from cogs.ui.controls import BACK, Button, Handler, Message, Picture
from cogs.ui.seat_view import SeatView
from games.formatting import format_fraction, listed
from games.hubs.coach import Review, Slip
from games.hubs.scoring import WINNING_SCORE, final_score
from games.hubs.state import HubsState
from games.language import tr, trc, trn
from games.model import Refusal
from images.registry import PAINTERS
from images.scene import Scene

SLIPS_SHOWN = 2


async def review(service: Service, session_id: int, user: User) -> Review:
    found: Review = await service.sessions.review(session_id, user)
    return found


async def section(service: Service, seat_view: SeatView[HubsState], user: User) -> Message:
    """Return the coach's part of a review. It gives away no card of a daily deal that is still open."""
    found, deal = await review(service, seat_view.session.id, user), seat_view.state.deal(seat_view.seat)
    secret = await _is_secret(service, seat_view)
    captains_hubs = listed(hub.card for hub in found.captain.hubs)
    lines = [
        tr("You scored **{score}**.", score=final_score(deal))
        if deal.status == "finished"
        else tr("You did not finish."),
        tr(
            "Without seeing ahead, the captain scores **{score}**, with {hubs}.",
            score=final_score(found.captain),
            hubs=captains_hubs,
        ),
        tr("Knowing the order of the cards, the best possible is **{score}**.", score=found.best.score)
        if secret
        else tr(
            "Knowing the order of the cards, the best possible is **{score}**, with {hubs}.",
            score=found.best.score,
            hubs=listed(found.best.hubs),
        ),
        *_lessons(found),
        "-# " + tr("Below, to win means to score {winning_score} or more.", winning_score=WINNING_SCORE),
    ]
    table = [] if secret else [Button(tr("Captain's table"), Handler("hubs_captain"), emoji="🧑‍✈️")]
    return Message("\n".join(lines), [*table, BACK])


async def captains_table(service: Service, seat_view: SeatView[HubsState], user: User) -> Message:
    found = await review(service, seat_view.session.id, user)
    if await _is_secret(service, seat_view):
        raise Refusal(
            tr("Others may still play this deal. The captain's table is shown once its day is over.")
        )
    view = HubsState(mode=seat_view.state.mode, deals=[found.captain], over=True)
    scene, painter = Scene(view, [tr("Captain")]), PAINTERS["hubs"]
    return Message(
        tr("The captain scores **{score}** on your cards.", score=final_score(found.captain)),
        [Button(trc("button: previous page", "Back"), Handler("review"), emoji="◀️")],
        Picture(partial(painter.paint, scene), painter.describe(scene)),
    )


async def _is_secret(service: Service, seat_view: SeatView[HubsState]) -> bool:
    day = await service.solo.day_of(seat_view.session.id)
    return day is not None and service.now() < day.closes_at


def _lessons(found: Review) -> list[str]:
    if not found.decisions:
        return []
    if not found.slips:
        return ["✅ " + tr("**Every decision was as good as the captain's.**")]
    sound = found.decisions - len(found.slips)
    return [
        trn(
            "**{sound} of your {count} decision** matched the captain's. What cost points:",
            "**{sound} of your {count} decisions** matched the captain's. What cost points:",
            found.decisions,
            sound=sound,
        ),
        *map(_lesson, found.slips[:SLIPS_SHOWN]),
    ]


def _lesson(slip: Slip) -> str:
    played, better = formatting.doing(*slip.played), formatting.doing(*slip.better)
    # Translators: {played} and {better} are phrases such as "adding BOS to JFK".
    return "- " + tr(
        "**{cost} points:** {played}, rather than {better}.",
        cost=format_fraction(slip.cost),
        played=played,
        better=better,
    )
