"""Nobody wins by the clock or by a trick, and no slip is final."""

import pytest

from tests.cogs.simulator import press, reply

MINUTE, HOUR, DAY = 60, 3600, 24 * 3600


async def duel(sim, game="airport", players=2, **options):
    """Start a game, and return whoever is to move and their rival."""
    await sim.start(game, players, **options)
    mover = await sim.mover()
    return mover, next(person for person in (sim.ada, sim.ben, *sim.people[2:]) if person is not mover)


async def said(person, sim, command, **options):
    return reply(await person.slash(sim.table, command, **options)).content


async def misses(sim):
    return sum(seat.misses for seat in (await sim.session()).seats)


async def test_resuming_a_live_game_alone_starts_no_short_clock_on_the_rival(sim):
    sleeper, rival = await duel(sim, pace="live")
    for person in (sleeper, rival):
        await person.slash(sim.table, "game pause")
    await sim.env.advance_time(5 * MINUTE)
    await rival.slash(sim.table, "game resume")
    await sim.env.advance_time(12 * HOUR - MINUTE)
    assert await misses(sim) == 0
    await sim.env.advance_time(2 * MINUTE)
    assert await misses(sim) == 1


async def test_a_short_clock_starts_once_its_player_shows_up(sim):
    sleeper, rival = await duel(sim, pace="live")
    for person in (sleeper, rival):
        await person.slash(sim.table, "game pause")
    await rival.slash(sim.table, "game resume")
    await sim.env.advance_time(HOUR)
    await sleeper.slash(sim.table, "game pace", pace="async")
    await sim.env.advance_time(3 * MINUTE + 1)
    assert await misses(sim) == 1


@pytest.mark.parametrize("wait", ["long clock", "away"])
async def test_whoever_kept_the_table_waiting_starts_no_short_clock_on_a_rival(sim, wait):
    mover, sleeper = await duel(sim, deadline="5 min")
    board = sim.post
    if wait == "away":
        await mover.slash(sim.table, "away", length="1 day")
    else:
        for person in (mover, sleeper):
            await person.slash(sim.table, "game pause")
        await sleeper.slash(sim.table, "game resume")
    await sim.env.advance_time(8 * HOUR)
    await press(mover, board, "DAL-MIA")
    assert await sim.mover() is sleeper
    await sim.env.advance_time(12 * HOUR - 2 * MINUTE)
    assert await misses(sim) == 0
    await sim.env.advance_time(3 * MINUTE)
    assert await misses(sim) == 1


async def test_a_proposal_of_live_pace_cannot_be_taken_up_a_day_late(sim):
    mover, rival = await duel(sim, deadline="3d")
    await mover.slash(sim.table, "game pace", pace="live")
    proposal = sim.post
    await sim.env.advance_time(DAY)
    assert "no longer open" in reply(await rival.click(proposal, label="Agree")).content
    assert (await sim.session()).config.pace == "async"


@pytest.mark.parametrize(
    "harsher",
    [
        {"deadline": "5 min"},
        {"casual": False},
        {"pace": "live"},
        {"length": "classic"},
        {"rounds": "1"},
        {"time_limit": "5 min"},
    ],
)
async def test_harsher_terms_need_a_fresh_yes(sim, harsher):
    lobby = await sim.lobby("airport", casual=True, thread=False, length="quick")
    await sim.ada.slash(sim.channel, "game options", **harsher)
    assert sim.pings()[-1][1] == [sim.ben.id]
    assert "terms have changed" in await said(sim.ada, sim, "game start")
    assert "terms have changed" in await said(sim.ben, sim, "turns")
    await sim.ben.click(sim.post, label="Join")
    await sim.begin(lobby)
    assert (await sim.session()).status == "playing"


async def test_easier_terms_need_none(sim):
    lobby = await sim.lobby("airport", thread=False)
    await sim.ada.slash(sim.channel, "game options", deadline="3d", casual=True)
    await sim.begin(lobby)
    assert (await sim.session()).status == "playing"


async def test_starting_a_live_lobby_hours_later_starts_no_short_clock_on_the_absent(sim):
    await sim.lobby("hubs", pace="live", thread=False)
    await sim.env.advance_time(2 * HOUR)
    await sim.ada.slash(sim.channel, "game start")
    await sim.env.advance_time(HOUR)
    assert [seat.misses for seat in (await sim.session()).seats] == [1, 0]


async def test_a_long_outage_in_a_live_game_ends_with_a_long_clock(sim):
    await duel(sim, pace="live")
    await sim.restart(down_for=5 * HOUR)
    await sim.env.advance_time(HOUR)
    assert await misses(sim) == 0


