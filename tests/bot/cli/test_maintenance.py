import time
from pathlib import Path

import pytest

from tests.bot.store.sqlite.files import made, note, notes, opened

DB = Path("games.db")


async def test_a_backup_into_a_folder_is_dated_and_can_be_restored(holdshort, tmp_path):
    await made(DB, "early")
    (folder := tmp_path / "nightly").mkdir()
    assert holdshort("backup", folder).code == 0
    (copy,) = folder.glob("holdshort-20*Z.db")
    await made(DB, "late")
    code, out, _ = holdshort("restore", copy)
    assert (code, notes(DB)) == (0, ["early"])
    assert notes(out.split("30 days: ")[1].strip()) == ["early", "late"]


@pytest.mark.parametrize("command", [["backup", "copy.db"], ["health"]])
def test_a_missing_database_is_reported_and_not_made(holdshort, tmp_path, command):
    code, _, err = holdshort(*command)
    assert code == 1
    assert f"no database at {tmp_path / DB}" in err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("age", "code", "said"),
    [(None, 1, "not reached Discord"), (40, 0, "Healthy"), (600, 1, "no heartbeat for 10 minutes")],
)
async def test_health_goes_by_the_heartbeat(holdshort, age, code, said):
    async with opened(DB) as db:
        if age:
            await note(db, "alive_at", time.time() - age)
        ran = holdshort("health")
    assert ran.code == code
    assert said in ran.out + ran.err


async def test_a_bot_that_has_just_stopped_is_not_healthy(holdshort):
    async with opened(DB) as db:
        await note(db, "alive_at", time.time())
    code, _, err = holdshort("health")
    assert code == 1
    assert "no bot is running" in err


def test_make_run_is_told_whether_there_is_a_token(holdshort):
    assert holdshort("mode").out == "demo\n"
    Path(".env").write_text("DISCORD_TOKEN=sample", "utf-16")
    assert holdshort("mode").out == "discord\n"
