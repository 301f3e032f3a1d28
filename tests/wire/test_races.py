"""Two things at once: exactly one takes effect, and whoever lost is told."""

import asyncio

import pytest

from bot.referee import deadlines
from games.jumbojet.board import SCHEDULES
from tests.wire.party import Party
from tests.wire.people import Person

STALE = "out of date"


async def said(*interactions):
    return [message.content for message in await asyncio.gather(*(asked.answer() for asked in interactions))]


async def position(stage, party):
    return await stage.service.runner.ask(party.session_id, lambda change: change.table.state)


async def seller_of_cairo(stage):
    """A game of Jumbo Jet whose mover holds the rights to Cairo, and its players from the mover on."""
    party = await stage.party("jumbojet", players=3)

    def arrange(change):
        state = change.table.state
        for airline, trip in zip(state.airlines, ["TYO-BUE", "SIN-LAX", "RIO-DEL"], strict=True):
            airline.schedule = trip
        state.airlines[state.mover].rights = {"CAI": "CAI"}
        held = {"CAI", *(airline.schedule for airline in state.airlines)}
        state.schedules.undrawn = [card for card in SCHEDULES if card not in held]

    await stage.service.runner.change(party.session_id, arrange)
    seller = await stage.mover(party)
    return party, seller, *(person for person in party.people if person is not seller)


async def test_the_same_button_twice_at_once(server, stage, party):
    mover = await stage.mover(party)
    presses = [mover.press(party.post, "Roll") for _ in range(2)]
    await server.until(lambda: any(asked.reply and STALE in asked.reply.content for asked in presses))
    assert await stage.moves(party) == 1


async def test_two_people_race_for_the_last_seat(server, stage):
    party = Party.gather(server, 1)
    await party.open("aeropoly", pilots=6)
    rivals = [Person(server, party.home.guild, name) for name in ("Ben", "Cy")]
    presses = [rival.press(party.lobby, "Join") for rival in rivals]
    (loser,) = await server.until(lambda: [asked for asked in presses if asked.reply])
    assert "is full" in loser.reply.content
    session = await stage.session(party)
    assert [session.seat_of(rival.id) is None for rival in rivals] == [
        rival is loser.person for rival in rivals
    ]


async def test_start_twice_at_once_opens_one_thread_and_deals_once(server, stage):
    party = Party.gather(server)
    await party.open("aeropoly", pace="live")
    presses = [party.people[0].press(party.lobby, "Start") for _ in range(2)]
    (loser,) = await server.until(lambda: [asked for asked in presses if asked.reply])
    assert "already started" in loser.reply.content
    await stage.delivered(party)
    assert len(server.channels[party.lobby.id].posts) == 1


async def test_two_buyers_race_for_one_offered_thing(stage):
    party, seller, *buyers = await seller_of_cairo(stage)
    cash = sum(airline.cash for airline in (await position(stage, party)).airlines)
    for buyer in buyers:
        await seller.ask(party.table, "jumbojet offer", player=f"<@{buyer.id}>", give="Cairo", price="20k")
    assert len((await position(stage, party)).offers) == 2
    replies = await said(*(buyer.slash(party.table, "jumbojet accept") for buyer in buyers))
    airlines = (await position(stage, party)).airlines
    assert sorted(airline.cash for airline in airlines) == [cash / 3 - 20_000, cash / 3, cash / 3 + 20_000]
    assert [list(airline.rights) for airline in airlines if airline.rights] == [["CAI"]]
    assert sorted("no offer" in reply.lower() for reply in replies) == [False, True]


async def test_bids_at_once_are_each_counted_once(stage):
    party, seller, high, low = await seller_of_cairo(stage)
    before = (await position(stage, party)).airlines[0].cash
    await seller.ask(party.table, "jumbojet auction", city="Cairo")
    bids = ((high, "30k"), (high, "30k"), (low, "20k"))
    await said(*(person.slash(party.table, "jumbojet bid", amount=amount) for person, amount in bids))
    airline = (await position(stage, party)).airlines[(await stage.session(party)).seat_of(high.id)]
    assert (list(airline.rights), airline.cash) == (["CAI"], before - 30_000)


@pytest.mark.parametrize("first", ["move", "deadline"])
async def test_a_move_races_its_deadline(server, stage, party, first):
    """Both are waiting for the game's lock when it is let go."""
    mover, runner = await stage.mover(party), stage.service.runner
    stage.skip((await stage.session(party)).config.allowance)
    lock = runner._locks.setdefault(party.session_id, asyncio.Lock())
    async with lock:
        for waiting, racer in enumerate(sorted(("move", "deadline"), key=first.__ne__), 1):
            if racer == "move":
                asked = mover.press(party.post, "Roll")
            else:
                ringing = asyncio.create_task(runner.change(party.session_id, deadlines.tick))
            await server.until(lambda waiting=waiting: len(lock._waiters or ()) == waiting)
    await ringing
    if first == "deadline":
        assert STALE in (await asked.answer()).content
    await stage.delivered(party)
    timed_out = any("ran out of time" in post.content for post in party.table.posts)
    assert (await stage.moves(party), timed_out) == ((1, False) if first == "move" else (0, True))
