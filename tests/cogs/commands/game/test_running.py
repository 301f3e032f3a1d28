from games.registry import GAMES
from tests.cogs.simulator import controls, offered, press, reply


async def corrupt(sim):
    async with sim.service.db.transaction() as db:
        await db.execute("UPDATE games SET snapshot = substr(snapshot, 1, 40)")


async def test_ending_needs_every_player_and_any_one_can_object(sim):
    await sim.start("airport", 3)
    assert "**Ben** and **Cy**" in reply(await sim.ada.slash(sim.table, "game end")).content
    asked = sim.post
    assert "not playing" in reply(await sim.dee.click(asked, label="Agree")).content
    await sim.ben.click(asked, label="No")
    assert "no longer open" in reply(await sim.cy.click(asked, label="Agree")).content
    await sim.ada.slash(sim.table, "game end")
    await sim.ben.click(sim.post, label="Agree")
    assert (await sim.session()).status == "playing"
    await sim.cy.slash(sim.table, "game end")
    assert "Game over" in sim.post.content
    assert "not rated" in sim.post.content


async def test_a_game_whose_state_cannot_be_loaded_refuses_moves_and_can_still_be_ended(sim, errors):
    for ender in ([sim.ada, sim.ben], [sim.member("Moderator", manage_messages=True)]):
        await sim.start("airport", 2)
        mover = await sim.mover()
        await corrupt(sim)
        assert "cannot read" in reply(await mover.slash(sim.table, "airport place", route="DAL-MIA")).content
        assert "reading game" in errors.take()[0]
        for person in ender:
            await person.slash(sim.table, "game end")
        assert "Game over" in sim.post.content


async def test_a_resigned_seat_is_flown_by_the_captain_and_the_rest_play_on(sim):
    await sim.start("airport", 3)
    mover = await sim.mover()
    await sim.resign(mover)
    assert f"**{mover.name}** resigned" in sim.post.content
    assert await sim.mover() is not mover
    assert "have left" in reply(await mover.slash(sim.table, "airport place", route="DAL-MIA")).content


async def test_the_last_person_may_take_the_win_or_play_on(sim):
    await sim.start("airport", 2)
    await sim.resign(sim.ben)
    offer = sim.post
    assert "have left" in reply(await sim.ben.click(offer, label="Take the win")).content
    await sim.ada.slash(sim.table, "airport place", route="DAL-MIA")
    await sim.ada.click(offer, label="Take the win")
    assert "Game over: **Ada** wins" in sim.post.content


async def test_once_no_person_is_left_the_rest_is_told_in_one_post(sim):
    await sim.start("airport", 1, pilots=2, length="quick", pace="live")
    before = len(sim.posts())
    await sim.resign(sim.ada)
    assert (await sim.peek()).state.turn > 50
    _, resigned, rest, finale = sim.posts()[before:]
    assert "resigned" in resigned.content
    assert rest.attachments[0].filename == "board.png"
    assert "Game over" in finale.content


async def test_only_a_moderator_removes_a_player_or_resets_an_airlines_name(sim):
    moderator = sim.member("Moderator", manage_messages=True)
    await sim.start("airport", 3)
    await sim.ben.slash(sim.table, "airport name", name="Rude Air")
    for name_only in (True, False):
        refusal = reply(await sim.ada.slash(sim.table, "game remove", player="Ben", name_only=name_only))
        assert "Only a moderator" in refusal.content
    await moderator.slash(sim.table, "game remove", player="rude air", name_only=True)
    assert "stays as it is" in reply(await sim.ben.slash(sim.table, "airport name", name="Ruder")).content
    (choice,) = await moderator.autocomplete(sim.table, "game remove", "player", "be")
    await moderator.slash(sim.table, "game remove", player=choice["value"])
    assert "**Ben** was removed" in sim.post.content
    assert "Rude" not in sim.posts()[0].content


async def test_board_brings_back_working_controls_without_another_ping(sim):
    await sim.start("airport", 2)
    pings, mover = len(sim.pings()), await sim.mover()
    await sim.cy.slash(sim.table, "game board")
    assert len(sim.posts()) == 3
    assert len(sim.pings()) == pings
    place = next(
        press for _, target, press in offered(sim.post, GAMES["airport"]) if hasattr(target, "route")
    )
    await place(mover)
    assert (await sim.peek()).state.turn == 1


async def test_the_log_pages_back_to_the_start_even_after_the_game(sim):
    await sim.start("airport", 2, rounds="3")
    await sim.finish()
    page, pages = reply(await sim.cy.slash(sim.table, "game log")), []
    while not controls(page)[0].get("disabled"):
        pages.append(page.content)
        page = reply(await press(sim.cy, page, "Earlier"))
    assert "steps 1 to" in page.content
    assert "\n".join([*pages, page.content]).count("placed a jet") == 16


async def test_another_games_command_names_the_right_one(sim):
    await sim.start("aeropoly", 2)
    assert "`/aeropoly`" in reply(await sim.ada.slash(sim.table, "airport roll")).content


async def test_help_leads_to_every_page_of_every_games_rules(sim):
    for game in GAMES.values():
        page = reply(await press(sim.ada, reply(await sim.ada.slash(sim.channel, "help")), game.title))
        for title, _, turn_to in offered(page):
            content = reply(await turn_to(sim.ada)).content
            assert content.startswith(f"## {game.title}: {title}")
            assert not content.endswith("…")
    await sim.start("aeropoly", 2)
    assert "## Aeropoly" in reply(await sim.ada.slash(sim.table, "rules")).content


async def test_a_missed_deadline_is_told_before_the_moves_that_it_led_to(sim):
    await sim.start("airport", 2)
    await sim.env.advance_time(24 * 3600)
    assert sim.post.content.index("ran out of time") < sim.post.content.index("placed a jet")
