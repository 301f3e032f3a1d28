"""A session is played and replayed under the rules that it began with."""

import json

import pytest

from bot.referee import moves, recording
from games import record, registry
from games.airport import actions as do
from games.airport.game import AIRPORT
from games.autoplay import Crew, next_move
from games.table import NewerRules, Table
from tests.bot.driver import A

LOAN = 50_000
FEE = 1_000


class DearerAirport(type(AIRPORT)):
    """A version 2 in which borrowing costs a fee."""

    version = 2

    def apply(self, state, seat, action, turn):
        super().apply(state, seat, action, turn)
        if action == do.BORROW:
            state.airlines[seat].cash -= FEE


def release_version_2(monkeypatch):
    monkeypatch.setitem(registry.RULES, ("airport", 2), DearerAirport())
    monkeypatch.setitem(registry.GAMES, "airport", registry.RULES["airport", 2])


def play_out(change):
    table = change.table
    while move := next_move(table, [Crew("captain")] * 2, "async", change.rng):
        recording.record(change, table.apply(move.seat, move.action))


@pytest.mark.parametrize(("version", "received"), [(1, LOAN), (2, LOAN - FEE)])
async def test_a_game_finishes_and_replays_at_the_prices_it_began_with(
    driver, monkeypatch, version, received
):
    if version == 2:
        release_version_2(monkeypatch)
    await driver.start(2, numbers={"rounds": 5})
    release_version_2(monkeypatch)
    seat = await driver.seat(A)
    before = (await driver.service.sessions.view(driver.id)).position.state.airlines[seat].cash
    after = (await driver.do(moves.act, A, do.BORROW)).position.state.airlines[seat].cash
    assert after - before == received

    await driver.do(play_out)
    file = record.read(await driver.service.replays.export(driver.id, A.discord_id))
    verdict = record.verify(file)
    assert (file.rules_version, verdict.not_replayed) == (version, None)
    assert list(verdict.standings) == file.standings


def test_a_position_in_an_older_shape_is_upgraded_and_a_newer_one_is_refused():
    class Reshaped(type(AIRPORT)):
        state_version = 2

        def upgrade(self, state, version):
            return {**state, "airlines": state.pop("carriers")}

    table, _ = Table.start(AIRPORT, AIRPORT.setup(2), b"seed")
    old = json.loads(table.dump())
    old["state"]["carriers"] = old["state"].pop("airlines")
    upgraded = Table.load(Reshaped(), json.dumps(old), b"seed")
    assert upgraded.state == table.state
    with pytest.raises(NewerRules):
        Table.load(AIRPORT, upgraded.dump(), b"seed")
