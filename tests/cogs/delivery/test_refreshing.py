"""The posts on show stay true between one turn's post and the next."""

import pytest

from cogs.delivery import worker
from cogs.delivery.dispatch import Dispatcher
from games.aeropoly.actions import ROLL
from tests.cogs.games.airport.tables import in_play
from tests.cogs.simulator import offered, press, reply


def again(sim, message):
    return next(post for post in sim.posts() if post.id == message.id)


def labels(message):
    return [label for label, _, _ in offered(message)]


async def offer_a_jet(sim):
    seller, buyer = await in_play(sim, {"NYC-LAX": [0, 0]})
    board = sim.post
    before = board.content, await sim.download(board)
    await seller.slash(sim.table, "airport offer", player=buyer.name, jet="NYC-LAX", price="25k")
    return seller, buyer, board, before


@pytest.mark.painted
async def test_an_accepted_offer_loses_its_buttons_and_the_board_shows_the_trade_even_after_a_restart(sim):
    _, buyer, board, (text, picture) = await offer_a_jet(sim)
    notice = sim.post
    assert labels(notice) == ["Accept", "Decline"]
    await sim.restart()
    await press(buyer, notice, "Accept")
    assert labels(again(sim, notice)) == []
    assert "please answer" not in again(sim, notice).content
    # The seller had $100k and two jets at $10k each.
    assert ("$120k" in text, "$135k" in text) == (True, False)
    assert "$135k" in again(sim, board).content
    assert await sim.download(again(sim, board)) != picture


async def test_an_offer_that_is_withdrawn_loses_its_buttons(sim):
    seller, *_ = await offer_a_jet(sim)
    notice = sim.post
    await seller.slash(sim.table, "airport withdraw")
    assert labels(again(sim, notice)) == []


@pytest.mark.parametrize("ending", ["agreed", "played"])
async def test_an_offer_that_is_open_at_the_end_loses_its_buttons(sim, ending):
    seller, buyer, *_ = await offer_a_jet(sim)
    notice = sim.post
    if ending == "played":
        await sim.finish()
    else:
        await seller.slash(sim.table, "game end")
        await buyer.slash(sim.table, "game end")
    assert (await sim.session()).ending == ending
    assert labels(again(sim, notice)) == []


@pytest.mark.painted
async def test_a_sale_edits_the_board_without_a_new_post_and_its_buttons_still_work(sim):
    mover, _ = await in_play(sim, {"NYC-LAX": [0, 0]})
    board, picture = sim.post, await sim.download(sim.post)
    await mover.slash(sim.table, "airport sell", jet="NYC-LAX")
    assert sim.post.id == board.id
    assert await sim.download(sim.post) != picture
    turn = (await sim.peek()).state.turn
    await press(mover, sim.post, "Roll")
    assert (await sim.peek()).state.turn == turn + 1


async def test_a_deleted_board_holds_nothing_up(sim):
    mover, rival = await in_play(sim, {"NYC-LAX": [0, 0]})
    await sim.post.delete()
    await mover.slash(sim.table, "airport sell", jet="NYC-LAX")
    await mover.slash(sim.table, "airport roll")
    assert rival.name in sim.post.content
    assert sim.post.attachments


async def test_aeropolys_post_asks_for_the_die_once_the_dice_are_rolled(sim):
    await sim.start("aeropoly", pace="live")
    while (await sim.peek()).state.phase != "die":
        board = sim.post
        assert reply(await (await sim.mover()).slash(sim.table, "aeropoly roll"))
    assert sim.post.id == board.id
    assert "your turn to choose a die" in sim.post.content
    assert ROLL not in [target for _, target, _ in offered(sim.post, (await sim.session()).game)]
    await press(await sim.mover(), sim.post, labels(sim.post)[0])
    assert sum(plane.space for plane in (await sim.peek()).state.planes) > 0


async def test_an_edit_waits_while_the_bot_is_swamped_and_holds_up_no_board(sim, monkeypatch):
    seller, _, board, _ = await offer_a_jet(sim)
    notice = sim.post
    # The simulator would sit through a short wait in real time.
    monkeypatch.setattr(worker, "REFRESH_RETRY", 120)
    with monkeypatch.context() as patch:
        patch.setattr(Dispatcher, "is_swamped", lambda _: True)
        await seller.slash(sim.table, "airport withdraw")
        await press(seller, board, "Roll")
        assert sim.post.id > notice.id
        assert labels(again(sim, notice)) == ["Accept", "Decline"]
    await sim.env.advance_time(120)
    assert labels(again(sim, notice)) == []
