"""People doing anything at any time, and then nothing."""

from contextlib import suppress
from random import Random

import pytest

from bot.service import absences, motions, orders, play, seating
from games.model import Refusal
from games.registry import GAMES
from tests.bot.service.tower import HOUR, MONDAY, A, B, C, D, hours

NIGHTS = {"A": (22, 8), "B": (3, 15)}


def any_move(sitting, person, rng):
    seat, table = sitting.seat_of(person), sitting.table
    asked = [action for d in table.decisions if d.seat == seat for action in table.choices(d)[:2]]
    if moves := (asked if rng.random() < 0.7 else table.anytime(seat)):
        play.act(sitting, person, rng.choice(moves))


async def anything(tower, game, rng):
    person, now = rng.choice((A, B, C, D)), hours(tower.now)
    motion = rng.choice(("pause", "async"))
    deeds = [
        (12, lambda: tower.do(any_move, person, rng)),
        (6, lambda: tower.until(now + rng.uniform(0, 40))),
        (2, lambda: tower.do(play.undo, person)),
        (1, lambda: tower.down_until(now + rng.uniform(0, 100))),
        (1, lambda: tower.leave(person, rng.randint(1, 4), rng.choice(("clock", "captain")))),
        (1, lambda: tower.change(person, absences.come_back)),
        (1, lambda: tower.prefer(person, notify=rng.choice(("channel", "dm", "digest")))),
        (1, lambda: tower.do(orders.give, person, rng.choice(list(game.kind)), "captain", 2)),
        (2, lambda: tower.do(motions.propose, person, motion)),
        (1, lambda: tower.do(motions.resume, person)),
        (1, lambda: tower.do(seating.take_seat, person, rng.randrange(3))),
        (0.1, lambda: tower.do(seating.resign, person)),
    ]
    with suppress(Refusal):
        await rng.choices([deed for _, deed in deeds], [weight for weight, _ in deeds])[0]()


@pytest.mark.parametrize("kind", GAMES)
@pytest.mark.parametrize("seed", [1])
async def test_no_ping_comes_in_quiet_hours_and_an_abandoned_game_always_ends(tower, kind, seed):
    rng = Random(f"{kind}{seed}")
    await tower.start(kind=kind)
    for person in (A, B):
        await tower.prefer(person, quiet=tuple(60 * hour for hour in NIGHTS[person.name]))
    for _ in range(100):
        await anything(tower, GAMES[kind], rng)
        session = await tower.session()
        assert session.status != "playing" or session.progress.waits or session.progress.carry_on
    for person in (A, B, C, D):
        await tower.prefer(person, notify="channel")
    await tower.until((tower.now - MONDAY) / HOUR + 90 * 24)
    assert (await tower.session()).status == "over"
    for hour, name, _ in tower.pings:
        begins, ends = NIGHTS.get(name, (0, 0))
        assert (hour - begins) % 24 >= (ends - begins) % 24, (hour, name)
