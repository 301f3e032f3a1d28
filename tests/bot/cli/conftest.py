import os
from typing import NamedTuple

import pytest

from bot.cli import main


class Ran(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture
def holdshort(capsys, monkeypatch, tmp_path):
    """Runs the command in an empty folder, with no token and a database of its own."""
    monkeypatch.chdir(tmp_path)
    for name in [name for name in os.environ if name.upper().startswith(("HOLDSHORT_", "DISCORD_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("HOLDSHORT_DB", str(tmp_path / "games.db"))

    def run(*arguments):
        with pytest.raises(SystemExit) as stop:
            main([str(argument) for argument in arguments])
        return Ran(stop.value.code, *capsys.readouterr())

    return run
