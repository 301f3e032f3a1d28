"""The coach's page."""

from functools import partial

from bot.model.actors import User
from bot.service.app import Service
from cogs.games.hubs import formatting
from cogs.ui.controls import BACK, Message, Picture
from cogs.ui.seat_view import SeatView
from games.formatting import listed, plural
from games.hubs.coach import Review, Slip
from games.hubs.scoring import final_score
from games.hubs.state import Deal, HubsState
from images.registry import PAINTERS
from images.scene import Scene

SLIPS_SHOWN = 2


async def review(service: Service, session_id: int, user: User) -> Review:
    found: Review = await service.sessions.review(session_id, user)
    return found


async def panel(service: Service, seat_view: SeatView[HubsState], user: User) -> Message:
    """While a daily deal is open, it tells nothing of the cards beyond those that the player drew."""
    found, deal = await review(service, seat_view.session.id, user), seat_view.state.deal(seat_view.seat)
    day = await service.solo.day_of(seat_view.session.id)
    secret = day is not None and service.now() < day.closes_at
    captains_hubs = listed(hub.card for hub in found.captain.hubs)
    lines = [
        "## 🧑‍✈️ The coach",
        f"You scored **{final_score(deal)}**." if deal.status == "finished" else "You did not finish.",
        f"Without seeing ahead, the captain scores **{final_score(found.captain)}**, with {captains_hubs}.",
        f"Knowing the order of the cards, the best possible is **{found.best.score}**"
        + ("." if secret else f", with {listed(found.best.hubs)}."),
        "",
        *_lessons(found),
    ]
    if secret:
        return Message("\n".join(lines), [BACK], seat_view.board())
    lines.append("-# The picture is the captain's table.")
    return Message("\n".join(lines), [BACK], _captains_table(seat_view.state, found.captain))


def _lessons(found: Review) -> list[str]:
    if not found.decisions:
        return []
    if not found.slips:
        return ["✅ **Every decision was as good as the captain's.** The rest was the cards."]
    sound = found.decisions - len(found.slips)
    return [
        f"**{sound} of your {plural(found.decisions, 'decision')}** matched the captain's. What cost most:",
        *map(_lesson, found.slips[:SLIPS_SHOWN]),
        "-# Costs are averages over the cards that could have come, so luck plays no part in them.",
    ]


def _lesson(slip: Slip) -> str:
    played, better = formatting.doing(*slip.played), formatting.doing(*slip.better)
    return f"- **{slip.cost:.1f} points:** {played}, rather than {better}."


def _captains_table(view: HubsState, deal: Deal) -> Picture:
    scene, painter = Scene(HubsState(mode=view.mode, deals=[deal], over=True), ["Captain"]), PAINTERS["hubs"]
    return Picture(partial(painter.paint, scene), painter.describe(scene))
