import pytest


@pytest.fixture(autouse=True)
def _unpainted(unpainted):
    """No test here looks at a board, and painting them would take most of the time."""
