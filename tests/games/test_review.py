from random import Random

import pytest

from games import ace
from games.airport import actions as airport
from games.autoplay import fly
from games.chance import derive_seed
from games.registry import GAMES
from games.review import review
from games.table import Table

SEED = derive_seed("review")


def logged(game, setup, choose=lambda table: None):
    """Play captains' moves as people's, apart from those that `choose` supplies."""
    table, rng, log = Table.start(game, setup, SEED)[0], Random(1), []
    while not table.state.over:
        decision = table.decisions[0]
        action = choose(table) or fly(table, decision, "captain", rng)
        table.apply(decision.seat, action)
        log.append((decision.seat, "person", action))
    return table, log


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_the_chances_end_at_the_result_and_luck_and_choices_add_up_to_the_change(game):
    setup = game.setup(2, options={"rounds": 4})
    table, log = logged(game, setup)
    found = review(game, setup, SEED, log, 0)
    assert [line[-1] for line in found.chances] == ace.chances(game, table.state)
    assert found.own_choices <= 0 <= found.rivals_choices
    change = found.chances[0][-1] - found.chances[0][0]
    assert found.luck + found.own_choices + found.rivals_choices == pytest.approx(change)
    for swing in found.swings:
        assert found.chances[swing.seat][swing.turn - 1 : swing.turn + 1] == [swing.before, swing.after]
    assert review(game, setup, SEED, log, None).slips == []


def test_a_blunder_is_the_costliest_decision_with_its_turn_and_the_rival_is_seen_to_gain():
    game, waste = GAMES["airport"], airport.OrderJets(count=8)
    setup, turns = game.setup(2, options={"rounds": 3}), []

    def blunder(table):
        if (
            (table.state.round, table.state.current) == (2, 0)
            and not turns
            and waste in table.choices(table.decisions[0])
        ):
            turns.append(table.state.turn + 1)
            return waste
        return None

    _, log = logged(game, setup, blunder)
    worst = review(game, setup, SEED, log, 0).slips[0]
    assert [worst.turn] == turns
    assert worst.played[0] == waste
    assert waste not in worst.better
    assert worst.cost > 0.1
    assert review(game, setup, SEED, log, 1).rivals_choices > 0.1


def test_what_the_captain_played_for_someone_is_not_held_against_them():
    game = GAMES["hubs"]
    _, log = logged(
        game,
        game.setup(1),
        lambda table: table.choices(table.decisions[0])[-1] if table.state.turn < 6 else None,
    )
    assert review(game, game.setup(1), SEED, log, 0).own_choices < 0
    covered = [(seat, "cover", action) for seat, _, action in log]
    assert review(game, game.setup(1), SEED, covered, 0).own_choices == 0
