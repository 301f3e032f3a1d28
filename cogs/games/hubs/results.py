"""The end of a deal: its score sheet, where it stands, and what may be shared of it."""

from bot.model.actors import User
from bot.service.app import Service
from bot.service.running.solo import Day
from cogs.games.hubs import coaching, formatting
from cogs.ui import text
from cogs.ui.controls import Button, Control, Handler, Message
from cogs.ui.seat_view import SeatView
from games.formatting import plural
from games.hubs.game import HUBS_AND_SPOKES as GAME
from games.hubs.scoring import WINNING_SCORE, band, final_score
from games.hubs.state import HubsState
from games.model import Refusal

COACH = Button("Coach", Handler("review"), emoji="🧑‍✈️")
DAILY = Button("Daily deal", Handler("hubs_daily"), emoji="📅")
PRACTICE = Button("Practice deal", Handler("hubs_play"), emoji="🃏")
TABLE = Button("Today's table", Handler("hubs_table"), emoji="🏆")
WEEK = Button("This week", Handler("leaderboard", f"{GAME.id}/week"), emoji="🗓️")
REMIND = Button("Remind me", Handler("hubs_remind", "true"), emoji="🔔")

_SQUARES = 10


def panel(seat_view: SeatView[HubsState], shared: bool = False) -> Message:
    deal, mode = seat_view.state.deal(seat_view.seat), seat_view.state.mode
    heading = "Game over" if seat_view.state.over else "Your deal is done"
    if deal.status == "finished":
        score = final_score(deal)
        mark = "🏆" if score >= WINNING_SCORE else "🏁"
        lines = [f"## {mark} {heading}: {plural(score, 'point')}", *formatting.score_sheet(deal)]
    else:
        lines = [f"## 🏳️ {heading}: no score"]
    controls: list[Control] = []
    if mode == "solo":
        controls.append(Button("Deal again", Handler("hubs_play"), "primary", "🃏"))
    if mode != "table" and deal.status == "finished":
        controls.append(
            Button("Shared" if shared else "Share", Handler("hubs_share"), "success", "📣", shared)
        )
    if seat_view.state.over:
        controls.append(COACH)
    else:
        lines.append("The scores and the coach come when everyone has finished.")
    controls += {"solo": [DAILY], "daily": [TABLE, PRACTICE], "table": [PRACTICE]}[mode]
    return Message("\n".join(lines), controls, seat_view.board())


async def result_note(service: Service, seat_view: SeatView[HubsState]) -> str:
    """How the score compares: with the captain's, the day's table and the player's own best."""
    deal, session, user = seat_view.state.deal(seat_view.seat), seat_view.session, _player(seat_view)
    lines = []
    if deal.status == "finished":
        review = await coaching.review(service, session.id, user)
        captain = final_score(review.captain)
        lines.append(formatting.verdict(final_score(deal), captain, review.best.score))
        lines.append(
            f"🧑‍✈️ The captain scores **{captain}** on this deal. Best possible: **{review.best.score}**."
        )
        for best in await service.solo.bests(session.server_id, GAME.id, user.discord_id):
            is_new = best.at == session.ended_at and best.score == final_score(deal) and not deal.hinted
            lines.append(
                "⭐ Your best score in this server!" if is_new else f"Your best here is {best.score}."
            )
    played = await service.solo.played(session.server_id, GAME.id, user.discord_id)
    lines.append(f"You have played {plural(played, 'deal')} here.")
    if deal.hinted:
        lines.append("💡 A hinted deal sets no record.")
    if day := await service.solo.day_of(session.id):
        lines.append(await _place_in(day, service, seat_view))
    return "\n".join(lines)


async def share(service: Service, seat_view: SeatView[HubsState]) -> Message:
    """Of a daily deal it tells the score and how well it was played: no card, nor how many were drawn."""
    deal, session = seat_view.state.deal(seat_view.seat), seat_view.session
    if deal.status != "finished" or session.mode == "table":
        raise Refusal("Only a finished practice or daily deal can be shared.")
    review, score = await coaching.review(service, session.id, _player(seat_view)), final_score(deal)
    lead = score - final_score(review.captain)
    versus = f"{abs(lead)} {'ahead of' if lead > 0 else 'behind'}" if lead else "level with"
    sound = _SQUARES * (review.decisions - len(review.slips)) // review.decisions
    day = await service.solo.day_of(session.id)
    which = (
        f"the daily deal of {date_of(day)}" if day else f"a {'hinted ' if deal.hinted else ''}practice deal"
    )
    lines = [
        f"✈️ {seat_view.names[seat_view.seat]} scored **{score}** in {GAME.title}, on {which}.",
        f"**{band(score).name}**, and {versus} the captain.",
        f"{'🟩' * sound}{'⬛' * (_SQUARES - sound)} sound decisions",
    ]
    if day is None:
        return Message("\n".join(lines), [PRACTICE, DAILY], seat_view.board())
    lines.append(await streak_line(service, session.server_id, _player(seat_view)))
    return Message(
        "\n".join(lines).strip(), [Button("Play today's deal", DAILY.target, "primary", "📅"), TABLE]
    )


async def streak_line(service: Service, server_id: int, user: User) -> str:
    for streak in await service.solo.streaks(server_id, GAME.id, user.discord_id):
        if streak.current:
            longest = f" (longest: {streak.longest})" if streak.longest > streak.current else ""
            return f"🔥 Streak: {plural(streak.current, 'day')}{longest}."
    return ""


def date_of(day: Day) -> str:
    return f"{day.day.day} {day.day:%B}"


async def _place_in(day: Day, service: Service, seat_view: SeatView[HubsState]) -> str:
    session, user = seat_view.session, _player(seat_view)
    own, is_open = day.try_of(user.discord_id), service.now() < day.closes_at
    if own and own.rank:
        scored = sum(entry.score is not None for entry in day.tries)
        place = f"📅 You are **#{own.rank}** of {scored} {'so far ' if is_open else ''}on {date_of(day)}."
    elif (session.ended_at or 0) >= day.closes_at:
        place = f"📅 The deal of {date_of(day)} closed at midnight before you finished, so it is unscored."
    else:
        place = f"📅 That was your one try for {date_of(day)}."
    following = (
        f"The next deal comes {text.timestamp(day.closes_at)}."
        if is_open
        else "`/hubs daily` has a new deal."
    )
    streak = await streak_line(service, session.server_id, user)
    return text.lines(f"{place} {following}", streak)


def _player(seat_view: SeatView[HubsState]) -> User:
    record = seat_view.session.seats[seat_view.seat]
    return User(record.discord_id or 0, record.name)
