import pytest

from bot.service import endings, lobby, motions, seating
from games.autoplay import Crew, next_move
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


async def test_an_offer_to_end_a_live_game_lapses_after_15_minutes(tower):
    await tower.start(players=2, pace="live")
    await tower.do(motions.propose, A, "end")
    tower.now += 15 * 60
    with pytest.raises(Refusal, match="no longer open"):
        await tower.do(motions.agree, B, "end")


async def match_that_a_has_finished(tower, *rivals):
    def play_out(sitting):
        table = sitting.table
        while table.blocking(0):
            move = next_move(table, [Crew("captain"), *[Crew()] * len(rivals)], "live", sitting.rng)
            sitting.record(table.apply(move.seat, move.action))

    await tower.open("hubs")
    for person in rivals:
        await tower.do(lobby.join, person)
    await tower.do(lobby.start, A)
    await tower.do(play_out)


async def test_the_last_to_play_a_match_cannot_call_it_off_alone(tower):
    await match_that_a_has_finished(tower, B)
    assert (await tower.do(motions.end, B)).session.status == "playing"
    assert (await tower.do(motions.agree, A, "end")).session.ending == "agreed"


async def test_the_last_to_play_a_match_cannot_take_the_win_from_one_who_has_finished(tower):
    await match_that_a_has_finished(tower, B, C)
    await tower.do(seating.resign, C)
    assert not tower.said("take the win")
    with pytest.raises(Refusal, match="no other person could still win"):
        await tower.do(endings.claim, B)


async def test_the_last_to_play_a_match_cannot_escape_it_by_going_away(tower):
    await match_that_a_has_finished(tower, B)
    await tower.leave(B, days=3, mode="captain")
    await tower.until(24 * 20)
    assert (await tower.session()).progress.ranks == [1, 2]
