from images.kit.looks import winners


def test_nobody_is_crowned_without_a_rival_to_beat():
    assert [winners(ranks) for ranks in ([1], [1, 1], [2, 1], [1, 1, 3])] == [[], [], [1], [0, 1]]
