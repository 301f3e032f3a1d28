"""Answers a request for a hint or a review."""

from typing import Any

from cogs.interactions import lookup, replies
from cogs.interactions.handlers import handler
from cogs.interactions.replies import Interaction
from cogs.messages import advice
from cogs.messages.presenter import PRESENTERS
from cogs.ui.controls import Message
from cogs.ui.seat_view import SeatView


@handler("hint")
async def show_hint(interaction: Interaction, session_id: int) -> None:
    question, hint = await interaction.client.service.advice.hint(session_id, replies.user(interaction))
    seat_view: SeatView[Any] = SeatView.of(await lookup.view(interaction, session_id))
    await replies.show(interaction, advice.hint(seat_view, question.view, hint), session_id, seat_view)


@handler("review")
async def show_review(interaction: Interaction, session_id: int) -> None:
    service, user = interaction.client.service, replies.user(interaction)
    replay = await service.replays.load(session_id, user.discord_id)
    await service.tournaments.require_round_closed(replay.view.session)
    review, extra = await service.advice.review(replay, user), Message()
    if replay.view.seat is not None:
        extra = await PRESENTERS[replay.view.game.id].advisor.coach(service, SeatView.of(replay.view), user)
    await replies.show(interaction, advice.review(replay, review, extra), session_id)
