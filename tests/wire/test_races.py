"""Two things at once: exactly one takes effect, and whoever lost is told."""

import asyncio

import pytest

from bot.referee import deadlines
from fake_discord.player_group import PlayerGroup
from fake_discord.users import User
from games.jumbojet.board import SCHEDULES

STALE = "out of date"


async def said(*interactions):
    return [message.content for message in await asyncio.gather(*(asked.answer() for asked in interactions))]


async def position(running_bot, group):
    return await running_bot.service.runner.ask(group.session_id, lambda change: change.table.state)


async def seller_of_cairo(running_bot):
    """A game of Jumbo Jet whose mover holds the rights to Cairo, and its players from the mover on."""
    group = await running_bot.start_game("jumbojet", players=3)

    def arrange(change):
        state = change.table.state
        for airline, trip in zip(state.airlines, ["TYO-BUE", "SIN-LAX", "RIO-DEL"], strict=True):
            airline.schedule = trip
        state.airlines[state.mover].rights = {"CAI": "CAI"}
        held = {"CAI", *(airline.schedule for airline in state.airlines)}
        state.schedules.undrawn = [card for card in SCHEDULES if card not in held]

    await running_bot.service.runner.change(group.session_id, arrange)
    seller = await running_bot.mover(group)
    return group, seller, *(user for user in group.users if user is not seller)


async def test_the_same_button_twice_at_once(server, running_bot, group):
    mover = await running_bot.mover(group)
    presses = [mover.press(group.post, "Roll") for _ in range(2)]
    await server.until(lambda: any(asked.reply and STALE in asked.reply.content for asked in presses))
    assert await running_bot.moves(group) == 1


async def test_two_people_race_for_the_last_seat(server, running_bot):
    group = PlayerGroup.gather(server, 1)
    await group.open("aeropoly", pilots=6)
    rivals = [User(server, group.home.guild, name) for name in ("Ben", "Cy")]
    presses = [rival.press(group.lobby, "Join") for rival in rivals]
    (loser,) = await server.until(lambda: [asked for asked in presses if asked.reply])
    assert "is full" in loser.reply.content
    session = await running_bot.session(group)
    assert [session.seat_of(rival.id) is None for rival in rivals] == [
        rival is loser.user for rival in rivals
    ]


async def test_start_twice_at_once_opens_one_thread_and_deals_once(server, running_bot):
    group = PlayerGroup.gather(server)
    await group.open("aeropoly", pace="live")
    presses = [group.users[0].press(group.lobby, "Start") for _ in range(2)]
    (loser,) = await server.until(lambda: [asked for asked in presses if asked.reply])
    assert "already started" in loser.reply.content
    await running_bot.delivered(group)
    assert len(server.channels[group.lobby.id].posts) == 1


async def test_two_buyers_race_for_one_offered_thing(running_bot):
    group, seller, *buyers = await seller_of_cairo(running_bot)
    cash = sum(airline.cash for airline in (await position(running_bot, group)).airlines)
    for buyer in buyers:
        await seller.ask(group.channel, "jumbojet offer", player=f"<@{buyer.id}>", give="Cairo", price="20k")
    assert len((await position(running_bot, group)).offers) == 2
    replies = await said(*(buyer.slash(group.channel, "jumbojet accept") for buyer in buyers))
    airlines = (await position(running_bot, group)).airlines
    assert sorted(airline.cash for airline in airlines) == [cash / 3 - 20_000, cash / 3, cash / 3 + 20_000]
    assert [list(airline.rights) for airline in airlines if airline.rights] == [["CAI"]]
    assert sorted("no offer" in reply.lower() for reply in replies) == [False, True]


async def test_bids_at_once_are_each_counted_once(running_bot):
    group, seller, high, low = await seller_of_cairo(running_bot)
    before = (await position(running_bot, group)).airlines[0].cash
    await seller.ask(group.channel, "jumbojet auction", city="Cairo")
    bids = ((high, "30k"), (high, "30k"), (low, "20k"))
    await said(*(user.slash(group.channel, "jumbojet bid", amount=amount) for user, amount in bids))
    airline = (await position(running_bot, group)).airlines[
        (await running_bot.session(group)).seat_of(high.id)
    ]
    assert (list(airline.rights), airline.cash) == (["CAI"], before - 30_000)


class CountingLock(asyncio.Lock):
    requests = 0

    async def acquire(self):
        self.requests += 1
        return await super().acquire()


@pytest.mark.parametrize("first", ["move", "deadline"])
async def test_a_move_races_its_deadline(server, running_bot, group, first):
    """Both are waiting for the game's lock when it is let go."""
    mover, runner = await running_bot.mover(group), running_bot.service.runner
    running_bot.skip((await running_bot.session(group)).config.allowance)
    lock = runner._locks[group.session_id] = CountingLock()
    async with lock:
        for waiting, racer in enumerate(sorted(("move", "deadline"), key=first.__ne__), 1):
            if racer == "move":
                asked = mover.press(group.post, "Roll")
            else:
                ringing = asyncio.create_task(runner.change(group.session_id, deadlines.tick))
            await server.until(lambda waiting=waiting: lock.requests > waiting)
    await ringing
    if first == "deadline":
        assert STALE in (await asked.answer()).content
    await running_bot.delivered(group)
    timed_out = any("ran out of time" in post.content for post in group.channel.posts)
    assert (await running_bot.moves(group), timed_out) == ((1, False) if first == "move" else (0, True))
