"""What any release stored must open whole in this one. The folders in `fixtures` are never rewritten."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from games import record
from games.registry import GAMES
from scripts.list_commands import leaves
from scripts.make_fixtures import PEOPLE, surface
from tests.cogs.simulator import reply

RELEASES = sorted(path.parent for path in Path(__file__).parent.glob("fixtures/*/holdshort.db"))
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


def adopt(database, sim):
    """Use the simulator's ids throughout. Gives channels by game, and games by seed."""
    with closing(sqlite3.connect(database)) as db, db:
        db.execute("UPDATE servers SET id = ?", (sim.guild.id,))
        by_server = """SELECT t.name FROM sqlite_schema AS t, pragma_table_info(t.name) AS c
            WHERE t.type = 'table' AND c.name = 'server_id'"""
        for (table,) in db.execute(by_server).fetchall():
            db.execute(f"UPDATE {table} SET server_id = ? WHERE server_id", (sim.guild.id,))
        for stored, person in zip(PEOPLE, sim.people, strict=False):
            db.execute(
                "UPDATE players SET discord_id = ? WHERE discord_id = ?", (person.id, stored.discord_id)
            )
        channels = {}
        for (session_id,) in db.execute("SELECT id FROM games WHERE mode = 'table'").fetchall():
            channels[session_id] = channel = sim.guild.create_text_channel(f"game-{session_id}")
            db.execute(
                "UPDATE games SET channel_id = ?1, home_id = ?1 WHERE id = ?2", (channel.id, session_id)
            )
        return channels, dict(db.execute("SELECT lower(hex(seed)), id FROM games"))


@pytest.mark.parametrize("game", GAMES)
def test_an_exported_game_of_each_kind_replays_to_the_same_result(release, game):
    file = record.read((release / f"{game}.json").read_bytes())
    verdict = record.verify(file)
    assert file.ending == "played"
    assert verdict.draws > 10
    assert verdict.not_replayed is None


async def test_every_command_control_and_setting_of_a_release_still_exists(sim, release):
    then = set((release / "surface.txt").read_text("utf-8").splitlines())
    assert then - surface(leaves(sim.env.bot.tree)) == set()


async def test_a_stored_database_opens_whole_and_its_games_in_progress_can_be_finished(
    sim, release, tmp_path, monkeypatch
):
    # The simulator gives a start five real seconds, and the old logs are packed within them.
    monkeypatch.setattr("bot.service.history.packing.PAUSE", 0)
    database = shutil.copy(release / "holdshort.db", tmp_path / "stored.db")
    channels, by_seed = adopt(database, sim)
    await sim.restart(database=database)

    assert "of 4" in reply(await sim.ada.slash(sim.channel, "leaderboard")).content
    for game in GAMES:
        frozen = json.loads((release / f"{game}.json").read_bytes())
        session_id = by_seed[frozen["seed"]]
        assert "Game over" in sim.posts(channels[session_id])[-1].content
        assert (
            json.loads(await sim.service.replays.export(session_id, sim.ada.id))["steps"] == frozen["steps"]
        )
        assert reply(await sim.ada.slash(channels[session_id], "game replay", turn=5)).attachments
        assert "Luck and choice" in reply(await sim.ada.slash(channels[session_id], "game review")).content

    running = [s for s in await sim.service.finder.of_user(sim.ada.id) if s.status == "playing"]
    assert sorted(session.game_id for session in running) == sorted([*GAMES, "hubs"])
    for session in running:
        sim.session_id, sim.table = session.id, channels.get(session.id)
        if sim.table:
            await sim.ada.slash(sim.table, "game board")
            assert sim.post.attachments
        assert (await sim.finish()).ending == "played"
        assert sim.table is None or "Game over" in sim.post.content
        assert record.verify(record.read(await sim.service.replays.export(session.id, sim.ada.id))).draws > 10
    assert "of 8" in reply(await sim.ada.slash(sim.channel, "leaderboard")).content