@pytest.mark.parametrize("then", ["nothing", "end", "moderator"])
async def test_a_resignation_is_rated_last_however_the_game_then_ends(sim, then):
    await sim.start("airport", 2)
    await sim.resign(sim.ben)
    assert sim.ada.id in sim.pings()[-1][1]
    if then == "end":
        await sim.ada.slash(sim.table, "game end")
    elif then == "moderator":
        await sim.member("Moderator", manage_messages=True).slash(sim.table, "game end")
    await sim.env.advance_time(12 * DAY)
    assert (await sim.session()).progress.ranks == [1, 2]
    assert "won 1 of 1" in await said(sim.ada, sim, "leaderboard")


async def test_an_offer_to_end_lapses_when_play_moves_on(sim):
    mover, rival = await duel(sim)
    await rival.slash(sim.table, "game end")
    offer = sim.post
    await mover.slash(sim.table, "airport place", route="DAL-MIA")
    assert "no longer open" in reply(await mover.click(offer, label="Agree")).content
    assert "lapsed" in await said(rival, sim, "turns")


async def test_days_away_on_ones_own_turn_do_not_run_down_the_time_limit(sim):
    leader, _ = await duel(sim, time_limit="12 hours")
    await leader.slash(sim.table, "away", length="4 days")
    await sim.env.advance_time(4 * DAY + 11 * HOUR)
    assert not any("time limit has run out" in post.content for post in sim.posts())
    await sim.env.advance_time(HOUR + MINUTE)
    assert "time limit has run out" in sim.post.content


async def test_a_moderator_who_is_playing_votes_like_anyone_and_removes_nobody(sim):
    moderator = sim.member("Moderator", manage_messages=True)
    await sim.start("airport", [moderator, sim.ben])
    assert "still needs **Ben**" in await said(moderator, sim, "game end")
    assert "another moderator" in await said(moderator, sim, "game remove", player="Ben")
    await sim.env.advance_time(HOUR)
    assert (await sim.session()).status == "playing"


async def test_going_away_and_coming_back_adds_no_time_to_a_match(sim):
    await sim.start("hubs", 2)
    before = [clock.deadline for clock in (await sim.session()).progress.clocks]
    for length in ("14 days", "back") * 2:
        await sim.ada.slash(sim.table, "away", length=length)
    assert [clock.deadline for clock in (await sim.session()).progress.clocks] == pytest.approx(before, abs=2)


async def test_erasure_gives_no_second_try_and_leaves_no_mark_past_the_day(sim):
    await sim.ada.slash(sim.channel, "hubs daily")
    await press(sim.ada, reply(await sim.ada.slash(sim.channel, "privacy", action="erase")), "Erase")
    assert "one try" in await said(sim.ada, sim, "hubs daily")
    assert "nothing about you" in await said(sim.ada, sim, "privacy")
    await sim.env.advance_time(DAY)
    assert not await sim.service.db.reader.execute_fetchall("SELECT * FROM spent_tries")
    assert "Choose two" in await said(sim.ada, sim, "hubs daily")


@pytest.mark.parametrize("how", ["game resume", "game undo", "button"])
async def test_a_resignation_can_be_taken_back_for_two_minutes_even_across_a_restart(sim, how):
    mover, rival = await duel(sim)
    steps = (await sim.session()).steps
    await mover.slash(sim.table, "game resign")
    notice = sim.post
    await sim.env.advance_time(30)
    await sim.restart()
    assert "Only whoever" in reply(await rival.click(notice, label="Take it back")).content
    await (mover.click(notice, label="Take it back") if how == "button" else mover.slash(sim.table, how))
    await sim.env.advance_time(HOUR)
    session = await sim.session()
    assert (session.steps, [seat.left for seat in session.seats]) == (steps, [None, None])
    assert await sim.mover() is mover


async def test_after_two_minutes_a_resignation_is_final(sim):
    await sim.start("airport", 2)
    await sim.resign(sim.ada)
    assert "captain flies" in await said(sim.ada, sim, "game resume")


async def test_a_moderators_ending_stops_play_and_can_be_taken_back_by_a_moderator(sim):
    moderator = sim.member("Moderator", manage_messages=True)
    mover, _ = await duel(sim)
    asked = reply(await moderator.slash(sim.table, "game end"))
    assert "moderator is ending" in await said(mover, sim, "airport place", route="DAL-MIA")
    assert "moderator is ending" in await said(mover, sim, "game resume")
    await press(moderator, asked, "Take it back")
    await sim.env.advance_time(HOUR)
    assert (await sim.session()).status == "playing"
    await moderator.slash(sim.table, "game end")
    await sim.env.advance_time(2 * MINUTE + 1)
    assert "Game over" in sim.post.content


