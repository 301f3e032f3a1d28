import pytest

from games.jumbojet.actions import KeepRights, OpenAuction, SellToBank, TakePayment
from games.model import IllegalAction
from games.offers import MakeOffer
from tests.games.jumbojet.positions import (
    BLUE,
    L1,
    RED,
    asked,
    cash,
    jumbo,
    land,
    place,
    quiet_turn,
    red,
    stack,
    throw,
)


def test_schedule_first_shows_the_next_flight_during_keep_or_cash():
    table = jumbo(house_rules={"schedule_first": True})
    place(table, 0, "ROM")
    stack(table.state.schedules, "SYD", "CAI")
    land(table, None)
    assert (asked(table), table.view().next_schedule) == ([(RED, "landing")], "SYD")
    table.apply(RED, TakePayment())
    assert (red(table).schedule, table.state.next_schedule, red(table).cash) == ("SYD", None, 264_000)


def test_schedule_first_puts_a_bankrupts_next_card_back():
    table = jumbo(cash={RED: 0}, house_rules={"schedule_first": True})
    land(table, "ROM", on=L1)
    drawn = table.state.next_schedule
    table.apply(RED, KeepRights())
    assert not red(table).flying
    assert (table.state.schedules.underneath[-1], table.state.next_schedule) == (drawn, None)


@pytest.mark.parametrize(("repeat", "next_to_roll"), [(True, RED), (False, BLUE)])
def test_repeat_tailwinds_gives_another_on_a_dice_space(repeat, next_to_roll):
    table = jumbo(house_rules={"repeat_tailwinds": repeat})
    place(table, 2, "CAI")
    throw(table, 1, 2)
    throw(table, 4)
    assert (red(table).space, asked(table)) == (5, [(next_to_roll, "roll")])


def test_flights_sets_how_many_end_a_quick_game():
    table = jumbo(2, "quick", house_rules={"flights": 3})
    red(table).flights = 2
    land(table, "ROM")
    table.apply(RED, TakePayment())
    quiet_turn(table)
    assert table.state.over


def test_starting_cash_goes_to_every_airline():
    assert cash(jumbo(house_rules={"starting_cash": 400_000})) == [400_000] * 3


def test_trading_off_leaves_only_the_bank():
    table = jumbo(rights={RED: ["ROM"]}, house_rules={"trading": False})
    assert table.anytime(RED) == [SellToBank(city="ROM")]
    for action in (OpenAuction(city="ROM"), MakeOffer(to=BLUE, give="ROM", price=9_000)):
        with pytest.raises(IllegalAction, match="Only the bank buys"):
            table.apply(RED, action)
