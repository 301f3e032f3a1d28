import pytest

from games.airport.state import Chore
from tests.cogs.games.airport.tables import in_play, labels, say, walk
from tests.cogs.simulator import press, reply


async def mine(sim):
    state = (await sim.peek()).state
    return state.airlines[state.current]


async def suggested(sim, person, command, option, typed="", **filled):
    choices = await person.autocomplete(sim.table, f"airport {command}", option, typed, **filled)
    return [choice["name"] for choice in choices]


async def after_the_roll(sim, phase, *chores):
    """Put the mover at a decision that follows the roll."""

    def operation(change):
        table = change.table
        table.state.phase, table.state.chores = phase, list(chores)
        table.decisions = [table._open(ask) for ask in table.game.asks(table.state)]

    await sim.service.runner.change(sim.session_id, operation)
    await sim.settle()


async def test_autocomplete_offers_the_legal_choices_with_their_consequences(sim):
    mover, rival = await in_play(sim, {"DAL-MIA": [1, 1], "NYC-LAX": [1] * 8, "SEA-SFO": [0]}, hangar=1)
    assert await suggested(sim, mover, "lease", "route", "miami dallas") == [
        "DAL-MIA: 3 jets, $14k each, +$10k start-up · your fares +$14k"
    ]
    assert await suggested(sim, mover, "lease", "route", "nyc-lax") == []
    assert [name.split(":")[0] for name in await suggested(sim, mover, "move", "from")] == [
        "Hangar",
        "SEA-SFO",
    ]
    assert await suggested(sim, mover, "move", "to", "dal mia", **{"from": "sea sfo"}) == [
        "DAL-MIA: 3 jets, $14k each, +$10k start-up · your fares −$8k"
    ]
    assert len(await suggested(sim, mover, "move", "to")) == 7
    assert (await suggested(sim, mover, "order", "jets"))[-1].startswith("10 jets: $100k now")
    assert len(await suggested(sim, mover, "borrow", "amount")) == 2
    assert await suggested(sim, mover, "plan", "steps", "lease la ny, order two") == [
        "lease on NYC-LAX, order 2 jets"
    ]
    assert await suggested(sim, mover, "cruise", "hangar_to", "miami to dallas, chi sea") == [
        "DAL-MIA, CHI-SEA: 1 jet, $38k, +$10k start-up"
    ]
    assert await suggested(sim, rival, "lease", "route") == []
    assert len(await suggested(sim, rival, "sell", "jet")) == 2
    assert await suggested(sim, sim.dee, "sell", "jet") == []


async def test_a_refusal_is_private_names_the_cause_and_changes_nothing(sim):
    mover, rival = await in_play(sim, {"NYC-LAX": [1] * 8, "SEA-SFO": [0]})
    before, post = (await sim.peek()).dump(), sim.post
    for person, command, options, because in [
        (rival, "roll", {}, "not your turn"),
        (sim.dee, "roll", {}, "not playing"),
        (mover, "lease", {"route": "NYC-LAX"}, "NYC-LAX is full"),
        (mover, "lease", {"route": "@everyone"}, "`@everyone` is not a route"),
        (mover, "lease", {"route": "dal"}, "could be DAL-MIA or DAL-LAX"),
        (mover, "move", {"from": "hangar", "to": "DAL-MIA"}, "no jet in the hangar"),
        (mover, "order", {"jets": "11"}, "costs $110,000 and you have $100,000"),
        (mover, "order", {"jets": "-3"}, "not a number of jets"),
        (mover, "borrow", {"amount": "20k"}, "steps of $50,000"),
        (mover, "repay", {}, "owe the bank nothing"),
        (mover, "announce", {}, "need $600,000"),
        (mover, "place", {"route": "DAL-MIA"}, "cannot do that now"),
        (mover, "buyout", {"route": "NYC-LAX"}, "cannot do that now"),
        (mover, "fold", {}, "cannot do that now"),
        (mover, "end-lease", {"jet": "SEA-SFO"}, "no lease"),
        (mover, "offer", {"player": rival.name, "jet": "SEA-SFO", "price": "5k"}, "from $10,000"),
        (mover, "offer", {"player": "Nobody", "jet": "SEA-SFO", "price": "15k"}, "not a player"),
        (mover, "accept", {}, "No offer"),
        (mover, "opening", {}, "All your opening jets are placed"),
        (rival, "plan", {"steps": "juggle"}, "cannot read `juggle`"),
    ]:
        assert because in (await say(sim, person, command, **options)).content
    assert ((await sim.peek()).dump(), sim.post.id) == (before, post.id)


async def test_a_direct_message_and_a_channel_without_a_game_are_refused(sim):
    assert "/game new" in (await say(sim, sim.ada, "roll")).content
    assert "direct messages" in reply(await sim.ada.user.slash("airport roll")).content


