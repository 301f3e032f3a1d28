"""These tests start real processes, from an empty folder.

They run the checkout, or, for `make install-check`, what is installed in the environment `INSTALLED_IN`.
"""

import os
import sys
from pathlib import Path
from subprocess import PIPE, Popen

import pytest


@pytest.fixture
def python(blank_host, monkeypatch, tmp_path):
    monkeypatch.setenv("HOLDSHORT_DB", str(tmp_path / "games.db"))
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    if venv := os.environ.get("INSTALLED_IN"):
        monkeypatch.delenv("PYTHONPATH", raising=False)
        return Path(venv, "bin", "python")
    monkeypatch.setenv("PYTHONPATH", str(Path(__file__).parents[4]))
    return Path(sys.executable)


@pytest.fixture
def start(python):
    """Starts `holdshort` with these arguments."""
    command = [python.with_name("holdshort")] if "INSTALLED_IN" in os.environ else [python, "-m", "bot"]
    processes = []

    def start(*arguments):
        processes.append(Popen([*command, *map(str, arguments)], stdout=PIPE, stderr=PIPE, text=True))
        return processes[-1]

    yield start
    for process in processes:
        with process:
            process.kill()
