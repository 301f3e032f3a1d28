import pytest

from bot.service import motions
from games.model import Refusal
from tests.bot.service.tower import A, B, C, D


async def carry(tower, motion):
    await tower.do(motions.propose, A, motion)
    for person in (B, C):
        await tower.do(motions.agree, person, motion)


async def test_a_pause_needs_everyone(tower):
    await tower.start()
    await tower.do(motions.propose, A, "pause")
    await tower.do(motions.agree, B, "pause")
    with pytest.raises(Refusal, match="not playing"):
        await tower.do(motions.agree, D, "pause")
    await tower.do(motions.object_to, C, "pause")
    assert (await tower.session()).status == "playing"
    with pytest.raises(Refusal, match="no longer open"):
        await tower.do(motions.agree, C, "pause")


async def test_a_pause_stops_the_clock_and_any_player_can_end_it(tower):
    await tower.start()
    await tower.until(16)
    await carry(tower, "pause")
    await tower.until(200)
    with pytest.raises(Refusal, match="paused"):
        await tower.roll(A)
    await tower.do(motions.resume, C)
    assert (tower.pings, await tower.waiting()) == ([(200, "A", "ping")], [("A", 220)])


async def test_a_pause_ends_by_itself_after_30_days(tower):
    await tower.start()
    await carry(tower, "pause")
    await tower.until(12 + 30 * 24)
    assert (tower.pings, await tower.waiting()) == ([(732, "A", "ping")], [("A", 756)])


async def test_a_new_pace_starts_the_clock_again_and_tells_whoever_is_to_move(tower):
    await tower.start()
    await tower.until(20)
    await carry(tower, "live")
    assert (tower.pings, await tower.waiting()) == ([(20, "A", "ping")], [("A", 20.05)])


async def test_a_player_who_is_out_of_the_game_has_no_vote_to_wait_for(tower):
    await tower.start()
    seat = await tower.seat(C)
    await tower.do(lambda sitting: setattr(sitting.table.state.airlines[seat], "out", 1))
    await tower.do(motions.propose, A, "pause")
    await tower.do(motions.agree, B, "pause")
    assert (await tower.session()).status == "paused"
