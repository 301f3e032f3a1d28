import math
from itertools import combinations

import pytest

from images.kit import theme

# Machado, Oliveira and Fernandes (2009), at full severity, on linear RGB.
VISION = {
    "typical": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protanopia": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deuteranopia": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritanopia": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
TO_CONES = ((0.4122, 0.5363, 0.0514), (0.2119, 0.6807, 0.1074), (0.0883, 0.2817, 0.6300))
TO_OKLAB = ((0.2105, 0.7936, -0.0041), (1.9780, -2.4286, 0.4506), (0.0259, 0.7828, -0.8087))
JUST_NOTICEABLE = 0.02


def times(matrix, vector):
    return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix]


def linear(colour):
    return [v / 255 / 12.92 if v <= 10 else ((v / 255 + 0.055) / 1.055) ** 2.4 for v in theme.rgb(colour)]


def seen(colour, vision):
    clipped = [min(max(v, 0), 1) for v in times(VISION[vision], linear(colour))]
    return times(TO_OKLAB, [v ** (1 / 3) for v in times(TO_CONES, clipped)])


def contrast(*pair):
    dark, light = sorted(times([(0.2126, 0.7152, 0.0722)], linear(colour))[0] for colour in pair)
    return (light + 0.05) / (dark + 0.05)


@pytest.mark.parametrize("vision", VISION)
def test_liveries_are_five_noticeable_steps_apart(vision):
    for a, b in combinations(theme.LIVERIES, 2):
        assert math.dist(seen(a.colour, vision), seen(b.colour, vision)) >= 5 * JUST_NOTICEABLE, (a, b)


@pytest.mark.parametrize("mark", ["letter", "shape", "emoji"])
def test_eight_liveries_differ_in_more_than_colour(mark):
    assert len({getattr(livery, mark) for livery in theme.LIVERIES}) == 8


def test_text_meets_the_wcag_contrast_for_large_type():
    pairs = [(livery.ink, livery.colour) for livery in theme.LIVERIES]
    pairs += [(theme.INK, pastel) for pastel in theme.PASTELS]
    pairs += [(ink, theme.RAISED) for ink in (theme.MUTED, theme.GOOD, theme.BAD, theme.ACCENT)]
    pairs += [(ink, theme.PAPER) for ink in (theme.INK_MUTED, theme.INK_GOOD, theme.INK_BAD)]
    assert min(contrast(*pair) for pair in [*pairs, (theme.FAINT, theme.PANEL)]) >= 3
