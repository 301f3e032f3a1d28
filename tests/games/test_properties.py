"""What must hold in every game, checked over seeded random play at every size, length and kind of rules."""

from collections import Counter
from random import Random

import pytest

from games.autoplay import Crew, advance, fly, time_out
from games.chance import derive_seed, draw_value
from games.model import NOBODY, CashChanged, IllegalAction
from games.registry import GAMES
from games.table import Table, dump_view, load_view, visible

RANDOM_STEPS = 250
"""Random pilots can dawdle for thousands of turns, so captains finish each game after this many steps."""


def random_setup(game, seed):
    rng = Random(f"{game.id}:{seed}")
    house_rules = {rule.id: rng.choice(rule.settings) for rule in game.house_rules.rules.values()}
    return game.setup(rng.choice(game.players), house_rules=house_rules)


VARIED = [game for game in GAMES.values() if game.house_rules.rules]
HOUSE_TABLES = [
    pytest.param(game, setup, id=f"{game.id}-{name}")
    for game in VARIED
    for name, setup in (
        ("printed", game.setup(3, house_rules=game.house_rules.printed)),
        ("house-1", random_setup(game, 1)),
        ("house-2", random_setup(game, 2)),
    )
]


def standard(game, players, length):
    return pytest.param(game, game.setup(players, length), id=f"{game.id}-{players}-{length}")


def extremes(game):
    """Return the smallest table and the largest, at different lengths."""
    lengths = list(game.lengths)
    return [standard(game, game.players[0], lengths[-1]), standard(game, game.players[-1], lengths[0])]


TABLES = [
    standard(g, players, length) for g in GAMES.values() for players in g.players for length in g.lengths
]
every_table = pytest.mark.parametrize(("game", "setup"), TABLES + HOUSE_TABLES)
some_tables = pytest.mark.parametrize(
    ("game", "setup"), [table for game in GAMES.values() for table in extremes(game)] + HOUSE_TABLES
)
"""For the properties that are costly to check at each step."""


def seed_of(setup):
    return derive_seed("properties", setup.players, setup.length)


def moves(table, rng):
    """Random legal moves, with any-time actions among them, and then the captains' to the end."""
    for count in range(50_000):
        if table.state.over:
            return
        decision = rng.choice([decision for decision in table.decisions if not decision.held])
        seat = rng.randrange(len(table.acts))
        if count >= RANDOM_STEPS:
            yield decision.seat, fly(table, decision, "captain", rng)
        elif rng.random() < (0.01 if table.game.simultaneous else 0.15) and (extras := table.anytime(seat)):
            yield seat, rng.choice(extras)
        else:
            yield decision.seat, fly(table, decision, "random", rng)
    pytest.fail("the game did not end")


def play_afresh(game, setup):
    table, opening = Table.start(game, setup, seed_of(setup))
    return table, [opening, *(table.apply(*move) for move in moves(table, Random(1)))]


_PLAYED = {}


def played(game, setup):
    """One game for all the tests that only read it."""
    key = game.id, setup.model_dump_json()
    if key not in _PLAYED:
        _PLAYED[key] = play_afresh(game, setup)
    return _PLAYED[key]


@every_table
def test_every_game_ends_with_a_winner_and_no_open_decision(game, setup):
    table, _ = played(game, setup)
    standings = game.standings(table.view())
    assert len(standings) == setup.players
    assert min(standing.rank for standing in standings) == 1
    assert {stat for s in standings for stat in s.stats} <= {stat.id for stat in game.statistics}
    assert table.decisions == table.state.offers == []


@some_tables
def test_legal_actions_always_apply(game, setup):
    table, _ = Table.start(game, setup, seed_of(setup))
    rng = Random(2)
    for _, move in zip(range(RANDOM_STEPS), moves(table, rng), strict=False):
        saved = table.dump()
        legal = [(d.seat, action) for d in table.decisions for action in table.choices(d)]
        extras = [(move[0], action) for action in table.anytime(move[0])]
        for seat, action in rng.sample(legal, min(2, len(legal))) + rng.sample(extras, min(1, len(extras))):
            copy = Table.load(game, saved, seed_of(setup))
            copy.apply(seat, action)
            assert copy.acts[seat] == table.acts[seat] + 1
        table.apply(*move)


@some_tables
def test_a_refused_action_changes_nothing_and_what_is_not_listed_is_refused(game, setup):
    pool = list({step.action: None for step in played(game, setup)[1][1:]})
    table, _ = Table.start(game, setup, seed_of(setup))
    rng, refused = Random(3), 0
    for _, move in zip(range(RANDOM_STEPS), moves(table, rng), strict=False):
        saved = table.dump()
        for seat in (move[0], move[0], rng.randrange(setup.players)):
            action = rng.choice(pool)
            asked = [d for d in table.decisions if d.seat == seat and action.is_for(d)]
            if (
                not action.answers
                or any(action in table.choices(d) or game.bounds(table.view(seat), d) for d in asked)
                or action in game.anytime(table.view(seat), seat)
            ):
                continue
            with pytest.raises(IllegalAction, match=r"\w.*[.!?]$"):
                table.apply(seat, action)
            refused += 1
        assert table.dump() == saved
        table.apply(*move)
    assert refused


