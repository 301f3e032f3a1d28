import hashlib
from collections import Counter

from games.chance import Chance, Deck, commitment
from games.model import Turn, ranks

SEED = bytes(range(16))


def test_a_draw_is_the_documented_hash_of_seed_stream_and_counter():
    chance = Chance(SEED)
    digests = [hashlib.sha256(SEED + b"dice:%d" % counter).hexdigest() for counter in range(20)]
    assert [chance.die() for _ in digests] == [int(digest, 16) % 6 + 1 for digest in digests]
    assert commitment(SEED) == "be45cb2605bf36bebde684841a28f0fd43c69850a3dce5fedba69928ee3a8991"


def test_dice_are_even():
    chance = Chance(SEED)
    counts = Counter(chance.die() for _ in range(12_000))
    # The 99.9th percentile of chi-squared with five degrees of freedom.
    assert sum((counts[face] - 2000) ** 2 / 2000 for face in range(1, 7)) < 20.5


def test_one_stream_does_not_disturb_another():
    plain, mixed = Chance(SEED), Chance(SEED)
    mixed.pick("cards", 50)
    assert [plain.die() for _ in range(9)] == [mixed.die() for _ in range(9)]


def test_cards_put_underneath_come_back_last_and_in_order():
    deck, chance = Deck(undrawn=[1, 2, 3]), Chance(SEED)
    deck.put_under(9)
    deck.put_under(8)
    drawn = [deck.draw(chance, "cards") for _ in range(5)]
    assert (sorted(drawn[:3]), drawn[3:]) == ([1, 2, 3], [9, 8])


def test_only_those_tied_for_the_highest_throw_again():
    rethrown = 0
    for number in range(30):
        turn = Turn(Chance(bytes([number])))
        first = turn.throw_for_start(players=4, dice=1)
        contenders = [0, 1, 2, 3]
        for throws in turn.events[0].rounds:
            assert [seat for seat, _ in throws] == contenders
            contenders = [seat for seat, throw in throws if throw == max(t for _, t in throws)]
        assert contenders == [first]
        rethrown += len(turn.events[0].rounds) > 1
    assert rethrown


def test_ties_share_a_rank_and_the_next_is_skipped():
    assert ranks([(5,), (9,), (9,), (1,)]) == [3, 1, 1, 4]
