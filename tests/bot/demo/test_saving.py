import pytest
from simcord.backend import Backend

from bot.demo.saving import SavedServer
from bot.errors import HostError


def test_a_database_that_the_demo_did_not_make_is_refused_and_left_alone(tmp_path):
    db = tmp_path / "real.db"
    db.write_bytes(b"games")
    with pytest.raises(HostError, match="was not made by the demo"):
        SavedServer(db)
    assert (list(tmp_path.iterdir()), db.read_bytes()) == ([db], b"games")


def test_a_folder_is_refused_as_a_database(tmp_path):
    with pytest.raises(HostError, match="is a folder"):
        SavedServer(tmp_path)


def test_a_damaged_save_is_named(tmp_path):
    db = tmp_path / "demo.db"
    SavedServer(db)
    db.write_bytes(b"games")
    (tmp_path / "demo.db.demo" / "server.json").write_text("{")
    with pytest.raises(HostError, match=r"server\.json cannot be read"):
        SavedServer(db).load(Backend())


def test_deleting_the_database_starts_afresh(tmp_path):
    SavedServer(tmp_path / "demo.db").save(Backend(), ahead=3600)
    assert SavedServer(tmp_path / "demo.db").load(Backend()) == 0
