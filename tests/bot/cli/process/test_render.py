import os

import pytest
from PIL import Image

from games.registry import GAMES


@pytest.mark.parametrize("game", GAMES if "INSTALLED_IN" in os.environ else ["airport"])
def test_the_fonts_maps_and_boards_are_found_from_any_folder(start, game):
    process = start("render", game, "--turn", 1)
    assert process.communicate(timeout=60)[1] == ""
    with Image.open("board.png") as picture:
        assert picture.size == (1600, 1200)
