"""The end of a deal: its score sheet, where it stands, and what may be shared of it."""

from bot.model.actors import User
from bot.service.app import Service
from bot.service.running.solo import Day
from cogs.games.hubs import coaching, formatting
from cogs.ui import text
from cogs.ui.controls import Button, Control, Handler, Message
from cogs.ui.seat_view import SeatView
from games.formatting import format_date
from games.hubs.game import HUBS_AND_SPOKES as GAME
from games.hubs.scoring import WINNING_SCORE, band, final_score
from games.hubs.state import HubsState
from games.language import lazy, tr, trc, trn
from games.model import Refusal

# Translators: a button that opens the review of a deal.
COACH = Button(lazy("Coach"), Handler("review"), emoji="🧑‍✈️")
DAILY = Button(lazy("Daily deal"), Handler("hubs_daily"), emoji="📅")
PRACTICE = Button(lazy("Practice deal"), Handler("hubs_play"), emoji="🃏")
# Translators: the day's ranking.
TABLE = Button(lazy("Today's table"), Handler("hubs_table"), emoji="🏆")
WEEK = Button(lazy("This week"), Handler("leaderboard", f"{GAME.id}/week"), emoji="🗓️")
REMIND = Button(lazy("Remind me"), Handler("hubs_remind", "true"), emoji="🔔")

_SQUARES = 10


def panel(seat_view: SeatView[HubsState], shared: bool = False) -> Message:
    deal, mode = seat_view.state.deal(seat_view.seat), seat_view.state.mode
    heading = tr("Game over") if seat_view.state.over else tr("Your deal is done")
    if deal.status == "finished":
        score = final_score(deal)
        mark = "🏆" if score >= WINNING_SCORE else "🏁"
        points = trn("{count} point", "{count} points", score)
        lines = [f"## {mark} {heading}: {points}", *formatting.score_sheet(deal)]
    else:
        lines = [f"## 🏳️ {heading}: " + tr("no score")]
    controls: list[Control] = []
    if mode == "solo":
        controls.append(Button(tr("Deal again"), Handler("hubs_play"), "primary", "🃏"))
    if mode != "table" and deal.status == "finished":
        controls.append(
            Button(
                tr("Shared") if shared else trc("button: post my result", "Share"),
                Handler("hubs_share"),
                "success",
                "📣",
                shared,
            )
        )
    if seat_view.state.over:
        controls.append(COACH)
    else:
        lines.append(tr("The scores and the coach come when everyone has finished."))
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
            "🧑‍✈️ "
            + tr(
                "The captain scores **{captain}** on this deal. Best possible: **{score}**.",
                captain=captain,
                score=review.best.score,
            )
        )
        for best in await service.solo.bests(session.server_id, GAME.id, user.discord_id):
            is_new = best.at == session.ended_at and best.score == final_score(deal) and not deal.hinted
            lines.append(
                "⭐ " + tr("Your best score in this server!")
                if is_new
                else tr("Your best here is {score}.", score=best.score)
            )
    played = await service.solo.played(session.server_id, GAME.id, user.discord_id)
    lines.append(trn("You have played {count} deal here.", "You have played {count} deals here.", played))
    if deal.hinted:
        lines.append("💡 " + tr("A hinted deal sets no record."))
    if day := await service.solo.day_of(session.id):
        lines.append(await _place_in(day, service, seat_view))
    return "\n".join(lines)


def require_shareable(seat_view: SeatView[HubsState]) -> None:
    if seat_view.state.deal(seat_view.seat).status != "finished" or seat_view.session.mode == "table":
        raise Refusal(tr("Only a finished practice or daily deal can be shared."))


async def share(service: Service, seat_view: SeatView[HubsState]) -> Message:
    """Of a daily deal it tells the score and how well it was played: no card, nor how many were drawn."""
    deal, session = seat_view.state.deal(seat_view.seat), seat_view.session
    review, score = await coaching.review(service, session.id, _player(seat_view)), final_score(deal)
    lead = score - final_score(review.captain)
    rank, player = band(score).name, seat_view.names[seat_view.seat]
    if lead > 0:
        # Translators: {rank} is a title for the score, and {points} a bare number.
        versus = tr("**{rank}**, and {points} ahead of the captain.", rank=rank, points=lead)
    elif lead < 0:
        versus = tr("**{rank}**, and {points} behind the captain.", rank=rank, points=-lead)
    else:
        versus = tr("**{rank}**, and level with the captain.", rank=rank)
    sound = _SQUARES * (review.decisions - len(review.slips)) // review.decisions
    day = await service.solo.day_of(session.id)
    if day:
        scored = tr(
            "{player} scored **{score}** in {game}, on the daily deal of {date}.",
            player=player,
            score=score,
            game=GAME.title,
            date=date_of(day),
        )
    elif deal.hinted:
        scored = tr(
            "{player} scored **{score}** in {game}, on a hinted practice deal.",
            player=player,
            score=score,
            game=GAME.title,
        )
    else:
        scored = tr(
            "{player} scored **{score}** in {game}, on a practice deal.",
            player=player,
            score=score,
            game=GAME.title,
        )
    # Translators: follows a bar that shows the share of good decisions.
    lines = [f"✈️ {scored}", versus, f"{'🟩' * sound}{'⬛' * (_SQUARES - sound)} " + tr("sound decisions")]
    if day is None:
        return Message("\n".join(lines), [PRACTICE, DAILY], seat_view.board())
    lines.append(await streak_line(service, session.server_id, _player(seat_view)))
    return Message(
        "\n".join(lines).strip(), [Button(tr("Play today's deal"), DAILY.target, "primary", "📅"), TABLE]
    )


async def streak_line(service: Service, server_id: int, user: User) -> str:
    for streak in await service.solo.streaks(server_id, GAME.id, user.discord_id):
        if streak.current:
            if streak.longest > streak.current:
                return "🔥 " + trn(
                    "Streak: {count} day (longest: {longest}).",
                    "Streak: {count} days (longest: {longest}).",
                    streak.current,
                    longest=streak.longest,
                )
            return "🔥 " + trn("Streak: {count} day.", "Streak: {count} days.", streak.current)
    return ""


def date_of(day: Day) -> str:
    return format_date(day.day, "MMMMd")


async def _place_in(day: Day, service: Service, seat_view: SeatView[HubsState]) -> str:
    session, user = seat_view.session, _player(seat_view)
    own, is_open = day.try_of(user.discord_id), service.now() < day.closes_at
    if own and own.rank:
        scored = sum(entry.score is not None for entry in day.tries)
        place = (
            "📅 "
            + tr(
                "You are **#{rank}** of {total} so far on {date}.",
                rank=own.rank,
                total=scored,
                date=date_of(day),
            )
            if is_open
            else "📅 "
            + tr("You are **#{rank}** of {total} on {date}.", rank=own.rank, total=scored, date=date_of(day))
        )
    elif (session.ended_at or 0) >= day.closes_at:
        place = "📅 " + tr(
            "The deal of {date} closed at midnight before you finished, so it is unscored.", date=date_of(day)
        )
    else:
        place = "📅 " + tr("That was your one try for {date}.", date=date_of(day))
    following = (
        tr("The next deal comes {when}.", when=text.timestamp(day.closes_at))
        if is_open
        else tr("`/hubs daily` has a new deal.")
    )
    streak = await streak_line(service, session.server_id, user)
    return text.lines(f"{place} {following}", streak)


def _player(seat_view: SeatView[HubsState]) -> User:
    record = seat_view.session.seats[seat_view.seat]
    return User(record.discord_id or 0, record.name)
