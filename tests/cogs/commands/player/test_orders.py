from tests.cogs.commands.player.games import airport, labels, roll, say
from tests.cogs.simulator import press, press_in_panel, reply


async def test_an_order_from_the_button_at_the_decision_plays_it_and_shows_when_it_lapses(sim):
    ada, ben = await airport(sim)
    panel = reply(await press_in_panel(ada, sim.post, "Orders"))
    assert {"Ask me", "Just roll, and announce my win", "Let the captain choose"} < set(labels(panel))
    panel = reply(await press(ada, panel, "For the next 3"))
    panel = reply(await press(ada, panel, "Just roll"))
    assert "Your turn: **Just roll, and announce my win** · lapses after 2 decisions" in panel.content
    assert f"By **{ada.name}**'s standing order: rolled" in sim.post.content
    assert (
        "Nothing has happened" in reply(await press_in_panel(ada, sim.post, "Since your last turn")).content
    )
    assert "Just roll" not in (await say(sim, ben, "orders")).content


async def test_an_order_lapses_after_its_last_use(sim):
    ada, ben = await airport(sim)
    await say(sim, ben, "orders", decision="Buy Out", answer="pass")
    await say(sim, ben, "orders", decision="purchase options", answer="PASS")
    await say(sim, ben, "orders", decision="your turn", answer="just roll", times=1)
    await roll(sim, ada)
    assert await sim.mover() is ada
    await roll(sim, ada)
    assert await sim.mover() is ben
    shown = (await say(sim, ben, "orders")).content
    assert "Your turn: ask me" in shown
    assert "Buy Out: **Pass** · until the game ends" in shown


async def test_the_captain_chooses_until_the_order_is_withdrawn(sim):
    ada, ben = await airport(sim)
    for decision in ("turn", "buyout", "options"):
        await say(sim, ben, "orders", decision=decision, answer="captain")
    await roll(sim, ada)
    assert await sim.mover() is ada
    panel = reply(await press(ben, await say(sim, ben, "orders"), "Withdraw all"))
    assert "captain" not in panel.content
    await roll(sim, ada)
    assert await sim.mover() is ben


async def test_the_two_default_orders_are_shown_and_can_be_switched_off(sim):
    await sim.start("aeropoly")
    panel = await say(sim, sim.ada, "orders")
    assert "**Decline a roll that cannot win** · default order" in panel.content
    assert "only one choice: **Play it for me** · default order" in panel.content
    await press(sim.ada, panel, "Ask me about lone choices")
    panel = await say(sim, sim.ada, "orders", decision="buying a roll", answer="ask me")
    assert "default order" not in panel.content


async def test_a_plan_is_shown_and_can_be_withdrawn(sim):
    ada, ben = await airport(sim)
    await say(sim, ben, "airport cruise")
    panel = await say(sim, ben, "orders")
    assert "Cruise: roll until" in panel.content
    assert "Cruise" not in reply(await press(ben, panel, "Cruise")).content
    await roll(sim, ada)
    assert await sim.mover() is ben


async def test_a_plan_whose_premise_has_changed_stops_and_tells_only_its_owner_why(sim):
    ada, ben = await airport(sim)
    await say(sim, ben, "airport cruise")
    seat = (await sim.session()).seat_of(ben.id)
    await sim.rig(lambda state: setattr(state.airlines[seat], "hangar", 1))
    await roll(sim, ada)
    post, why = sim.post, "Your plan stopped. A jet is still waiting in your hangar."
    assert (await sim.mover(), sim.pings()[-1][1]) == (ben, [ben.id])
    assert "Your plan has stopped" in post.content
    assert "order 2" not in post.content
    assert why in reply(await press(ben, post, "My panel")).content
    assert "order 2" not in reply(await press(ada, post, "My panel")).content
    for label in ("Orders", "Since your last turn"):
        assert why in reply(await press_in_panel(ben, post, label)).content
        assert "order 2" not in reply(await press_in_panel(ada, post, label)).content
    assert why in (await say(sim, ben, "turns")).content
    assert why in (await say(sim, ben, "airport borrow")).content
    assert why not in (await say(sim, ben, "orders")).content


async def test_orders_autocomplete_and_refuse_what_the_game_does_not_have(sim):
    ada, _ = await airport(sim)
    found = await ada.autocomplete(sim.table, "orders", "answer", "", decision="buyout")
    assert [choice["name"] for choice in found] == ["Ask me", "Pass", "Let the captain choose"]
    assert "is not a decision" in (await say(sim, ada, "orders", decision="jail")).content
    assert "Name the `decision`" in (await say(sim, ada, "orders", answer="pass")).content
    assert "not playing" in (await say(sim, sim.dee, "orders")).content


async def test_orders_work_in_direct_messages_and_ask_which_game(sim):
    await airport(sim)
    assert "orders in Airport" in reply(await sim.ada.user.slash("orders")).content
    await sim.start("aeropoly", channel=sim.guild.create_text_channel("more"))
    question = reply(await sim.ada.user.slash("orders"))
    assert "orders in Aeropoly" in reply(await press(sim.ada.user, question, "Aeropoly")).content


async def test_a_match_played_in_one_go_takes_no_orders(sim):
    await sim.start("hubs")
    assert "Orders" not in labels(sim.post)
    assert (
        "no standing orders"
        in (await say(sim, sim.ada, "orders", decision="cards", answer="captain")).content
    )


async def test_the_mark_of_an_order_does_not_give_away_a_sealed_bid(sim):
    await sim.start("jumbojet", 3, pace="live", deadline="1 h")
    await sim.rig(lambda state: setattr(state.airlines[0], "rights", {"PER": "PER"}))
    await say(sim, sim.ben, "orders", decision="auctions", answer="pass")
    await say(sim, sim.ada, "jumbojet auction", city="Perth")
    assert "By **Ben**'s standing order: made a secret choice" in sim.post.content
    assert sim.pings()[-1][1] == [sim.cy.id]
    assert "bid or pass" in (await say(sim, sim.cy, "turns")).content


async def test_a_strangers_lobby_does_not_hide_the_users_own_game(sim):
    ada, _ = await airport(sim)
    await sim.lobby("aeropoly", [sim.cy], sim.guild.create_text_channel("elsewhere"))
    assert "Your turn: ask me" in (await say(sim, ada, "orders")).content
