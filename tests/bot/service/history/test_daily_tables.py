from bot.model.history import Try
from bot.service.history.daily_tables import standings


def tries(**scores):
    return [Try(0, ord(name), name, False, score, None, "") for name, score in scores.items()]


def test_a_table_counts_distance_from_each_deals_best_and_not_the_scores():
    table = standings([(110, tries(a=100, c=20, d=None)), (70, tries(b=70, c=56))])
    assert [(row.rank, row.name, row.points, row.days) for row in table] == [
        (1, "b", 25, 1),
        (2, "a", 15, 1),
        (3, "c", 1 + 11, 2),
    ]
