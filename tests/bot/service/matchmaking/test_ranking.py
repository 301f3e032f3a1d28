from bot.model.preferences import Preferences
from bot.model.seats import SeatRecord
from bot.model.session import Config, Session
from bot.service.matchmaking.ranking import best_first, waking_hours

NOW = 1_800_000_000 // 86400 * 86400
LONDON, PARIS, TOKYO = (Preferences(zone=zone) for zone in ("Europe/London", "Europe/Paris", "Asia/Tokyo"))


def order(tables, points=None):
    """Rank tables of (preferences of each seat), opened in that order, for player 99 in London."""
    sessions = [
        Session(
            id=number,
            server_id=1,
            game_id="airport",
            created_at=number,
            config=Config(length="standard"),
            seats=[SeatRecord(name="A", discord_id=1, player_id=number, preferences=own) for own in seats],
        )
        for number, seats in enumerate(tables)
    ]
    ratings = {("airport", player): rating for player, rating in (points or {}).items()}
    return [session.id for session in best_first(sessions, 99, LONDON, ratings, NOW)]


def test_waking_hours_follow_quiet_hours_then_the_zone_and_are_otherwise_all():
    assert waking_hours(Preferences(quiet=(0, 20 * 60)), NOW) == {20, 21, 22, 23}
    assert waking_hours(LONDON, NOW) == set(range(7, 23))
    assert len(waking_hours(Preferences(), NOW)) == 24


def test_shared_waking_hours_come_before_rating_and_wait():
    assert order([[TOKYO], [PARIS]], {1: 1900}) == [1, 0]


def test_a_table_is_as_far_away_as_its_furthest_player():
    assert order([[LONDON, TOKYO], [PARIS]]) == [1, 0]


def test_similar_rating_comes_before_wait():
    assert order([[LONDON], [PARIS]], {0: 1000, 1: 1550, 99: 1600}) == [1, 0]


def test_an_hour_or_a_few_points_do_not_outweigh_the_longest_wait():
    assert order([[PARIS], [LONDON]], {0: 1100}) == [0, 1]
