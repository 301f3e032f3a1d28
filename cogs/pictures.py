"""Paints off the event loop, on threads of its own, so that a burst of pictures never holds up a move."""

import asyncio
import io
from concurrent.futures import ThreadPoolExecutor

import discord

from cogs import text
from cogs.controls import Picture

ALT_SIZE = 1024

_painters = ThreadPoolExecutor(max_workers=2, thread_name_prefix="painter")


async def attach(picture: Picture) -> discord.File:
    painted = await asyncio.get_running_loop().run_in_executor(_painters, picture.paint)
    return discord.File(io.BytesIO(painted), picture.filename, description=text.clip(picture.alt, ALT_SIZE))
