from io import BytesIO

import pytest
from PIL import Image

from bot.service.tournaments import stages
from cogs.commands.tournaments import pages
from tests.bot.service.tournaments.records import table, tournament


@pytest.mark.parametrize(
    ("format_", "entrants", "size"),
    [("swiss", 25, 4), ("league", 17, 2), ("knockout", 2, 2), ("knockout", 37, 2), ("knockout", 70, 4)],
)
def test_at_every_stage_each_entrant_is_on_a_page_that_paints_and_names_them(format_, entrants, size):
    running = tournament(format_, entrants, size=size, rounds=8 if format_ == "knockout" else 2)
    stages.start(running, dict.fromkeys(running.entrants, 1000))
    while True:
        found = pages.of(running, viewer=1)
        assert {entrant for page in found for entrant in page.entrants} == set(running.entrants)
        assert all(f"P{entrant}" in page.picture.alt for page in found for entrant in page.entrants)
        if running.round == 1 or running.status == "over":
            assert Image.open(BytesIO(found[0].picture.paint())).size == (1600, 1200)
        if running.status == "over":
            break
        for seated in running.tables_in(running.round):
            seated.result = table(seated.entrants, list(range(1, len(seated.entrants) + 1))).result
        stages.close_round(running)
