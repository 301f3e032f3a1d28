"""Tells one kind of error from another."""

import aiohttp
import discord

from cogs.ui.controls import Message
from games.language import tr
from games.model import Refusal

CONNECTION = (aiohttp.ClientError, OSError)
"""A request timed out or was cut off, so it may or may not have taken effect. discord.py retries neither."""
TRANSPORT = (discord.HTTPException, *CONNECTION)
DISCORD_DOWN = (discord.DiscordServerError, aiohttp.ClientError, ConnectionError, TimeoutError)

UNKNOWN_MESSAGE = 10008
CLOSED_THREAD = (50083, 160005)
"""Discord's codes for an archived and for a locked thread."""
_TOO_MANY_EDITS = 30046
CANNOT_EDIT = (UNKNOWN_MESSAGE, *CLOSED_THREAD, _TOO_MANY_EDITS)
UPLOADS_LIMITED = 400001
_TEMPORARY = (40003, 40004, 40333, 160006)
"""Direct messages opened too fast, sending switched off, blocked by the edge, too many active threads."""


def brief(error: BaseException) -> str:
    """Return one line on an error of the connection or the disk, where a traceback would add nothing."""
    return f"{type(error).__name__}: {' '.join(str(error).split())[:200]}".removesuffix(": ")


def temporary(error: BaseException) -> bool:
    """Return whether Discord said no for now, through no fault of the message or its channel."""
    return isinstance(error, discord.HTTPException) and error.code in _TEMPORARY


def refused(error: BaseException) -> bool:
    """Return whether the request had no effect, and would be refused again."""
    if not isinstance(error, discord.HTTPException) or temporary(error):
        return False
    return error.status < 500 and error.status not in (408, 429)


def invalid(error: BaseException) -> bool:
    """Return whether Discord objects to the message, and not to where it was sent."""
    if not isinstance(error, discord.HTTPException):
        return False
    return error.status in (400, 413) and error.code not in (*CLOSED_THREAD, *_TEMPORARY)


class Retired(Refusal):
    def __init__(self) -> None:
        super().__init__(tr("That control no longer applies. `/game board` brings back the current ones."))


class Unclear(Refusal):
    """A refusal that asks what was meant, and has the controls to answer with."""

    def __init__(self, question: Message) -> None:
        self.question = question
        super().__init__(question.text)
