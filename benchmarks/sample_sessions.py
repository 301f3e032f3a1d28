"""A few real games, played through the service, for `population` to copy."""

from functools import partial
from itertools import product
from pathlib import Path
from time import time
from typing import NamedTuple

from bot.model.actors import User
from bot.model.seats import SeatRecord
from bot.model.session import Config, Session
from bot.referee import lobby, moves
from bot.referee.change import Change
from bot.service.app import Service
from fake_discord.offline import Offline
from games import autoplay
from games.autoplay import Pace
from games.chance import derive_seed
from games.orders import CAPTAIN
from games.registry import GAMES

PLAYERS = (2, 3, 4)
STAGES: tuple[tuple[Pace, float], ...] = (("live", 0.15), ("async", 0.3), ("live", 0.45), ("async", 0.6))
"""Each unfinished game's pace, and how far through it is."""
DEADLINE = 24 * 3600
"""For live games too, or all would run out of time together."""


class SampleSession(NamedTuple):
    id: int
    kind: str
    players: int
    pace: Pace
    waiting: list[int]
    """The seats that are to move: none once it is over."""


async def play_samples(path: Path) -> list[SampleSession]:
    """Every game at its usual length, for each number of players: one finished, and one at each stage."""
    service = Service(path, Offline())
    await service.open()
    try:
        sessions = []
        for kind, players in product(GAMES, PLAYERS):
            whole = await _create(service, kind, players, "async", float("inf"))
            await service.ended.publish(whole.id)
            sessions.append(whole)
            for pace, share in STAGES:
                sessions.append(await _create(service, kind, players, pace, whole.steps * share))
    finally:
        await service.close()
    return [
        SampleSession(
            s.id, s.game_id, len(s.seats), s.config.pace, [wait.decision.seat for wait in s.progress.clocks]
        )
        for s in sessions
    ]


async def _create(service: Service, kind: str, players: int, pace: Pace, steps: float) -> Session:
    session = Session(
        server_id=1,
        game_id=kind,
        created_at=time(),
        config=Config(length=next(iter(GAMES[kind].lengths)), pace=pace, deadline=DEADLINE),
        seats=[SeatRecord(name=f"Seat {n}", discord_id=n + 1, host=not n) for n in range(players)],
    )
    seed = derive_seed("sample", kind, players)
    return (await service.runner.create(session, partial(_play, steps=steps), seed=seed)).session


def _play(change: Change, steps: float) -> None:
    """Users who choose as the captain would, up to the end of the turn that passes so many steps."""
    lobby.deal(change)
    table, turn = change.table, None
    while not table.state.over and (change.session.steps < steps or table.state.turn == turn):
        turn = None if change.game.simultaneous else table.state.turn
        decision = min((d for d in table.decisions if not d.held), key=lambda d: d.blocks)
        action = autoplay.fly(table, decision, CAPTAIN, change.rng)
        moves.act(change, User(decision.seat + 1, ""), action)
    change.draft.posts.clear()
