from benchmarks.community import Habits, simulate


async def test_four_weeks_of_a_small_server_with_two_restarts_and_members_who_vanish():
    found = await simulate(
        Habits(members=6, games=("jumbojet", "hubs", None), appetite=0.05, daily=0.03), seed=1
    )
    assert found.faults == []
    assert found.endings["played"] >= 3
    assert found.pings > 20
    assert found.feed_posts > 10