@some_tables
def test_state_survives_saving_and_loading_at_every_step(game, setup):
    original, steps = played(game, setup)
    table, _ = Table.start(game, setup, seed_of(setup))
    for step in steps[1:]:
        table = Table.load(game, table.dump(), seed_of(setup))
        action = game.action_codec.validate_json(step.action.model_dump_json())
        assert table.apply(step.seat, action) == step
        assert game.event_codec.validate_json(game.event_codec.dump_json(step.events)) == step.events
    assert table.dump() == original.dump()
    assert load_view(game, dump_view(game, table.view())) == original.view()


@some_tables
def test_the_same_seed_and_actions_give_the_same_game_and_every_draw_checks(game, setup):
    _, steps = played(game, setup)
    assert play_afresh(game, setup)[1] == steps
    draws = [draw for step in steps for draw in step.draws]
    assert draws
    assert all(draw[3] == draw_value(seed_of(setup), *draw[:3]) for draw in draws)


@some_tables
def test_every_change_of_cash_has_its_event_and_decision_ids_are_never_reused(game, setup):
    table, _ = Table.start(game, setup, seed_of(setup))
    closed = set()
    for move in moves(table, Random(4)):
        cash, before, turn = list(game.cash(table.state)), set(table.decisions), table.state.turn
        told = Counter()
        for event in table.apply(*move).events:
            if isinstance(event, CashChanged):
                told[event.seat] += event.amount
        assert list(game.cash(table.state)) == [was + told[seat] for seat, was in enumerate(cash)]
        assert all(amount >= 0 for amount in game.cash(table.state))
        assert table.state.turn >= turn
        closed |= {decision.id for decision in before - set(table.decisions)}
        assert not closed & {decision.id for decision in table.decisions}
        assert max(Counter(d.seat for d in table.decisions if d.blocks).values(), default=0) <= 1


@some_tables
def test_no_view_holds_the_seed_or_depends_on_a_rivals_secret_choice(game, setup):
    table, _ = Table.start(game, setup, seed_of(setup))
    rng = Random(5)
    for _, (seat, action) in zip(range(RANDOM_STEPS), moves(table, rng), strict=False):
        saved = table.dump()
        assert seed_of(setup).hex().encode() not in saved
        rivals = [a for d in table.decisions if d.seat == seat for a in table.choices(d)]
        others = [a for a in rivals if a.type == action.type and a != action]
        step = table.apply(seat, action)
        if not others or not step.events or visible(step.events, None):
            continue
        twin = Table.load(game, saved, seed_of(setup))
        if visible(twin.apply(seat, rng.choice(others)).events, None):
            continue
        for onlooker in (None, *(other for other in range(setup.players) if other != seat)):
            assert twin.view(onlooker) == table.view(onlooker)


@some_tables
def test_any_stretch_of_events_can_be_told(game, setup):
    table, steps = played(game, setup)
    names = [f"Player {seat}" for seat in range(setup.players)]
    events = [event for step in steps for event in step.events]
    stretches = [events, *(step.events for step in steps), [e for e in events if e.seat == 0]]
    lines = [line for stretch in stretches for line in game.narrate(stretch, table.view(), names)]
    assert lines
    assert all(line.strip() and len(line) < 700 and "None" not in line for line in lines)


@some_tables
def test_a_line_lists_the_seats_that_it_names(game, setup):
    table, steps = played(game, setup)
    names = [f"Player {seat}" for seat in range(setup.players)]
    events = [event for step in steps for event in step.events]
    for stretch in (events, *(events[at : at + 30] for at in range(0, min(len(events), 900), 30))):
        for line in game.story(stretch, table.view(), names):
            named = {seat for seat, name in enumerate(names) if name in line.text}
            assert set(line.seats) - {NOBODY} == named, line


@every_table
def test_every_reason_for_a_change_of_cash_has_a_wording(game, setup):
    _, steps = played(game, setup)
    reasons = {event.reason for step in steps for event in step.events if isinstance(event, CashChanged)}
    assert reasons <= set(game.cash_reasons)


@pytest.mark.parametrize("game", VARIED, ids=lambda game: game.id)
def test_games_end_under_many_random_sets_of_house_rules(game):
    assert all(play_afresh(game, random_setup(game, seed))[0].state.over for seed in range(3, 13))


@pytest.mark.parametrize("rules", ["standard", "printed"])
@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_pilots_leave_the_view_alone_and_any_decision_can_time_out(game, rules):
    setup = game.setup(max(game.players[0], 2), house_rules=game.house_rules.named[rules].changes)
    table, _ = Table.start(game, setup, seed_of(setup))
    rng = Random(6)
    for _, move in zip(range(RANDOM_STEPS), moves(table, rng), strict=False):
        saved = table.dump()
        decision = rng.choice([decision for decision in table.decisions if not decision.held])
        answers = [fly(table, decision, pilot, rng) for pilot in game.pilots]
        answers.append(time_out(table, decision, rng).action)
        for answer in game.kind[decision.kind].answers:
            answers.append(answer.choose(table.view(decision.seat), decision, table.choices(decision)))
        assert table.dump() == saved
        for answer in filter(None, answers):
            Table.load(game, saved, seed_of(setup)).apply(decision.seat, answer)
        table.apply(*move)


@pytest.mark.parametrize("game", GAMES.values(), ids=list(GAMES))
def test_automatic_play_stops_at_its_turn_limit(game):
    setup = game.setup(game.players[-1])
    table, _ = Table.start(game, setup, seed_of(setup))
    steps = list(advance(table, [Crew("captain")] * setup.players, "async", Random(7), turns=5))
    assert steps[-1].turn >= 5 > steps[-2].turn