async def test_a_missing_permission_is_named_and_the_move_is_not_played(sim):
    mover, _ = await in_play(sim)
    before = (await sim.peek()).dump()
    await sim.env.bot.get_channel(sim.table.id).set_permissions(
        sim.env.bot.get_guild(sim.guild.id).default_role, send_messages=False
    )
    assert "**Send Messages** permission" in (await say(sim, mover, "roll")).content
    assert (await sim.peek()).dump() == before


async def test_an_old_button_answers_with_the_current_controls(sim):
    mover, _ = await in_play(sim)
    menu = await walk(mover, sim.post, "My panel", "Order jets")
    await say(sim, mover, "order", jets="one")
    answer = reply(await press(mover, menu, "2 jets"))
    assert ((await mine(sim)).on_order, "Roll" in labels(answer)) == (1, True)


@pytest.mark.parametrize("price", ["20k", "$20,000", "20000"])
async def test_an_offer_is_made_out_of_turn_and_accepted(sim, price):
    mover, rival = await in_play(sim, {"DAL-MIA": [1]})
    await say(sim, rival, "offer", player=mover.name, jet="Dallas–Miami", price=price)
    await say(sim, mover, "accept")
    airline = await mine(sim)
    assert (airline.cash, airline.hangar) == (80_000, 1)


async def test_offers_are_declined_and_withdrawn_and_the_bank_buys(sim):
    mover, rival = await in_play(sim, {"DAL-MIA": [0]})
    for person, command, told in ((rival, "decline", "declined"), (mover, "withdraw", "withdrew")):
        await say(sim, mover, "offer", player=rival.name, jet="dal-mia", price="15k")
        assert told in (await say(sim, person, command)).content
    await say(sim, mover, "sell", jet="MIA DAL")
    assert (await mine(sim)).cash == 110_000


async def test_a_win_is_not_missed_by_accident(sim):
    mover, _ = await in_play(sim, cash=600_000)
    assert labels(sim.post)[:2] == ["Announce my win", "Roll anyway"]
    assert "Announce it" in (await say(sim, mover, "roll")).content
    assert "cost you the win" in (await say(sim, mover, "order", jets="1")).content
    await press(mover, sim.post, "Announce")
    assert "Game over" in sim.post.content


async def test_a_buy_out_needs_the_rival_only_where_there_are_several(sim):
    mover, rival = await in_play(sim, {"DAL-MIA": [1, 2]}, players=3)
    await after_the_roll(sim, "buyout")
    assert await suggested(sim, mover, "buyout", "route") == [
        "DAL-MIA: earns $20k, costs $30k + $10k start-up"
    ]
    assert "name the `rival`" in (await say(sim, mover, "buyout", route="dal-mia")).content
    await say(sim, mover, "buyout", route="dal-mia", rival=rival.name)
    assert (await mine(sim)).cash == 130_000


@pytest.mark.parametrize(
    ("phase", "airline", "command", "options", "told"),
    [
        ("options", {"in_assembly": 2}, "options", {"jets": "2 jets"}, "2 more jets straight into Assembly"),
        ("delivery", {"in_assembly": 2, "cash": 0}, "deliver", {"jets": "none"}, "2 jets forfeited"),
        ("debt", {"cash": 0}, "pay", {}, "borrowed $50k and paid $10k for taxes"),
        ("debt", {"cash": 0, "loans": 2, "hangar": 0}, "fold", {}, "out of business"),
    ],
)
async def test_decisions_after_the_roll(sim, phase, airline, command, options, told):
    mover, _ = await in_play(sim, **airline)
    await after_the_roll(sim, phase, *[Chore(do="pay", amount=10_000, what="taxes")] * (phase == "debt"))
    await say(sim, mover, command, **options)
    assert told in sim.post.content


async def test_a_typed_plan_is_played_when_the_turn_comes(sim):
    mover, rival = await in_play(sim)
    answer = await say(sim, rival, "plan", steps="lease on NYC-LAX, order two, roll")
    assert "Next 1 turn: lease on NYC-LAX, order 2 jets." in answer.content
    await say(sim, mover, "cruise", turns=1)
    airline = (await sim.peek()).state.airlines[sim.people.index(rival)]
    assert (airline.leases, airline.on_order) == (1, 2)


async def test_an_airline_is_named(sim):
    await sim.start("airport")
    await say(sim, sim.ada, "name", name="Pelican *Air*")
    await say(sim, await sim.mover(), "place", route="DAL-MIA")
    await say(sim, await sim.mover(), "place", route="DAL-MIA")
    assert any(r"**Pelican \*Air\*** placed a jet on DAL-MIA" in post.content for post in sim.posts())
