from tests.cogs.club import press, reply
from tests.cogs.slow.games import airport, labels, roll, say


async def test_an_order_from_the_button_at_the_decision_plays_it_and_shows_when_it_lapses(club):
    ada, ben = await airport(club)
    panel = reply(await press(ada, club.post, "Orders"))
    assert {"Ask me", "Just roll, and announce my win", "Let the captain choose"} < set(labels(panel))
    panel = reply(await press(ada, panel, "For the next 3"))
    panel = reply(await press(ada, panel, "Just roll"))
    assert "Your turn: **Just roll, and announce my win** · lapses after 2 decisions" in panel.content
    assert f"By **{ada.name}**'s standing order: rolled" in club.post.content
    assert "Nothing has happened" in reply(await press(ada, club.post, "Since your last turn")).content
    assert "Just roll" not in (await say(club, ben, "orders")).content


async def test_an_order_lapses_after_its_last_use(club):
    ada, ben = await airport(club)
    await say(club, ben, "orders", decision="Buy Out", answer="pass")
    await say(club, ben, "orders", decision="purchase options", answer="PASS")
    await say(club, ben, "orders", decision="your turn", answer="just roll", times=1)
    await roll(club, ada)
    assert await club.mover() is ada
    await roll(club, ada)
    assert await club.mover() is ben
    shown = (await say(club, ben, "orders")).content
    assert "Your turn: ask me" in shown
    assert "Buy Out: **Pass** · until the game ends" in shown


async def test_the_captain_chooses_until_the_order_is_withdrawn(club):
    ada, ben = await airport(club)
    for decision in ("turn", "buyout", "options"):
        await say(club, ben, "orders", decision=decision, answer="captain")
    await roll(club, ada)
    assert await club.mover() is ada
    panel = reply(await press(ben, await say(club, ben, "orders"), "Withdraw all"))
    assert "captain" not in panel.content
    await roll(club, ada)
    assert await club.mover() is ben


async def test_the_two_default_orders_are_shown_and_can_be_switched_off(club):
    await club.start("aeropoly")
    panel = await say(club, club.ada, "orders")
    assert "**Decline a roll that cannot win** · default order" in panel.content
    assert "only one choice: **Play it for me** · default order" in panel.content
    await press(club.ada, panel, "Ask me about lone choices")
    panel = await say(club, club.ada, "orders", decision="buying a roll", answer="ask me")
    assert "default order" not in panel.content


async def test_a_plan_is_shown_and_can_be_withdrawn(club):
    ada, ben = await airport(club)
    await say(club, ben, "airport cruise")
    panel = await say(club, ben, "orders")
    assert "Cruise: roll until" in panel.content
    assert "Cruise" not in reply(await press(ben, panel, "Cruise")).content
    await roll(club, ada)
    assert await club.mover() is ben


async def test_a_plan_whose_premise_has_changed_stops_and_tells_only_its_owner_why(club):
    ada, ben = await airport(club)
    await say(club, ben, "airport plan", steps="order two, roll")
    seat = (await club.session()).seat_of(ben.id)
    await club.rig(lambda state: setattr(state.airlines[seat], "cash", 0))
    await club.rig(lambda state: [jets.clear() for jets in state.routes.values()])
    await roll(club, ada)
    post, why = club.post, "Your plan stopped. You planned to order 2."
    assert (await club.mover(), club.pings()[-1][1]) == (ben, [ben.id])
    assert "Your plan has stopped" in post.content
    assert "order 2" not in post.content
    for label in ("My panel", "Orders", "Since your last turn"):
        assert why in reply(await press(ben, post, label)).content
        assert "order 2" not in reply(await press(ada, post, label)).content
    assert why in (await say(club, ben, "turns")).content
    assert why in (await say(club, ben, "airport borrow")).content
    assert why not in (await say(club, ben, "orders")).content


async def test_orders_autocomplete_and_refuse_what_the_game_does_not_have(club):
    ada, _ = await airport(club)
    found = await ada.autocomplete(club.table, "orders", "answer", "", decision="buyout")
    assert [choice["name"] for choice in found] == ["Ask me", "Pass", "Let the captain choose"]
    assert "is not a decision" in (await say(club, ada, "orders", decision="jail")).content
    assert "Name the `decision`" in (await say(club, ada, "orders", answer="pass")).content
    assert "not playing" in (await say(club, club.dee, "orders")).content


async def test_orders_work_in_direct_messages_and_ask_which_game(club):
    await airport(club)
    assert "orders in Airport" in reply(await club.ada.user.slash("orders")).content
    await club.start("aeropoly", channel=club.guild.create_text_channel("more"))
    question = reply(await club.ada.user.slash("orders"))
    assert "orders in Aeropoly" in reply(await press(club.ada.user, question, "Aeropoly")).content


async def test_a_match_played_in_one_go_takes_no_orders(club):
    await club.start("hubs")
    assert "Orders" not in labels(club.post)
    assert (
        "no standing orders"
        in (await say(club, club.ada, "orders", decision="cards", answer="captain")).content
    )


async def test_the_mark_of_an_order_does_not_give_away_a_sealed_bid(club):
    await club.start("jumbojet", 3, pace="live", deadline="1 h")
    await club.rig(lambda state: setattr(state.airlines[0], "rights", {"PER": "PER"}))
    await say(club, club.ben, "orders", decision="auctions", answer="pass")
    await say(club, club.ada, "jumbojet auction", city="Perth")
    assert "By **Ben**'s standing order: made a secret choice" in club.post.content
    assert club.pings()[-1][1] == [club.cy.id]
    assert "bid or pass" in (await say(club, club.cy, "turns")).content
