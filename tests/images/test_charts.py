from io import BytesIO

import pytest
from PIL import Image

from images import charts
from images.kit import theme

FACTS = [("Rating", "1000")]
LINE = Image.new("RGB", (1, 1), theme.ACCENT).getpixel((0, 0))
LEFT_OF_THE_AIRCRAFT = (200, 320, 1300, 1100)


def height_of_the_line(history):
    plot = Image.open(BytesIO(charts.rating("Ada", history, FACTS))).convert("RGB").crop(LEFT_OF_THE_AIRCRAFT)
    rows = [y for y in range(plot.height) for x in range(0, plot.width, 4) if plot.getpixel((x, y)) == LINE]
    return max(rows) - min(rows)


def test_a_short_history_is_charted_game_by_game_and_a_long_one_as_its_trend():
    up_and_down = [1100, 900]
    assert height_of_the_line([1000, *up_and_down * 10, 1000]) > 600
    assert height_of_the_line([1000, *up_and_down * 200, 1000]) == pytest.approx(10, abs=2)


@pytest.mark.parametrize(("value", "shown"), [(800_000, "800k"), (1_000_000, "1M"), (1_200_000, "1.2M")])
def test_an_axis_writes_millions_as_the_boards_do(value, shown):
    assert charts._format_tick(value, 200_000) == shown
