import shutil
from pathlib import Path

from bot.store.queries import profiles
from tests.bot.store.sqlite.files import opened, sql

RELEASE = Path(__file__).parents[3] / "fixtures" / "1.0" / "holdshort.db"
TOTALS = ("tallies", "rivalries", "extremes")


async def test_the_upgrade_gives_the_totals_that_counting_each_game_as_it_ended_would(tmp_path):
    async with opened(Path(shutil.copy(RELEASE, tmp_path))) as db:
        upgraded = [sql(db.path, f"SELECT * FROM {table}") for table in TOTALS]
        async with db.transaction() as writer:
            for table in TOTALS:
                await writer.execute(f"DELETE FROM {table}")
            for (session_id,) in sql(db.path, "SELECT id FROM games"):
                await profiles.count_session(writer, session_id)
        assert all(upgraded)
        assert [sql(db.path, f"SELECT * FROM {table}") for table in TOTALS] == upgraded

        ((server, player),) = sql(db.path, "SELECT server_id, min(player_id) FROM tallies")
        rated = sql(
            db.path, f"SELECT overall FROM rating_changes WHERE player_id = {player} ORDER BY game_id"
        )
        assert await profiles.rating_history(db.reader, server, player) == [points for (points,) in rated]


async def test_a_voided_game_leaves_a_profile_as_it_was_before_that_game(sim):
    await sim.start("jumbojet")
    await sim.finish()
    before = await sim.service.profiles.of(sim.guild.id, sim.ada.id)
    await sim.start("jumbojet", 3)
    voided = await sim.finish()
    both = await sim.service.profiles.of(sim.guild.id, sim.ada.id)
    assert (both.tallies[0].games, len(both.history), len(both.rivalries)) == (2, 2, 2)
    await sim.service.ratings.void(voided)
    assert await sim.service.profiles.of(sim.guild.id, sim.ada.id) == before
