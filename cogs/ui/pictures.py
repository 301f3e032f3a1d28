"""Has the painters paint. They are workers of their own, so that no picture waits for an ace to think."""

import io
import logging
from functools import partial
from typing import Any

import discord

from bot.model.session import Session
from bot.referee.view import Position
from bot.runtime.workers import WorkerFailed, Workers
from cogs.ui import errors, text
from cogs.ui.controls import Message, Picture
from games.language import lazy, tr
from games.model import Seat
from images.registry import PAINTERS
from images.scene import Scene

log = logging.getLogger(__name__)

ALT_SIZE = 1024
SECONDS_TO_PAINT = 20
ATTEMPTS = 3
_REFUSALS = {
    50013: lazy("I need the **Attach Files** permission here"),
    errors.UPLOADS_LIMITED: lazy("Discord is limiting uploads in this server"),
}


class Unpainted(Exception):
    """A painter failed. An unreadable font is an `OSError`, which would pass for a lost connection."""


class _Upload(discord.File):
    def close(self) -> None:
        """discord.py leaves the buffer in a reference cycle, where a burst's pictures would pile up."""
        super().close()
        self.fp.close()


async def paint(painters: Workers, picture: Picture) -> bytes:
    """Return the picture's PNG. If a painter dies, the one that replaces it paints it."""
    try:
        for _ in range(ATTEMPTS - 1):
            try:
                return await painters.run(SECONDS_TO_PAINT, picture.paint)
            except WorkerFailed as error:
                log.warning("A picture is painted again, because %s", error)
        return await painters.run(SECONDS_TO_PAINT, picture.paint)
    except Exception as error:
        raise Unpainted from error


async def attach(painters: Workers, picture: Picture) -> discord.File:
    painted = await paint(painters, picture)
    return _Upload(io.BytesIO(painted), picture.filename, description=text.clip(picture.alt, ALT_SIZE))


def why_refused(error: BaseException) -> str | None:
    """Return the reason, if this error may mean only that no file can be attached."""
    return _REFUSALS.get(error.code) if isinstance(error, discord.HTTPException) else None


def in_words(message: Message, why: str) -> Message:
    """Return the same message with its picture described, not attached."""
    if message.picture is None:
        return message
    position = text.clip(text.escaped(message.picture.alt, ALT_SIZE), ALT_SIZE)
    # Translators: {why} is a clause, or "error" and its code.
    tail = [f"> {position}", "-# " + tr("No picture: {why}.", why=why)]
    return Message(text.fitted([], str(message.text).splitlines(), tail), message.controls)


def board(session: Session, position: Position, viewer: Seat | None = None) -> Picture:
    painter, shown = PAINTERS[session.game_id], scene(session, position, viewer)
    return Picture(partial(painter.paint, shown), painter.describe(shown))


def scene(session: Session, position: Position, viewer: Seat | None = None) -> Scene[Any]:
    ranks = session.progress.ranks if not position.decisions else None
    names, usernames = text.labels(session), [seat.username for seat in session.seats]
    return Scene(position.state, names, position.decisions, viewer, ranks, usernames, text.liveries(session))
