"""Freezes what this version stores: `python -m scripts.make_fixtures tests/fixtures/NAME`.

It writes a database with a game of each kind in progress, a second with tournaments and house rules, an
export of a finished game of each kind, and a list of the commands, controls and settings that people and
old messages may rely on.
Run it into a new folder whenever a stored format changes. The old folders stay as they are, because the
tests open every one.
"""

import asyncio
import sys
from collections.abc import Iterable
from dataclasses import fields
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.model.actors import Place, User
from bot.model.posts import ChannelQueue
from bot.referee import moves
from bot.referee.change import Change
from bot.referee.lobby_options import LobbyOptions
from bot.service.app import Service
from bot.settings import Settings
from cogs.interactions.handlers import HANDLERS
from fake_discord.offline import Offline
from games import offers
from games.autoplay import fly
from games.chance import derive_seed
from games.orders import CAPTAIN, Order
from games.registry import GAMES
from scripts.list_commands import Command, load_commands
from scripts.make_community_fixture import make_community

SERVER = 1000
PEOPLE = (User(2001, "Ada"), User(2002, "Ben"))
NOW = datetime(2025, 12, 31, 12, tzinfo=UTC).timestamp()
MOVES = {"airport": 30, "aeropoly": 4, "jumbojet": 2, "hubs": 8}
"""How many of the people's decisions make a game that is well under way."""


async def open_game(service: Service, kind: str, channel: int, *, start: bool = True) -> int:
    chosen = LobbyOptions(length="quick" if "quick" in GAMES[kind].lengths else None, thread=False)
    session_id = (await service.opening.lobby(Place(SERVER, channel), kind, PEOPLE[0], chosen)).session.id
    await service.sessions.join(session_id, PEOPLE[1])
    await service.sessions.add_pilot(session_id, PEOPLE[0])
    if start:
        await service.sessions.start(session_id, PEOPLE[0])
    return session_id


def decide(change: Change) -> None:
    decision = next(decision for decision in change.table.decisions if not decision.held)
    moves.act(change, PEOPLE[decision.seat], fly(change.table, decision, CAPTAIN, change.rng))


def leave_loose_ends(change: Change) -> None:
    """An open offer, which can be undone, and a standing order."""
    table = change.table
    if not change.game.simultaneous:
        change.orders(1).standing[change.game.kinds[-1].id] = Order(answer=CAPTAIN, uses=3)
    for seat, user in enumerate(PEOPLE):
        if made := [a for a in table.anytime(seat) if isinstance(a, offers.MakeOffer) and a.to == 1 - seat]:
            moves.act(change, user, made[0])
            return


async def play_on(service: Service, session_id: int, moves: int) -> None:
    """Only the last move's posts are left undelivered."""
    for _ in range(moves):
        if (await service.runner.session(session_id)).status == "over":
            await service.ended.publish(session_id)
            return
        while queued := await service.outbox.first(ChannelQueue(session_id)):
            await service.outbox.delivered(queued)
        await service.runner.change(session_id, decide)


def surface(commands: Iterable[Command]) -> set[str]:
    """One line for each thing that must go on working."""
    found = {f"verb {name}" for name in HANDLERS} | {f"setting {name}" for name in Settings.model_fields}
    for command in commands:
        found.add(name := f"/{command.qualified_name}")
        for option in command.parameters:
            found.add(f"{name} {option.display_name}: {option.type.name}")
            found |= {f"{name} {option.display_name} = {choice.value}" for choice in option.choices}
            found |= {f"{name} {option.display_name} is optional"} if not option.required else set()
    for game in GAMES.values():
        for model in (*game.actions, *game.plans, *offers.ACTIONS):
            found |= {
                f"{game.id} {model.model_fields['type'].default}.{field}" for field in model.model_fields
            }
        for event in game.events:
            found |= {f"{game.id} {event.type}.{field.name}" for field in fields(event)}
    return found


async def make(folder: Path, scratch: Path) -> None:
    service = Service(scratch / "holdshort.db", Offline(lambda: NOW))
    seeds, channels = count(), count(3001)
    service.runner.new_seed = lambda: derive_seed("fixture", next(seeds))
    await service.open()
    try:
        for kind in GAMES:
            finished = await open_game(service, kind, next(channels))
            await play_on(service, finished, 10_000)
            export = await service.replays.export(finished, PEOPLE[0].discord_id)
            (folder / f"{kind}.json").write_bytes(export)
            running = await open_game(service, kind, next(channels))
            await play_on(service, running, MOVES[kind])
            await service.runner.change(running, leave_loose_ends)
        await open_game(service, "aeropoly", next(channels), start=False)
        await play_on(service, (await service.solo.daily(SERVER, "hubs", PEOPLE[0])).session.id, 10_000)
        await play_on(service, (await service.solo.practice(SERVER, "hubs", PEOPLE[0])).session.id, 4)
    finally:
        await service.close()
    (folder / "holdshort.db").write_bytes(service.db.path.read_bytes())
    await make_community(scratch / "community.db", NOW)
    (folder / "community.db").write_bytes((scratch / "community.db").read_bytes())
    (folder / "surface.txt").write_text("\n".join([*sorted(surface(await load_commands())), ""]), "utf-8")


if __name__ == "__main__":
    target = Path(sys.argv[1])
    target.mkdir(parents=True)
    with TemporaryDirectory() as temporary:
        asyncio.run(make(target, Path(temporary)))
