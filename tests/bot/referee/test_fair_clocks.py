"""Two invariants of the clocks, under random tables, votes, pauses, absences and restarts.

The time that counts is tallied here minute by minute, apart from the code under test.
"""

from collections import Counter
from contextlib import suppress
from random import Random

import pytest

from bot.referee import leaving, moves, undo, votes
from games.airport import actions as do
from games.model import Refusal
from games.registry import GAMES
from tests.bot.driver import HOUR, MONDAY, A, B, C, hours
from tests.bot.referee.test_soak import any_move

SHORT, GRACE, SLACK = 12 * HOUR, (10 + 2) * 60, 1


class Tally:
    """For each seat, the seconds that counted since it was last free, and those that the manual leaves it."""

    def __init__(self, driver, allowance):
        self.driver, self.allowance = driver, allowance
        self.counted, self.misses, self.checked = Counter(), Counter(), 0
        self.left = dict.fromkeys("ABC", max(allowance, SHORT))

    def new_decision(self, name):
        self.left[name] = max(self.allowance, SHORT)

    def stoppage_ended(self):
        self.left = {name: max(left, SHORT) for name, left in self.left.items()}

    async def wait(self, seconds):
        """Let time pass, stopping at each deadline."""
        end = self.driver.now + seconds
        while self.driver.now < end and (session := await self.driver.session()).status != "over":
            clocks = [clock for clock in session.progress.clocks if clock.decision.blocks]
            began = self.driver.now
            soon = [clock.deadline for clock in clocks if clock.deadline > began]
            soon += [seat.resigns_at for seat in session.seats if (seat.resigns_at or 0) > began]
            stop = min([end, began + 6 * HOUR, *soon]) + 0.01
            await self.driver.until((stop - MONDAY) / HOUR)
            for clock in clocks if session.status == "playing" else ():
                seat = session.seats[clock.decision.seat]
                passed = counting(seat.preferences, session.config.pace, began, stop)
                self.counted[seat.name] += passed
                self.left[seat.name] -= passed
            await self.check()

    async def check(self):
        session = await self.driver.session()
        waiting = {session.seats[c.decision.seat].name for c in session.progress.clocks if c.decision.blocks}
        for seat in session.seats:
            counted = self.counted[seat.name]
            if missed := seat.misses > self.misses[seat.name]:
                assert counted >= self.allowance - SLACK, f"{seat.name} missed after {counted} s"
                self.checked += 1
            assert self.left[seat.name] >= -GRACE - SLACK, f"{seat.name} held a decision for {counted} s"
            self.misses[seat.name] = seat.misses
            if missed or seat.name not in waiting or session.progress.silent:
                self.counted[seat.name] = 0
                self.new_decision(seat.name)


def counting(preferences, pace, began, ended):
    if pace == "live":
        return ended - began
    total, away = 0, preferences.away
    while began < ended:
        step = min(60 - began % 60, ended - began)
        if away and began < away.until:
            step = min(step, away.until - began)
        minute, quiet = began % (24 * HOUR) // 60, preferences.quiet
        asleep = quiet and (minute - quiet[0]) % 1440 < (quiet[1] - quiet[0]) % 1440
        total += 0 if asleep or (away and away.began <= began < away.until) else step
        began += step
    return total


@pytest.mark.parametrize("seed", range(4))
async def test_nobody_misses_early_and_nobody_holds_a_decision_past_the_bound(driver, seed):
    rng, game = Random(seed), list(GAMES)[seed % len(GAMES)]
    people = (A, B, C)[: rng.choice((2, 3))]
    pace, deadline = rng.choice([("live", 180), ("async", 2 * HOUR), ("async", 24 * HOUR)])
    tally = Tally(driver, deadline)
    # In a match, one player's quiet hours are everyone's.
    for person in people if game == "hubs" else [A]:
        await driver.prefer(person, quiet=(22 * 60, 8 * 60))
    await driver.start(len(people), game, pace=pace, numbers={"deadline": deadline})

    async def play(person):
        before = (await driver.session()).clocks_on(await driver.seat(person))
        await driver.do(any_move, person, rng)
        after = (await driver.session()).clocks_on(await driver.seat(person))
        if {c.since for c in before if c.decision.blocks} != {c.since for c in after if c.decision.blocks}:
            tally.new_decision(person.name)

    async def agree(topic):
        for person in people:
            await driver.do(votes.propose, person, topic)

    async def resign_and_take_it_back(person):
        await driver.do(leaving.resign, person)
        await tally.wait(110)
        await driver.do(leaving.require_take_back, person)

    async def outage(_):
        await driver.down_until(hours(driver.now) + rng.uniform(0.01, 30))
        tally.stoppage_ended()

    async def resume(person):
        await driver.do(votes.resume, person)
        tally.stoppage_ended()

    deeds = {
        play: 8,
        lambda _: tally.wait(rng.uniform(0, 1.2) * rng.choice((deadline, deadline, SHORT))): 10,
        lambda person: driver.do(undo.undo, person): 2,
        lambda person: driver.leave(person, 1): 0.5,
        driver.come_back: 1,
        lambda _: agree("pause"): 0.5,
        resume: 2,
        resign_and_take_it_back: 1,
        outage: 1,
    }
    for _ in range(70):
        with suppress(Refusal):
            await rng.choices(list(deeds), list(deeds.values()))[0](rng.choice(people))
        await tally.check()
    with suppress(Refusal):
        await resume(A)
    await tally.wait(5 * 24 * HOUR)
    assert tally.checked or (await driver.session()).status == "over"


async def test_undos_grace_is_given_once_a_decision(driver):
    await driver.start(2, pace="live")
    for _ in range(3):
        with suppress(Refusal):
            await driver.do(moves.act, A, do.BORROW)
            await driver.wait(minutes=2.5)
            await driver.do(undo.undo, A)
    assert driver.said("ran out of time") == 1


async def test_a_machine_that_slept_loses_nobody_any_time(driver):
    await driver.start(2)
    await driver.service.uptime.came_up()
    await driver.service.uptime.beat()
    driver.now += 48 * HOUR
    await driver.service.uptime.went_down()
    driver.now += 10
    await driver.service.uptime.came_up()
    assert await driver.waiting() == [("A", round(36 + 48 + 10 / HOUR, 4))]


async def test_a_clock_that_jumps_forward_loses_nobody_any_time(driver):
    await driver.start(2)
    await driver.service.uptime.came_up()
    await driver.service.uptime.beat()
    driver.now += 48 * HOUR
    assert await driver.waiting() == [("A", 36 + 48)]
