from random import Random

from games.autoplay import Crew, advance
from games.chance import derive_seed
from games.jumbojet.actions import Bid, KeepRights, OpenAuction
from games.jumbojet.game import JUMBO_JET
from games.table import Table, visible
from tests.games.jumbojet.positions import BLUE, L1, NAMES, RED, YELLOW, jumbo, land, stack, stop_on, throw


def told(table, events):
    return JUMBO_JET.narrate(events, table.view(), NAMES)


def test_a_turn_of_several_throws_is_one_line():
    table = jumbo(rights={BLUE: ["CAI"]})
    events = [*stop_on(table, 3, (2, 2)), *throw(table, 1, 1), *throw(table, 2)]
    assert told(table, events) == [
        "Red 🎲 2+2 to a fuel stop. Paid 24,000 J for fuel. 🎲 1+1 into a tailwind 💨 "
        "🎲 2 to Cairo. Paid 15,000 J to Blue."
    ]


def test_keeping_tells_the_new_fee_the_runway_fee_and_the_next_flight():
    table = jumbo(rights={RED: ["NBO"]})
    land(table, "CAI", L1)
    stack(table.state.schedules, "LON-JNB")
    assert told(table, table.apply(RED, KeepRights()).events) == [
        "Red kept the rights to **Cairo**: the fee is 30,000 J at each of 2 cities in Africa. "
        "Paid 10,000 J for the next schedule. Set off for Johannesburg via London (36,000 J)."
    ]


def test_an_owners_recap_has_the_fees_they_collected():
    table = jumbo(rights={BLUE: ["CAI"]})
    events = [event for event in stop_on(table, 7) if event.seat == BLUE]
    assert told(table, events) == ["Blue collected a landing fee of 15,000 J."]


def test_only_the_winning_bid_is_ever_told_to_the_table():
    table = jumbo(rights={RED: ["CAI"]})
    moves = [
        (RED, OpenAuction(city="CAI")),
        (BLUE, Bid(auction=1, amount=13_579)),
        (YELLOW, Bid(auction=1, amount=20_000)),
    ]
    events = [event for move in moves for event in table.apply(*move).events]
    assert told(table, visible(events, None)) == [
        "🔨 Red put the rights to Cairo up for auction: sealed bids from 12,000 J.",
        "🔨 Yellow won Cairo from Red with a bid of 20,000 J.",
    ]


def test_fifty_turns_are_summed_up_to_fit_a_post_with_the_latest_in_full():
    table, _ = Table.start(JUMBO_JET, JUMBO_JET.setup(6, "classic"), derive_seed(1))
    steps = list(advance(table, [Crew("captain")] * 6, "async", Random(1), turns=50))
    lines = told(table, [event for step in steps for event in step.events])
    assert len("\n".join(lines)) <= 1_500
    assert [line.split()[0] for line in lines[1:7]] == NAMES
    assert lines[-1].endswith(told(table, steps[-1].events)[-1].split(" ", 2)[-1])


def test_a_plane_that_has_yet_to_take_off_moves_along_the_runway():
    table = jumbo()
    assert told(table, throw(table, 1, 2)) == ["Red 🎲 1+2 along the runway."]
