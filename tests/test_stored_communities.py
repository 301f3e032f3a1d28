"""A release's tournaments, house rules, flight plans and bans open whole, and can be played to their end."""

import shutil
from pathlib import Path

import pytest

from bot.model.actors import Place
from games import record
from games.model import Refusal
from scripts import make_community_fixture as fixture
from scripts.make_community_fixture import HOUSE_RULES, SERVER, USERS
from scripts.make_fixtures import NOW, play_on

STORED = sorted(Path(__file__).parent.glob("fixtures/*/community.db"))


@pytest.fixture(params=STORED, ids=lambda path: path.parent.name)
async def virtual(request, tmp_path):
    virtual = fixture.VirtualService(Path(shutil.copy(request.param, tmp_path)), NOW + 600)
    await virtual.service.open()
    yield virtual
    await virtual.service.close()


@pytest.mark.parametrize("tournament_id", [fixture.SWISS, fixture.LEAGUE])
async def test_a_tournament_in_progress_ends_by_its_announced_date(virtual, tournament_id):
    tournaments = virtual.service.tournaments
    stored = await tournaments.get(SERVER, tournament_id)
    assert (stored.status, len(stored.entrants)) == ("running", len(USERS))
    assert any(table.session_id and not table.settled for table in stored.tables)
    await virtual.wait(stored.round_ends[-1] - virtual.now + 1)
    finished = await tournaments.get(SERVER, tournament_id)
    assert finished.status == "over"
    assert all(table.settled and not table.void for table in finished.tables)


async def test_a_game_keeps_its_house_rules_and_flight_plans_to_the_end(virtual):
    service = virtual.service
    view = await service.sessions.view(HOUSE_RULES, USERS[1].discord_id)
    assert view.session.config.flight_plans
    assert len(view.session.orders_of(1).plans[0].lines) == 2
    assert [airline.cash for airline in view.position.state.airlines] == [200_000] * 2
    await play_on(service, HOUSE_RULES, 10_000)
    file = record.read(await service.replays.export(HOUSE_RULES, USERS[0].discord_id))
    assert (file.ending, file.setup.house_rules["starting_cash"]) == ("played", 200_000)
    assert record.verify(file).not_replayed is None


async def test_a_servers_saved_rules_and_bans_still_hold(virtual):
    service = virtual.service
    assert [saved.name for saved in await service.house_rules.saved(SERVER)] == ["Rich uncle"]
    with pytest.raises(Refusal, match="banned"):
        await service.opening.lobby(Place(SERVER, 3002), "hubs", fixture.BANNED)