@pytest.mark.parametrize("command", ["game end", "moderate pause"])
async def test_the_win_cannot_be_taken_while_a_moderator_has_stopped_the_game(sim, command):
    moderator = sim.member("Mo", manage_messages=True)
    await duel(sim)
    await sim.resign(sim.ben)
    offer = sim.post
    await moderator.slash(sim.table, command)
    assert "A moderator" in reply(await press(sim.ada, offer, "Take the win")).content
    assert (await sim.session()).status == "paused"


async def play_daily(sim):
    await sim.ada.slash(sim.channel, "hubs daily")
    (session,) = await sim.service.finder.of_user(sim.ada.id)
    sim.session_id = session.id
    await sim.finish()
    (streak,) = await sim.service.solo.streaks(sim.guild.id, "hubs")
    return streak.current


async def test_a_day_lost_to_an_outage_does_not_end_a_streak_but_a_day_off_does(sim):
    await sim.env.advance_time(12 * HOUR)
    for expected in (1, 2, 3):
        assert await play_daily(sim) == expected
        await sim.env.advance_time(DAY if expected < 3 else 11 * HOUR)
    await sim.restart(down_for=26 * HOUR)
    await sim.env.advance_time(11 * HOUR)
    assert await play_daily(sim) == 4
    await sim.env.advance_time(2 * DAY)
    assert await play_daily(sim) == 1


async def test_a_date_that_a_change_of_time_zone_skips_does_not_end_a_streak(sim):
    manager = sim.member("Mo", manage_guild=True)
    await manager.slash(sim.channel, "server", time_zone="Pacific/Pago_Pago")
    await sim.env.advance_time(12 * HOUR)
    assert await play_daily(sim) == 1
    await manager.slash(sim.channel, "server", time_zone="Pacific/Kiritimati")
    await sim.env.advance_time(DAY)
    assert await play_daily(sim) == 2
    await sim.env.advance_time(2 * DAY)
    assert await play_daily(sim) == 1


async def test_someone_removed_from_a_lobby_needs_the_hosts_invitation_to_return(sim):
    lobby = await sim.lobby("airport", 3)
    await sim.ada.slash(sim.channel, "game remove", player="Ben")
    assert "were removed" in reply(await sim.ben.click(lobby, label="Join")).content
    assert "Only this game's host" in await said(sim.cy, sim, "game invite", player=sim.ben)
    await sim.ada.slash(sim.channel, "game invite", player=sim.ben)
    await sim.ben.click(lobby, label="Join")
    assert (await sim.session()).seat_of(sim.ben.id) == 2


async def test_the_longest_seated_player_inherits_a_lobby_whose_host_has_left_the_server(sim):
    await sim.lobby("airport", 3, thread=False)
    sim.guild.remove_member(sim.ada)
    assert "Only this game's host" in await said(sim.cy, sim, "game start")
    await sim.ben.slash(sim.channel, "game start")
    session = await sim.session()
    assert (session.status, [seat.name for seat in session.seats]) == ("playing", ["Ben", "Cy"])


async def test_a_leaderboard_follows_who_is_in_the_server(sim):
    await sim.start("aeropoly", 3, length="quick")
    await sim.finish()
    assert "Ben" in await said(sim.ada, sim, "leaderboard")
    sim.guild.remove_member(sim.ben)
    await sim.env.advance_time(7 * DAY)
    board = await said(sim.ada, sim, "leaderboard")
    assert ("Ben" in board, "Cy" in board, "🥉" in board) == (False, True, False)
    back = sim.guild.add_member(sim.ben.user, nick="Benedict")
    await back.slash(sim.channel, "leaderboard")
    assert "Benedict" in await said(sim.ada, sim, "leaderboard")


async def test_a_three_way_tie_for_a_season_names_all_three(sim):
    await sim.start("aeropoly", 3, length="quick")
    await sim.finish()
    async with sim.service.db.transaction() as db:
        await db.execute_fetchall("UPDATE ratings SET points = 1100")
    await sim.env.advance_time(100 * DAY)
    champions = (await said(sim.ada, sim, "leaderboard")).partition("Past champions")[2]
    assert all(name in champions for name in ("Ada", "Ben", "Cy"))
