"""Paints off the event loop, on threads of its own, so that a burst of pictures never holds up a move."""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor

import discord

from cogs.ui import text
from cogs.ui.controls import Message, Picture

ALT_SIZE = 1024
NOT_ALLOWED = "I need the **Attach Files** permission here"

_painters = ThreadPoolExecutor(max_workers=2, thread_name_prefix="painter")


class Unpainted(Exception):
    """Sets a painter's fault apart: a font that cannot be read is an `OSError`, like a lost connection."""


class _Upload(discord.File):
    def close(self) -> None:
        """discord.py leaves the buffer in a reference cycle, where a burst's pictures would pile up."""
        super().close()
        self.fp.close()


async def attach(picture: Picture) -> discord.File:
    try:
        painted = await asyncio.get_running_loop().run_in_executor(_painters, picture.paint)
    except Exception as error:
        raise Unpainted from error
    return _Upload(io.BytesIO(painted), picture.filename, description=text.clip(picture.alt, ALT_SIZE))


def in_words(panel: Message, why: str) -> Message:
    """The same message with its picture described, not attached."""
    if panel.picture is None:
        return panel
    position = text.clip(text.escaped(panel.picture.alt, ALT_SIZE), ALT_SIZE)
    tail = [f"> {position}", f"-# No picture: {why}."]
    return Message(text.fitted([], panel.text.splitlines(), tail), panel.controls)
