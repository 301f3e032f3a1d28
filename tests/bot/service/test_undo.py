import pytest

from bot.service import lobby, motions, play
from games.airport import actions as do
from games.model import Refusal
from games.offers import MakeOffer
from tests.bot.service.tower import A, B, C


async def position(tower):
    return (await tower.service.desk.glance(tower.id)).position


async def sell_a_jet(tower, person):
    seat = await tower.seat(person)
    await tower.do(lambda sitting: play.act(sitting, person, sitting.table.anytime(seat)[0]))


async def test_undo_takes_back_all_of_ones_own_steps_and_their_controls(tower):
    await tower.start()
    before, steps = await position(tower), (await tower.session()).steps
    await tower.do(play.act, A, do.BORROW)
    await tower.do(play.act, A, do.OrderJets(count=1))
    await tower.do(play.undo, A)
    assert ((await position(tower)).view, (await tower.session()).steps) == (before.view, steps)
    with pytest.raises(play.Stale):
        await tower.do(play.act, A, do.ROLL, play.Ticket(before.decisions[0].id))
    assert (await tower.waiting(), tower.pings) == ([("A", 36)], [])


async def test_undo_never_goes_past_a_die(tower):
    await tower.start()
    await tower.do(play.act, A, do.BORROW)
    await tower.do(play.act, A, do.ROLL)
    with pytest.raises(Refusal, match="nothing to undo"):
        await tower.do(play.undo, A)


async def test_undo_never_goes_past_a_card(tower):
    await tower.start(2, "hubs")
    seat = await tower.seat(A)
    await tower.do(lambda s: play.act(s, A, s.table.choices(s.table.blocking(seat))[0]))
    with pytest.raises(Refusal, match="nothing to undo"):
        await tower.do(play.undo, A)


async def test_undo_never_goes_past_another_players_action(tower):
    await tower.start()
    await tower.do(play.act, A, do.BORROW)
    with pytest.raises(Refusal, match="nothing to undo"):
        await tower.do(play.undo, B)
    await sell_a_jet(tower, C)
    with pytest.raises(Refusal, match="nothing to undo"):
        await tower.do(play.undo, A)


async def test_an_undo_out_of_turn_leaves_the_movers_clock_alone(tower):
    await tower.start()
    await tower.until(20)
    await sell_a_jet(tower, C)
    await tower.do(play.undo, C)
    assert (await tower.waiting(), tower.pings) == ([("A", 36)], [])


async def test_playing_and_undoing_does_not_buy_a_new_clock(tower):
    await tower.open()
    await tower.do(lobby.join, B)
    await tower.do(lobby.start, A)
    ((name, _),) = await tower.waiting()
    mover = A if name == "A" else B
    await tower.until(35)
    await tower.do(lambda s: play.act(s, mover, s.table.choices(s.table.decisions[0])[0]))
    await tower.until(40)
    await tower.do(play.undo, mover)
    assert await tower.waiting() == [(name, round(40 + 10 / 60, 4))]


async def test_nothing_is_undone_during_a_pause(tower):
    await tower.start(2)
    await tower.do(play.act, A, do.BORROW)
    for person in (A, B):
        await tower.do(motions.propose, person, "pause")
    with pytest.raises(Refusal, match="paused"):
        await tower.do(play.undo, A)


async def test_an_offer_cannot_be_undone_and_made_again_at_another_price_behind_the_same_button(tower):
    await tower.start(2)
    seat, buyer = await tower.seat(A), await tower.seat(B)
    jet = await tower.service.desk.ask(tower.id, lambda s: s.game.market.wares(s.table.state, seat)[0])
    await tower.do(play.act, A, MakeOffer(to=buyer, give=jet, price=10_000))
    with pytest.raises(Refusal, match="nothing to undo"):
        await tower.do(play.undo, A)
