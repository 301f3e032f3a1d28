import os
from functools import partial

import pytest

from bot.runtime.workers import Workers
from cogs.ui import pictures
from cogs.ui.controls import Picture
from games.registry import GAMES

PATIENCE = 60


@pytest.fixture
def painters():
    workers = Workers(1)
    yield workers
    workers.stop()


@pytest.mark.painted
@pytest.mark.parametrize("game", GAMES)
async def test_a_game_ends_with_its_board_and_its_chart(sim, game):
    await sim.start(game, 3)
    await sim.finish()
    for post in sim.posts()[-2:]:
        assert (await sim.download(post)).startswith(b"\x89PNG")


@pytest.mark.painted
async def test_a_painter_process_gives_the_same_pictures_as_a_thread(sim, painters, monkeypatch):
    asked, run = [], sim.env.bot.painters.run

    async def noted(seconds, job):
        asked.append((job, await run(seconds, job)))
        return asked[-1][1]

    monkeypatch.setattr(sim.env.bot.painters, "run", noted)
    await sim.start("jumbojet")
    await sim.finish()
    for command in ("profile", "leaderboard"):
        await sim.ada.slash(sim.channel, command)
    assert {job.func.__name__ for job, _ in asked} >= {"paint", "race", "rating"}
    for job, png in asked:
        assert await painters.run(PATIENCE, job) == png


async def test_a_picture_outlives_a_painter_that_is_killed_while_it_paints(painters):
    first = await painters.run(PATIENCE, os.getpid)
    fatal_once = f"(os := __import__('os')).getpid() == {first} and os.kill({first}, 9) or b'png'"
    assert await pictures.paint(painters, Picture(partial(eval, fatal_once), "")) == b"png"


async def test_a_picture_that_kills_every_painter_is_given_up(painters):
    with pytest.raises(pictures.Unpainted):
        await pictures.paint(painters, Picture(partial(os._exit, 1), ""))
