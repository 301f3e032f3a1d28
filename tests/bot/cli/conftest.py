from typing import NamedTuple

import pytest

from bot.cli import main


class Ran(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def holdshort(blank_host, capsys, monkeypatch, tmp_path):
    """Runs the command in an empty folder, with no token and a database of its own."""
    monkeypatch.setenv("HOLDSHORT_DB", str(tmp_path / "games.db"))

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Ran(stop.value.code, *capsys.readouterr())

    return run
