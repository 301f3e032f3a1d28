from tests.cogs.club import press, reply
from tests.cogs.slow.games import HOUR, airport, labels, roll, say


async def test_undo_by_command_and_by_button_and_never_past_the_dice(club):
    first, _ = await airport(club)
    before = (await club.peek()).state
    await say(club, first, "airport borrow")
    assert "Taken back" in (await say(club, first, "game undo")).content
    panel = reply(await press(first, await say(club, first, "airport order", jets="1"), "Undo"))
    assert ((await club.peek()).state, "Undo" in labels(panel)) == (before, False)
    await say(club, first, "airport roll")
    assert "never past a die" in (await say(club, first, "game undo")).content


async def test_the_pace_changes_when_the_others_press_agree(club):
    first, second = await airport(club)
    assert "It still needs" in (await say(club, first, "game pace", pace="live")).content
    await press(second, club.post, "Agree")
    assert "Each decision now has 3 minutes" in club.post.content
    assert club.pings()[-1][1:] == ([first.id], club.post.content)


async def test_a_silent_game_has_a_button_that_wakes_it(club):
    first, second = await airport(club)
    await club.env.advance_time(5 * 24 * HOUR)
    assert "Nobody has played for a while" in club.post.content
    assert "unless someone plays" in (await say(club, second, "turns")).content
    await press(second, club.post, "Resume")
    assert club.pings()[-1][1:] == ([first.id], club.post.content)
    assert "Roll" in labels(club.post)


async def test_a_substitute_can_sit_down_from_the_status_message(club):
    first, second = await airport(club)
    for _ in range(3):
        await club.env.advance_time(24 * HOUR + 1)
        await roll(club, second)
    assert "The seat is yours" in reply(await press(club.dee, club.posts()[0], "Substitute")).content
    await roll(club, second)
    assert club.pings()[-1][1] == [club.dee.id]
    assert "not playing" in (await say(club, first, "airport roll")).content
