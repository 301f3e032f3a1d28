import pytest

from games.registry import GAMES
from tests.cogs.club import controls, offered, press, reply

pytestmark = pytest.mark.usefixtures("unpainted")


async def corrupt(club):
    async with club.service.db.transaction() as db:
        await db.execute("UPDATE games SET snapshot = substr(snapshot, 1, 40)")


async def test_ending_needs_every_player_and_any_one_can_object(club):
    await club.start("airport", 3)
    assert "**Ben** and **Cy**" in reply(await club.ada.slash(club.table, "game end")).content
    asked = club.post
    assert "not playing" in reply(await club.dee.click(asked, label="Agree")).content
    await club.ben.click(asked, label="No")
    assert "no longer open" in reply(await club.cy.click(asked, label="Agree")).content
    await club.ada.slash(club.table, "game end")
    await club.ben.click(club.post, label="Agree")
    assert (await club.session()).status == "playing"
    await club.cy.slash(club.table, "game end")
    assert "Game over" in club.post.content
    assert "not rated" in club.post.content


async def test_a_game_whose_state_cannot_be_loaded_refuses_moves_and_can_still_be_ended(club, errors):
    for ender in ([club.ada, club.ben], [club.member("Moderator", manage_messages=True)]):
        await club.start("airport", 2)
        mover = await club.mover()
        await corrupt(club)
        assert "cannot read" in reply(await mover.slash(club.table, "airport place", route="DAL-MIA")).content
        assert "reading game" in errors.take()[0]
        for person in ender:
            await person.slash(club.table, "game end")
        assert "Game over" in club.post.content


async def test_a_resigned_seat_is_flown_by_the_captain_and_the_rest_play_on(club):
    await club.start("airport", 3)
    mover = await club.mover()
    await mover.slash(club.table, "game resign")
    assert f"**{mover.name}** resigned" in club.post.content
    assert await club.mover() is not mover
    assert "have left" in reply(await mover.slash(club.table, "airport place", route="DAL-MIA")).content


async def test_the_last_person_may_take_the_win_or_play_on(club):
    await club.start("airport", 2)
    await club.ben.slash(club.table, "game resign")
    offer = club.post
    assert "have left" in reply(await club.ben.click(offer, label="Take the win")).content
    await club.ada.slash(club.table, "airport place", route="DAL-MIA")
    await club.ada.click(offer, label="Take the win")
    assert "Game over: **Ada** wins" in club.post.content


async def test_once_no_person_is_left_the_rest_is_told_in_one_post(club):
    await club.start("airport", 1, pilots=2, length="quick", pace="live")
    before = len(club.posts())
    await club.ada.slash(club.table, "game resign")
    assert (await club.peek()).state.turn > 50
    resigned, rest, finale = club.posts()[before:]
    assert "resigned" in resigned.content
    assert rest.attachments[0].filename == "board.png"
    assert "Game over" in finale.content


async def test_only_a_moderator_removes_a_player_or_resets_an_airlines_name(club):
    moderator = club.member("Moderator", manage_messages=True)
    await club.start("airport", 3)
    await club.ben.slash(club.table, "airport name", name="Rude Air")
    for name_only in (True, False):
        refusal = reply(await club.ada.slash(club.table, "game remove", player="Ben", name_only=name_only))
        assert "Only a moderator" in refusal.content
    await moderator.slash(club.table, "game remove", player="rude air", name_only=True)
    assert "stays as it is" in reply(await club.ben.slash(club.table, "airport name", name="Ruder")).content
    (choice,) = await moderator.autocomplete(club.table, "game remove", "player", "be")
    await moderator.slash(club.table, "game remove", player=choice["value"])
    assert "**Ben** was removed" in club.post.content
    assert "Rude" not in club.posts()[0].content


async def test_board_brings_back_working_controls_without_another_ping(club):
    await club.start("airport", 2)
    pings, mover = len(club.pings()), await club.mover()
    await club.cy.slash(club.table, "game board")
    assert len(club.posts()) == 3
    assert len(club.pings()) == pings
    place = next(
        press for _, target, press in offered(club.post, GAMES["airport"]) if hasattr(target, "route")
    )
    await place(mover)
    assert (await club.peek()).state.turn == 1


async def test_the_log_pages_back_to_the_start_even_after_the_game(club):
    await club.start("airport", 2, rounds="3")
    await club.finish()
    page, pages = reply(await club.cy.slash(club.table, "game log")), []
    while not controls(page)[0].get("disabled"):
        pages.append(page.content)
        page = reply(await press(club.cy, page, "Earlier"))
    assert "steps 1 to" in page.content
    assert "\n".join([*pages, page.content]).count("placed a jet") == 16


async def test_another_games_command_names_the_right_one(club):
    await club.start("aeropoly", 2)
    assert "`/aeropoly`" in reply(await club.ada.slash(club.table, "airport roll")).content


async def test_help_leads_to_every_page_of_every_games_rules(club):
    for game in GAMES.values():
        page = reply(await press(club.ada, reply(await club.ada.slash(club.channel, "help")), game.title))
        for title, _, turn_to in offered(page):
            content = reply(await turn_to(club.ada)).content
            assert content.startswith(f"## {game.title}: {title}")
            assert not content.endswith("…")
    await club.start("aeropoly", 2)
    assert "## Aeropoly" in reply(await club.ada.slash(club.table, "rules")).content


async def test_a_missed_deadline_is_told_before_the_moves_that_it_led_to(club):
    await club.start("airport", 2)
    await club.env.advance_time(24 * 3600)
    assert club.post.content.index("ran out of time") < club.post.content.index("placed a jet")
