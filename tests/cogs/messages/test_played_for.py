import pytest

from bot.model.log import StepSummary
from cogs.messages import played_for
from games import offers
from games.registry import GAMES


def test_each_kind_of_move_is_told_once_in_plain_words():
    told = [StepSummary(n, 0, "cover", action, "[]") for n, action in enumerate(("place", "place", "roll"))]
    assert played_for.all_lines(GAMES["airport"], told, ["Ada"]) == [
        "-# 🧑‍✈️ The captain played for Ada: placed a jet, rolled"
    ]


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_every_action_has_words_of_its_own(game):
    deeds = [action.past_tense for action in (*game.actions, *offers.ACTIONS)]
    assert len(set(deeds)) == len(deeds)
