"""The coach: what Hubs and Spokes adds to a review."""

from functools import partial

from bot.model.actors import User
from bot.service.app import Service
from cogs.games.hubs import formatting
from cogs.ui.controls import BACK, Button, Handler, Message, Picture
from cogs.ui.seat_view import SeatView
from games.formatting import listed, plural
from games.hubs.coach import Review, Slip
from games.hubs.scoring import WINNING_SCORE, final_score
from games.hubs.state import HubsState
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
        f"You scored **{final_score(deal)}**." if deal.status == "finished" else "You did not finish.",
        f"Without seeing ahead, the captain scores **{final_score(found.captain)}**, with {captains_hubs}.",
        f"Knowing the order of the cards, the best possible is **{found.best.score}**"
        + ("." if secret else f", with {listed(found.best.hubs)}."),
        *_lessons(found),
        f"-# Below, to win means to score {WINNING_SCORE} or more.",
    ]
    table = [] if secret else [Button("Captain's table", Handler("hubs_captain"), emoji="🧑‍✈️")]
    return Message("\n".join(lines), [*table, BACK])


async def captains_table(service: Service, seat_view: SeatView[HubsState], user: User) -> Message:
    found = await review(service, seat_view.session.id, user)
    if await _is_secret(service, seat_view):
        raise Refusal("Others may still play this deal. The captain's table is shown once its day is over.")
    view = HubsState(mode=seat_view.state.mode, deals=[found.captain], over=True)
    scene, painter = Scene(view, ["Captain"]), PAINTERS["hubs"]
    return Message(
        f"The captain scores **{final_score(found.captain)}** on your cards.",
        [Button("Back", Handler("review"), emoji="◀️")],
        Picture(partial(painter.paint, scene), painter.describe(scene)),
    )


async def _is_secret(service: Service, seat_view: SeatView[HubsState]) -> bool:
    day = await service.solo.day_of(seat_view.session.id)
    return day is not None and service.now() < day.closes_at


def _lessons(found: Review) -> list[str]:
    if not found.decisions:
        return []
    if not found.slips:
        return ["✅ **Every decision was as good as the captain's.**"]
    sound = found.decisions - len(found.slips)
    return [
        f"**{sound} of your {plural(found.decisions, 'decision')}** matched the captain's. What cost points:",
        *map(_lesson, found.slips[:SLIPS_SHOWN]),
    ]


def _lesson(slip: Slip) -> str:
    played, better = formatting.doing(*slip.played), formatting.doing(*slip.better)
    return f"- **{slip.cost:.1f} points:** {played}, rather than {better}."
