import pytest

from tests.cogs.commands.tournaments.whole import run_and_check


@pytest.mark.parametrize("entrants", [2, 3, 5, *(pytest.param(n, marks=pytest.mark.slow) for n in (9, 32))])
@pytest.mark.parametrize("format_", ["swiss", "knockout", "league"])
async def test_it_ends_by_its_date_with_the_right_standings(club, format_, entrants):
    await run_and_check(club, "hubs", format_, entrants)


@pytest.mark.parametrize(
    ("game", "format_"), [("airport", "knockout"), ("aeropoly", "knockout"), ("jumbojet", "swiss")]
)
async def test_so_does_one_that_is_played_in_turns(club, game, format_):
    await run_and_check(club, game, format_, 3)
