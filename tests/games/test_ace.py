"""What must hold of the ace in every game."""

from copy import deepcopy
from random import Random

import pytest

from games import ace, hints
from games.autoplay import fly
from games.chance import derive_seed
from games.copying import copied
from games.jumbojet import actions as jumbo
from games.offers import AcceptOffer, DeclineOffer, MakeOffer
from games.registry import GAMES
from games.table import Table

every_game = pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)


def positions(game, setup, seed=1):
    """Yield the table and its next decision all through a game of captains."""
    table, rng = Table.start(game, setup, derive_seed("ace", seed))[0], Random(seed)
    while not table.state.over:
        decision = min((d for d in table.decisions if not d.held), key=lambda d: d.blocks)
        yield table, decision
        table.apply(decision.seat, fly(table, decision, "captain", rng))


def with_choice(game, count):
    tables = [
        Table.load(game, t.dump(), derive_seed("ace", 1))
        for t, d in positions(game, game.setup(3))
        if len(t.choices(d)) > 1
    ]
    return tables[:: -(-len(tables) // count)]


def weighed(table, decision):
    view = table.view(decision.seat)
    found = ace.options(table.game, view, decision, table.choices(decision))
    return ace.weigh(table.game, view, decision.seat, found, Random(7), samples=2)


@every_game
def test_the_secret_seed_makes_no_difference_and_thinking_changes_nothing(game):
    for table in with_choice(game, 4):
        before, decision = table.dump(), table.decisions[0]
        other = Table.load(game, before, derive_seed("another secret"))
        assert weighed(table, decision) == weighed(other, decision)
        assert fly(table, decision, ace.ACE, Random(1)) == fly(other, decision, ace.ACE, Random(1))
        assert table.dump() == before


@every_game
def test_a_copy_is_equal_and_shares_nothing_that_play_changes(game):
    for table, _ in positions(game, game.setup(2)):
        if table.state.turn == 0:
            copy, deep = copied(table.state), deepcopy(table.state)
    assert copy == deep != table.state


@every_game
@pytest.mark.parametrize("rules", ["standard", "printed"])
def test_aces_finish_a_game_with_legal_actions(game, rules):
    house_rules = game.house_rules.parse(rules).changes
    table, _ = Table.start(game, game.setup(2, house_rules=house_rules), derive_seed("legal", rules))
    rng = Random(1)
    for _ in range(600):
        if table.state.over:
            break
        decision = min((d for d in table.decisions if not d.held), key=lambda d: d.blocks)
        view = table.view(decision.seat)
        assert all(0 <= chance <= 1 for chance in ace.chances(game, view))
        choices = table.choices(decision)
        table.apply(
            decision.seat, ace.choose(game, view, decision, choices, rng, game.evaluation.quick_samples)
        )
    assert table.state.over


@every_game
def test_a_hint_can_be_played_and_is_no_worse_than_what_it_is_compared_with(game):
    for table in with_choice(game, 2):
        decision = table.decisions[0]
        hint = hints.hint(game, table.view(decision.seat), decision, Random(1))
        assert hint.other is None or hint.best.chance >= hint.other.chance - 0.01
        for action in hint.best.option:
            table.apply(decision.seat, action)
        assert decision not in table.decisions


def jumbo_table(*rights):
    """Three airlines that hold these cities. Seat 0 is to roll."""
    game = GAMES["jumbojet"]
    state = Table.start(game, game.setup(3), derive_seed("trades"))[0].state
    state.first = state.mover = 0
    for airline, cities in zip(state.airlines, rights, strict=False):
        airline.rights = {city: city for city in cities}
    return Table.imagined(game, state, derive_seed("trades"))


def answer(table, sender, offer):
    table.apply(sender, offer)
    decision = next(d for d in table.decisions if d.kind == "offer")
    return fly(table, decision, ace.ACE, Random(1))


def test_a_rivals_sealed_bid_makes_no_difference():
    verdicts = []
    for amount in (None, 200_000):
        table = jumbo_table(["ROM"], [], ["ATH", "LON"])
        table.apply(0, jumbo.OpenAuction(city="ROM"))
        table.apply(1, jumbo.Bid(auction=1, amount=amount))
        verdicts.append(weighed(table, next(d for d in table.decisions if d.kind == "bid")))
    assert verdicts[0] == verdicts[1]
    assert verdicts[0][0].option[0].amount, "the third city of a set is worth a bid"


@pytest.mark.parametrize(
    ("offer", "expected"),
    [
        (MakeOffer(to=1, take="ATH", price=1_000), DeclineOffer),
        (MakeOffer(to=1, give="PER", price=200_000), DeclineOffer),
        (MakeOffer(to=1, give="PER", take="ATH"), DeclineOffer),
        (MakeOffer(to=1, give="ROM", price=5_000), AcceptOffer),
        (MakeOffer(to=1, take="SYD", price=150_000), AcceptOffer),
    ],
)
def test_it_takes_a_bargain_and_declines_a_lopsided_offer(offer, expected):
    assert isinstance(answer(jumbo_table(["ROM", "PER"], ["ATH", "LON", "SYD"]), 0, offer), expected)


@pytest.mark.parametrize("game", [game for game in GAMES.values() if game.market], ids=lambda game: game.id)
def test_no_offer_that_it_accepts_lowers_its_chance(game):
    tried = 0
    for table, _ in positions(game, game.setup(2)):
        possible = (
            [a for a in table.anytime(0) if isinstance(a, MakeOffer)] if table.state.turn % 16 == 15 else []
        )
        for offer in possible[::5]:
            copy = Table.imagined(game, copied(table.state), b"")
            action, tried = answer(copy, 0, offer), tried + 1
            before = ace.chances(game, copy.state)[1]
            copy.apply(1, action)
            assert ace.chances(game, copy.state)[1] >= before * 0.98
    assert tried


def test_it_proposes_a_trade_that_pays_once_in_a_turn():
    table = jumbo_table(["CAI", "ROM"], ["NBO", "LIS"])
    offer = fly(table, table.decisions[0], ace.ACE, Random(1))
    assert offer.to == 1
    assert offer.give in ("CAI", "ROM")
    table.apply(0, offer)
    table.apply(1, DeclineOffer(offer=1))
    assert fly(table, table.decisions[0], ace.ACE, Random(1)) == jumbo.Roll()
