import pytest

from bot.referee import endings, lobby, recording, votes
from games.autoplay import Crew, next_move
from games.model import Refusal
from tests.bot.driver import A, B, C, D


async def carry(driver, topic):
    await driver.do(votes.propose, A, topic)
    for person in (B, C):
        await driver.do(votes.agree, person, topic)


async def test_a_pause_needs_everyone(driver):
    await driver.start()
    await driver.do(votes.propose, A, "pause")
    await driver.do(votes.agree, B, "pause")
    with pytest.raises(Refusal, match="not playing"):
        await driver.do(votes.agree, D, "pause")
    await driver.do(votes.object_to, C, "pause")
    assert (await driver.session()).status == "playing"
    with pytest.raises(Refusal, match="no longer open"):
        await driver.do(votes.agree, C, "pause")


async def test_a_pause_stops_the_clock_and_any_player_can_end_it(driver):
    await driver.start()
    await driver.until(16)
    await carry(driver, "pause")
    await driver.until(200)
    with pytest.raises(Refusal, match="paused"):
        await driver.roll(A)
    await driver.do(votes.resume, C)
    assert (driver.pings, await driver.waiting()) == ([(200, "A", "ping")], [("A", 220)])


async def test_a_pause_ends_by_itself_after_30_days(driver):
    await driver.start()
    await carry(driver, "pause")
    await driver.until(12 + 30 * 24)
    assert (driver.pings, await driver.waiting()) == ([(732, "A", "ping")], [("A", 756)])


async def test_a_new_pace_starts_the_clock_again_and_tells_whoever_is_to_move(driver):
    await driver.start()
    await driver.until(20)
    await carry(driver, "live")
    assert (driver.pings, await driver.waiting()) == ([(20, "A", "ping")], [("A", 20.05)])


async def test_a_player_who_is_out_of_the_game_has_no_vote_to_wait_for(driver):
    await driver.start()
    seat = await driver.seat(C)
    await driver.do(lambda change: setattr(change.table.state.airlines[seat], "out", 1))
    await driver.do(votes.propose, A, "pause")
    await driver.do(votes.agree, B, "pause")
    assert (await driver.session()).status == "paused"


async def test_an_offer_to_end_a_live_game_lapses_after_15_minutes(driver):
    await driver.start(players=2, pace="live")
    await driver.do(votes.propose, A, "end")
    driver.now += 15 * 60
    with pytest.raises(Refusal, match="no longer open"):
        await driver.do(votes.agree, B, "end")


async def match_that_a_has_finished(driver, *rivals):
    def play_out(change):
        table = change.table
        while table.blocking(0):
            move = next_move(table, [Crew("captain"), *[Crew()] * len(rivals)], "live", change.rng)
            recording.record(change, table.apply(move.seat, move.action))

    await driver.open("hubs")
    for person in rivals:
        await driver.do(lobby.join, person)
    await driver.do(lobby.start, A)
    await driver.do(play_out)


async def test_the_last_to_play_a_match_cannot_call_it_off_alone(driver):
    await match_that_a_has_finished(driver, B)
    assert (await driver.do(votes.end, B)).session.status == "playing"
    assert (await driver.do(votes.agree, A, "end")).session.ending == "agreed"


async def test_the_last_to_play_a_match_cannot_take_the_win_from_one_who_has_finished(driver):
    await match_that_a_has_finished(driver, B, C)
    await driver.resign(C)
    assert not driver.said("take the win")
    with pytest.raises(Refusal, match="no other person could still win"):
        await driver.do(endings.claim, B)


async def test_the_last_to_play_a_match_cannot_escape_it_by_going_away(driver):
    await match_that_a_has_finished(driver, B)
    await driver.leave(B, days=3, mode="captain")
    await driver.until(24 * 20)
    assert (await driver.session()).progress.ranks == [1, 2]


@pytest.mark.parametrize(("topic", "status"), [("pause", "paused"), ("end", "over")])
async def test_a_vote_is_carried_when_the_last_who_had_to_answer_resigns(driver, topic, status):
    await driver.start()
    await driver.do(votes.propose, A, topic)
    await driver.do(votes.agree, B, topic)
    await driver.resign(C)
    session = await driver.session()
    assert (session.status, session.progress.votes) == (status, {})


async def test_a_vote_that_nobody_who_is_left_agreed_to_is_not_carried(driver):
    await driver.start(players=2)
    await driver.do(votes.propose, A, "pause")
    await driver.resign(A)
    await driver.resign(B)
    assert not driver.said("agrees to pause")
