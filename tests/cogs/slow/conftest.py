import pytest

from images.registry import PAINTERS


@pytest.fixture(autouse=True)
def _unpainted(monkeypatch):
    """No test here looks at a board, and painting them would take most of the time."""
    for painter in PAINTERS.values():
        monkeypatch.setattr(painter, "paint", lambda scene: b"a board")
