"""Who may take a seat in a server. The runner asks in the transaction that would store the seat."""

import math
from collections.abc import Collection

from bot.model.session import Session
from bot.store.queries import avoids, history, moderation, reliability
from bot.store.sqlite.database import Connection
from games.formatting import format_duration, format_percent
from games.language import tr
from games.model import Refusal


async def require_not_banned(db: Connection, server_id: int, discord_id: int, now: float) -> None:
    if ban := await moderation.ban_on(db, server_id, discord_id, now):
        if ban.until is None:
            raise Refusal(tr("You are banned from games in this server, until a moderator lifts the ban."))
        left = format_duration(60 * math.ceil((ban.until - now) / 60))
        raise Refusal(tr("You are banned from games in this server for another {left}.", left=left))


async def admit(db: Connection, session: Session, seated: Collection[int | None], now: float) -> None:
    """Check each user who was not `seated` before; note their reliability, and if the game is new to them."""
    level = session.config.reliability
    matched = {seat.discord_id for seat in session.seats if seat.matched and seat.playing}
    for seat in session.seats:
        if seat.discord_id is None or not seat.playing or seat.discord_id in seated:
            continue
        await require_not_banned(db, session.server_id, seat.discord_id, now)
        if matched and matched & await avoids.avoiding(db, seat.discord_id):
            raise Refusal(tr("I cannot seat you at that table. `/play` finds you another."))
        own = await reliability.of_user(db, session.server_id, seat.discord_id)
        if not seat.host and not own.meets(level):
            raise Refusal(
                tr(
                    "This table asks for a reliability of {least}, and yours is {own}. It rises with "
                    "each turn that you play in time.",
                    least=format_percent((level or 0) / 100),
                    own=format_percent(own.percent / 100),
                )
            )
        if seat.explained is None and not await history.has_played(db, seat.discord_id, session.game_id):
            seat.explained = []
        if session.status == "lobby":
            seat.reliability = own
