import logging
import shutil
from pathlib import Path

import pytest

from bot.service.app import Service
from bot.service.history import packing
from bot.store.queries import steps
from fake_discord.offline import Offline
from scripts.make_fixtures import PEOPLE
from tests.bot.store.sqlite.files import sql

RELEASE = Path(__file__).parents[3] / "fixtures" / "1.0" / "holdshort.db"
UNPACKED = "SELECT DISTINCT id FROM games JOIN steps ON game_id = id WHERE status = 'over'"


async def all_that_reads_the_log(service, session_id, discord_id):
    view = await service.runner.view(session_id, discord_id)
    replay = await service.replays.load(session_id, discord_id)
    return [
        await service.runner.ask(session_id, lambda change: change.secrets),
        await steps.read(service.db.reader, session_id, views=True),
        await steps.read(service.db.reader, session_id, after=3, upto=9),
        [(replay.state(turn), replay.events(turn)) for turn in range(len(replay.turns))],
        await service.replays.export(session_id, discord_id),
        await service.replays.outcome(view.session),
        await service.recaps.of(view, 0),
        await service.privacy.export(discord_id),
        await service.privacy.summary(discord_id),
        await service.profiles.of(view.session.server_id, discord_id),
    ]


async def test_a_game_is_packed_an_hour_after_its_end_and_reads_the_same(sim):
    await sim.start("jumbojet")
    await sim.finish()
    async with sim.service.db.transaction() as db:
        await db.execute("UPDATE steps SET agent = 'person', took = number / 7.0 WHERE number > 1")
    before = await all_that_reads_the_log(sim.service, sim.session_id, sim.ada.id)
    assert before[-1].reply_time
    assert before[-2]["moves"]
    await sim.env.advance_time(packing.PACKED_AFTER + 1)
    assert sql(sim.service.db.path, "SELECT count(*), (SELECT snapshot FROM games) FROM steps") == [(0, None)]
    assert await all_that_reads_the_log(sim.service, sim.session_id, sim.ada.id) == before


async def opened(path):
    service = Service(path, Offline())
    await service.open()
    return service


async def pack_next(service):
    """Serve the backlog's timer; return whether there was one."""
    for (ref,) in sql(service.db.path, "SELECT ref FROM timers WHERE kind = 'backlog'"):
        await service.packer.pack_backlog(ref)
        return True
    return False


async def test_the_games_that_ended_under_1_0_are_packed_across_restarts_and_read_the_same(tmp_path):
    path, ada = Path(shutil.copy(RELEASE, tmp_path)), PEOPLE[0].discord_id
    service = await opened(path)
    finished = [id_ for (id_,) in sql(path, f"{UNPACKED} AND mode = 'table'")]
    before = [await all_that_reads_the_log(service, id_, ada) for id_ in finished]
    running = sql(path, "SELECT steps.* FROM games JOIN steps ON game_id = id WHERE status != 'over'")
    while await pack_next(service):
        await service.close()
        service = await opened(path)
    assert len(finished) == 4
    assert [await all_that_reads_the_log(service, id_, ada) for id_ in finished] == before
    assert sql(path, "SELECT * FROM steps") == running
    await service.close()


@pytest.mark.parametrize("damage", ["view = x'00'", "view = 'text'", "events = x'ff'", "events = x'41'"])
async def test_a_damaged_log_is_left_as_it_is_and_holds_up_no_other(tmp_path, damage, caplog):
    path = Path(shutil.copy(RELEASE, tmp_path))
    damaged = max(sql(path, UNPACKED))
    sql(path, f"UPDATE steps SET {damage} WHERE game_id = {damaged[0]} AND number = 1")
    sql(path, f"DELETE FROM steps WHERE game_id != {damaged[0]} AND number > 2")
    service = await opened(path)
    with caplog.at_level(logging.WARNING):
        while await pack_next(service):
            pass
    await service.close()
    assert sql(path, UNPACKED) == [damaged]
    assert "is left as it is" in caplog.text
