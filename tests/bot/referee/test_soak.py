"""People doing anything at any time, and then nothing."""

from contextlib import suppress
from random import Random

import pytest

from bot.referee import access, leaving, moves, orders, seating, undo, votes
from games.model import Refusal
from games.registry import GAMES
from tests.bot.driver import HOUR, MONDAY, A, B, C, D, hours

NIGHTS = {"A": (22, 8), "B": (3, 15)}


def any_move(change, person, rng):
    seat, table = access.seat_of(change.session, person), change.table
    asked = [action for d in table.decisions if d.seat == seat for action in table.choices(d)[:2]]
    if legal := (asked if rng.random() < 0.7 else table.anytime(seat)):
        moves.act(change, person, rng.choice(legal))


async def anything(driver, game, rng):
    person, now = rng.choice((A, B, C, D)), hours(driver.now)
    topic = rng.choice(("pause", "async"))
    deeds = [
        (12, lambda: driver.do(any_move, person, rng)),
        (6, lambda: driver.until(now + rng.uniform(0, 40))),
        (2, lambda: driver.do(undo.undo, person)),
        (1, lambda: driver.down_until(now + rng.uniform(0, 100))),
        (1, lambda: driver.leave(person, rng.randint(1, 4), rng.choice(("clock", "captain")))),
        (1, lambda: driver.come_back(person)),
        (1, lambda: driver.prefer(person, notify=rng.choice(("channel", "dm", "digest")))),
        (1, lambda: driver.do(orders.give, person, rng.choice(list(game.kind)), "captain", 2)),
        (2, lambda: driver.do(votes.propose, person, topic)),
        (1, lambda: driver.do(votes.resume, person)),
        (1, lambda: driver.do(seating.take_seat, person, rng.randrange(3))),
        (0.1, lambda: driver.do(leaving.resign, person)),
    ]
    with suppress(Refusal):
        await rng.choices([deed for _, deed in deeds], [weight for weight, _ in deeds])[0]()


@pytest.mark.parametrize("kind", GAMES)
@pytest.mark.parametrize("seed", [1])
async def test_no_ping_comes_in_quiet_hours_and_an_abandoned_game_always_ends(driver, kind, seed):
    rng = Random(f"{kind}{seed}")
    await driver.start(kind=kind)
    for person in (A, B):
        await driver.prefer(person, quiet=tuple(60 * hour for hour in NIGHTS[person.name]))
    for _ in range(100):
        await anything(driver, GAMES[kind], rng)
        session = await driver.session()
        assert session.status != "playing" or session.progress.clocks or session.progress.carry_on
    for person in (A, B, C, D):
        await driver.prefer(person, notify="channel")
    await driver.until((driver.now - MONDAY) / HOUR + 90 * 24)
    assert (await driver.session()).status == "over"
    for hour, name, _ in driver.pings:
        begins, ends = NIGHTS.get(name, (0, 0))
        assert (hour - begins) % 24 >= (ends - begins) % 24, (hour, name)
