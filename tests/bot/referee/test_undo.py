import pytest

from bot.referee import lobby, moves, undo, votes
from games.airport import actions as do
from games.model import Refusal
from games.offers import MakeOffer
from tests.bot.driver import A, B, C


async def position(driver):
    return (await driver.service.runner.view(driver.id)).position


async def sell_a_jet(driver, person):
    seat = await driver.seat(person)
    await driver.do(lambda change: moves.act(change, person, change.table.anytime(seat)[0]))


async def test_undo_takes_back_all_of_ones_own_steps_and_their_controls(driver):
    await driver.start()
    before, steps = await position(driver), (await driver.session()).steps
    await driver.do(moves.act, A, do.BORROW)
    await driver.do(moves.act, A, do.OrderJets(count=1))
    await driver.do(undo.undo, A)
    assert ((await position(driver)).state, (await driver.session()).steps) == (before.state, steps)
    with pytest.raises(moves.Stale):
        await driver.do(moves.act, A, do.ROLL, moves.Ticket(before.decisions[0].id))
    assert (await driver.waiting(), driver.pings) == ([("A", 36)], [])


async def test_undo_never_goes_past_a_die(driver):
    await driver.start()
    await driver.do(moves.act, A, do.BORROW)
    await driver.do(moves.act, A, do.ROLL)
    with pytest.raises(Refusal, match="nothing to undo"):
        await driver.do(undo.undo, A)


async def test_undo_never_goes_past_a_card(driver):
    await driver.start(2, "hubs")
    seat = await driver.seat(A)
    await driver.do(lambda s: moves.act(s, A, s.table.choices(s.table.blocking(seat))[0]))
    with pytest.raises(Refusal, match="nothing to undo"):
        await driver.do(undo.undo, A)


async def test_undo_never_goes_past_another_players_action(driver):
    await driver.start()
    await driver.do(moves.act, A, do.BORROW)
    with pytest.raises(Refusal, match="nothing to undo"):
        await driver.do(undo.undo, B)
    await sell_a_jet(driver, C)
    with pytest.raises(Refusal, match="nothing to undo"):
        await driver.do(undo.undo, A)


async def test_an_undo_out_of_turn_leaves_the_movers_clock_alone(driver):
    await driver.start()
    await driver.until(20)
    await sell_a_jet(driver, C)
    await driver.do(undo.undo, C)
    assert (await driver.waiting(), driver.pings) == ([("A", 36)], [])


async def test_playing_and_undoing_does_not_buy_a_new_clock(driver):
    await driver.open()
    await driver.do(lobby.join, B)
    await driver.do(lobby.start, A)
    ((name, _),) = await driver.waiting()
    mover = A if name == "A" else B
    await driver.until(35)
    await driver.do(lambda s: moves.act(s, mover, s.table.choices(s.table.decisions[0])[0]))
    await driver.until(40)
    await driver.do(undo.undo, mover)
    assert await driver.waiting() == [(name, round(40 + 10 / 60, 4))]


async def test_nothing_is_undone_during_a_pause(driver):
    await driver.start(2)
    await driver.do(moves.act, A, do.BORROW)
    for person in (A, B):
        await driver.do(votes.propose, person, "pause")
    with pytest.raises(Refusal, match="paused"):
        await driver.do(undo.undo, A)


async def test_an_offer_cannot_be_undone_and_made_again_at_another_price_behind_the_same_button(driver):
    await driver.start(2)
    seat, buyer = await driver.seat(A), await driver.seat(B)
    jet = await driver.service.runner.ask(driver.id, lambda s: s.game.market.wares(s.table.state, seat)[0])
    await driver.do(moves.act, A, MakeOffer(to=buyer, give=jet, price=10_000))
    with pytest.raises(Refusal, match="nothing to undo"):
        await driver.do(undo.undo, A)
