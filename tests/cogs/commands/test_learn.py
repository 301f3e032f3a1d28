import re

import pytest

from cogs.messages.presenter import PRESENTERS
from games.registry import GAMES
from tests.cogs.commands.player.games import airport, labels, roll, say
from tests.cogs.simulator import controls, press, reply


async def press_blue(person, message):
    (blue,) = [control for control in controls(message) if control.get("style") == 1]
    return reply(await person.click(message, custom_id=blue["custom_id"]))


@pytest.mark.parametrize("game_id", GAMES)
async def test_blue_buttons_meet_every_idea_within_15_taps_and_store_nothing(sim, game_id):
    message, steps = await say(sim, sim.ada, "learn", game=game_id), []
    while "Lesson complete" not in message.content:
        steps.append(int(re.search(r"step (\d+) of", message.content)[1]))
        assert message.attachments[0].filename == "board.png"
        if len(steps) == 3:
            await sim.restart()
        message = await press_blue(sim.ada, message)
    assert len(steps) <= 15
    assert set(steps) == set(range(1, len(PRESENTERS[game_id].lesson.stops) + 1))
    assert "👑 🔴 **Ada**" in message.content
    assert labels(message)[0] == "Play"
    assert sim.posts() == []
    assert await sim.service.privacy.summary(sim.ada.id) is None
    await press_blue(sim.ada, message)
    assert [session.game_id for session in await sim.service.finder.in_server(sim.guild.id)] == [game_id]


async def test_a_learners_own_choice_is_played(sim):
    first = await say(sim, sim.ada, "learn", game="airport")
    assert " on SEA-SFO" in reply(await press(sim.ada, first, "SEA-SFO")).content


async def test_help_and_a_lobby_lead_to_the_lesson(sim):
    chooser = reply(await press(sim.ada, await say(sim, sim.ada, "help"), "Learn"))
    assert "Aeropoly lesson · step 1" in reply(await press(sim.ada, chooser, "Aeropoly")).content
    for game in GAMES.values():
        lobby = await sim.lobby(game.id, channel=sim.guild.create_text_channel(game.id))
        assert f"{game.title} lesson · step 1" in reply(await press(sim.cy, lobby, "Learn")).content


async def test_the_panel_explains_a_kind_of_decision_once_and_only_in_a_first_game(sim):
    tip = PRESENTERS["airport"].tips["turn"]

    async def panel(person):
        return reply(await press(person, await say(sim, person, "turns"), "My panel")).content

    first, second = await airport(sim)
    assert tip in await panel(first)
    await sim.restart()
    assert tip not in await panel(first)
    await roll(sim, first)
    assert tip in await panel(second)
    await sim.finish()
    first, _ = await airport(sim)
    assert tip not in await panel(first)
