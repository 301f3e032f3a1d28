"""Each format with 32 entrants, which is too slow for the test suite. Run this file with `pytest`."""

import pytest

from tests.cogs.commands.tournaments.club import Club
from tests.cogs.commands.tournaments.whole import run_and_check

pytest_plugins = ["tests.conftest", "tests.cogs.commands.tournaments.conftest"]


@pytest.mark.parametrize("format_", ["swiss", "knockout", "league"])
async def test_it_ends_by_its_date_with_the_right_standings(club: Club, format_: str) -> None:
    await run_and_check(club, "hubs", format_, 32)
