import pytest

from bot.model import durations
from games.registry import GAMES


@pytest.mark.parametrize(
    "game", [game for game in GAMES.values() if not game.simultaneous], ids=lambda g: g.id
)
def test_every_length_and_number_of_players_of_a_game_in_turns_is_measured(game):
    for length in game.lengths:
        for users in game.players:
            found = durations.days(game.id, length, users)
            assert 0 < found.median <= found.nine_in_ten
