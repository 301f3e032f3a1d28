"""Edits status messages in tasks of their own, since discord.py sleeps through a 429 however long it is."""

import asyncio
from functools import partial

import discord

from bot.client import HoldShort
from bot.model.session import Session
from cogs.ui import components, errors
from cogs.ui.controls import Message


class StatusEdits:
    def __init__(self, bot: HoldShort) -> None:
        self._bot = bot
        self._latest: dict[int, asyncio.Task[bool]] = {}
        self.tasks: set[asyncio.Task[bool]] = set()

    def start(self, session: Session, panel: Message) -> asyncio.Task[bool]:
        """Edit a session's status after any edit that is under way.

        The task returns False if there is no message, or a lobby's controls are out of reach.
        """
        task = asyncio.create_task(self._edit(session, panel, self._latest.get(session.id)), name="status")
        self._latest[session.id] = task
        self.tasks.add(task)
        task.add_done_callback(partial(self._finished, session.id))
        return task

    def _finished(self, session_id: int, task: asyncio.Task[bool]) -> None:
        self.tasks.discard(task)
        if self._latest.get(session_id) is task:
            del self._latest[session_id]
        if not task.cancelled():
            task.exception()  # An edit that nobody waits for has another queued to replace it.

    async def _edit(self, session: Session, panel: Message, earlier: asyncio.Task[bool] | None) -> bool:
        if session.message_id is None or session.home_id is None:
            return False
        if earlier:
            await asyncio.wait([earlier])
            if self._latest.get(session.id) is not asyncio.current_task():
                return True
        home = self._bot.get_partial_messageable(session.home_id, guild_id=session.server_id)
        view = components.draw(panel.controls, session.id)
        await self._bot.pacer.wait()
        try:
            await home.get_partial_message(session.message_id).edit(content=panel.text, view=view)
        except discord.HTTPException as error:
            if error.code not in errors.CANNOT_EDIT:
                raise
            return session.status != "lobby"
        return True
