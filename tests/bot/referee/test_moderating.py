import pytest

from bot.model.actors import Place, User
from bot.model.reliability import Reliability
from bot.referee import endings, lobby, moderating, moves, seating, undo, votes
from bot.store.queries import moderation, reliability, timers
from games.airport import actions as do
from tests.bot.driver import HOUR, A, B, C, D

MO = User(9, "Mo", moderator=True)


async def reliability_of(driver, user):
    return await reliability.of_user(driver.service.db.reader, 1, user.discord_id)


async def test_a_shorter_deadline_leaves_the_running_clock_alone_and_waits_for_the_next_player(driver):
    await driver.start()
    await driver.do(moderating.set_deadline, MO, 60)
    assert sorted(name for _, name, _ in driver.told) == ["A", "B", "C"]
    await driver.do(moves.act, A, do.Borrow(amount=50_000))
    assert await driver.waiting() == [("A", 36)]
    await driver.roll(A)
    assert await driver.waiting() == [("B", 24)]


async def test_a_longer_deadline_extends_the_running_clock_but_not_beyond_itself(driver):
    await driver.start()
    await driver.until(20)
    await driver.do(moderating.set_deadline, MO, 48 * HOUR)
    assert await driver.waiting() == [("A", 60)]
    await driver.do(moderating.set_deadline, MO, HOUR)
    await driver.do(moderating.set_deadline, MO, 48 * HOUR)
    assert await driver.waiting() == [("A", 68)]


async def test_a_moderators_pause_costs_no_time_and_ends_after_30_days(driver):
    await driver.start()
    await driver.until(20)
    await driver.do(moderating.pause, MO)
    await driver.until(20 + 30 * 24 - 1)
    assert (await driver.session()).status == "paused"
    await driver.until(20 + 30 * 24)
    assert await driver.waiting() == [("A", 36 + 30 * 24)]
    await driver.roll(A)


async def test_a_live_game_that_a_moderator_resumes_waits_for_its_player(driver):
    await driver.start(pace="live")
    await driver.do(moderating.pause, MO)
    await driver.until(15)
    await driver.do(moderating.resume, MO)
    assert await driver.waiting() == [("A", 27)]


@pytest.mark.parametrize("substituted", [False, True])
async def test_a_banned_player_ranks_last_even_if_the_others_agree_to_end(driver, substituted):
    await driver.start()
    seat = await driver.seat(C)
    await driver.service.bans.ban(1, MO, C, None)
    if substituted:
        await driver.do(seating.take_seat, D, seat)
    for user in (A, B, D) if substituted else (A, B):
        await driver.do(votes.end, user)
    sql = "SELECT discord_id FROM results JOIN players ON id = player_id WHERE part = 'left' AND rank > 1"
    assert [tuple(row) for row in await driver.service.db.reader.execute_fetchall(sql)] == [(C.discord_id,)]


async def test_a_ban_that_was_stored_just_before_a_crash_still_takes_the_seats(driver):
    await driver.start()
    async with driver.service.db.transaction() as db:
        await timers.put(db, "ban", await moderation.put_ban(db, 1, A, MO, None), driver.now)
    await driver.wait(minutes=1)
    assert (await driver.seat_record(A)).left == "banned"
    assert [name for name, _ in await driver.waiting()] == ["B"]


async def test_a_first_deadline_missed_offers_the_seat_at_once_and_a_later_one_does_not(driver):
    await driver.open()
    for user in (B, C):
        await driver.do(lobby.join, user)
    await driver.do(lobby.start, A)
    ((name, deadline),) = await driver.waiting()
    await driver.until(deadline)
    assert [seat.name for seat in (await driver.session()).seats if seat.covered] == [name]
    assert driver.said("their first deadline") == 1
    late = next(user for user in (A, B, C) if user.name == name)
    await driver.do(votes.resume, late)
    assert not (await driver.seat_record(late)).untried


async def test_a_visit_counts_once_however_many_steps_and_undos_it_has(driver):
    await driver.start()
    await driver.do(moves.act, A, do.Borrow(amount=50_000))
    await driver.do(undo.undo, A)
    await driver.roll(A)
    await driver.until(36)
    assert [await reliability_of(driver, user) for user in (A, B, C)] == [(1, 1), (0, 1), (0, 0)]


async def test_a_game_against_pilots_alone_is_no_part_of_reliability(driver):
    driver.id = (await driver.service.opening.lobby(Place(1, 1), "airport", A, pilots=1)).session.id
    await driver.do(lobby.start, A)
    await driver.until(37)
    assert driver.said("ran out of time") == 1
    assert await reliability_of(driver, A) == (0, 0)
    assert not (await driver.seat_record(A)).covered


async def test_reliability_covers_the_last_50_decisions(driver):
    await driver.start()
    player_id = (await driver.seat_record(A)).player_id
    async with driver.service.db.transaction() as db:
        for number in range(60):
            await reliability.add(db, 1, player_id, in_time=number >= 15)
    assert (await reliability_of(driver, A)).percent == 90


@pytest.mark.parametrize(
    ("in_time", "decisions", "passes"), [(0, 1, True), (0, 2, False), (9, 10, False), (19, 20, True)]
)
def test_a_newcomer_with_one_miss_at_most_passes_any_level(in_time, decisions, passes):
    assert Reliability(in_time, decisions).meets(95) is passes


async def test_a_ban_in_a_match_ranks_last_and_leaves_no_seat_to_take(driver):
    await driver.open("hubs")
    await driver.do(lobby.join, B)
    await driver.do(lobby.start, A)
    await driver.service.bans.ban(1, MO, B, None)
    assert not (await driver.seat_record(B)).covered
    await driver.do(endings.claim, A)
    assert (await driver.session()).progress.ranks == [1, 2]


async def test_a_ban_during_a_moderators_pause_leaves_it_paused_for_a_substitute(driver):
    await driver.start()
    seat = await driver.seat(A)
    await driver.do(moderating.pause, MO)
    await driver.service.bans.ban(1, MO, A, None)
    await driver.do(seating.take_seat, D, seat)
    assert (await driver.session()).status == "paused"
    await driver.until(100)
    await driver.do(moderating.resume, MO)
    assert await driver.waiting() == [("D", 124)]
