"""Time zones as `/settings` and `/server` read, suggest and show them."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from datetime import datetime
from zoneinfo import ZoneInfo

from discord import app_commands

from bot.referee.time import zones
from cogs.interactions.replies import Interaction
from cogs.ui.autocomplete import Choices
from cogs.ui.controls import MENU_SIZE, Handler, Item, Menu, Message
from games.language import call_in, current, tr
from games.reading import LONGEST

_LOOKUPS = ThreadPoolExecutor(1, "zones")
"""The first look-up loads the world's cities. With one thread, the next keys typed do not repeat that."""


def local_now(zone: str, now: float) -> str:
    """Return a zone with its time, such as "Europe/London (14:05 now)", so that its user can check it."""
    time = f"{datetime.fromtimestamp(now, ZoneInfo(zone)):%H:%M}"
    # Translators: a time zone, and the time there.
    return tr("{zone} ({time} now)", zone=zones.format_zone(zone), time=time)


async def parse_zone(typed: str, now: float) -> str:
    return await asyncio.wrap_future(_LOOKUPS.submit(call_in, current(), zones.parse_zone, typed, now))


async def suggest_zones(interaction: Interaction, typed: str) -> Choices:
    now = interaction.client.service.now()
    found = await asyncio.wrap_future(
        _LOOKUPS.submit(call_in, current(), zones.find_zones, typed[:LONGEST], now)
    )
    return [
        app_commands.Choice(name=local_now(zone, now), value=zones.format_zone(zone))
        for zone in found[:MENU_SIZE]
    ]


def with_candidates(panel: Message, unclear: zones.UnclearZone | None, handler: str, now: float) -> Message:
    """Return the panel, headed by a menu of the zones that were perhaps meant if there are any."""
    if unclear is None:
        return panel
    items = [Item(local_now(zone, now), Handler(handler, zone)) for zone in unclear.candidates]
    return Message(f"❓ {unclear}\n{panel.text}", [Menu(tr("Which time zone?"), items), *panel.controls])
