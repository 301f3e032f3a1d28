"""A round ends on time, whatever its players do."""

import pytest

from tests.cogs.commands.tournaments.club import DAY, HOUR
from tests.cogs.simulator import offered, reply


def pinged(sim, since=0):
    return [id_ for _, ids, _ in sim.pings()[since:] for id_ in ids]


async def test_tables_open_in_batches_each_with_a_thread_and_one_ping_to_each_player(club, sim):
    await club.start("airport", "swiss", 22, table_size=2)
    assert len(sim.channel.threads) == 10
    await sim.restart()
    await club.wait(75)
    assert len(sim.channel.threads) == 11
    assert sorted(pinged(sim)) == sorted(person.id for person in club.people)
    assert all(session.requires_plans for session in await club.sessions())


async def test_the_next_round_starts_early_and_keeps_its_date(club):
    await club.start("jumbojet", "swiss", 2, rounds=2)
    announced = (await club.tournament()).round_ends
    await club.play((await club.sessions())[0], club.people)
    (second,) = await club.sessions()
    assert (second.tournament.round, second.tournament.ends_at) == (2, announced[1])
    assert club.said("Round 2 of 2")[0].attachments
    assert "rating" in club.said("Game over", club.sim.channel.threads[0])[0].content


async def test_after_a_warning_the_captains_play_out_the_round_and_the_result_says_so(club, sim):
    await club.start("airport", "swiss", 2, rounds=1, round_length="4 days")
    (session,) = await club.sessions()
    thread, ends_at = club.thread(session), session.tournament.ends_at
    while sim.service.now() + 20 * HOUR < ends_at:
        await club.play(session, club.people, steps=1)
        await club.wait(19 * HOUR)
    (warning,) = club.said("The round ends", thread)
    assert all(f"<@{person.id}>" in warning.content for person in club.people)
    await club.play(session, club.people, steps=1)
    await club.until(ends_at - 100)
    assert not club.said("Game over", thread)
    await club.wait(100)
    assert "captains played out" in club.said("Game over", thread)[0].content
    assert "Captains played out 1 game" in club.said("Tournament over")[0].content
    assert {row["game_1_note"] for row in (await club.results()).values()} == {"played out by captains"}


async def test_a_staller_loses_their_seat_after_two_thirds_of_the_round_and_the_rival_keeps_theirs(club, sim):
    await club.start("airport", "swiss", 2, rounds=1, round_length="3 days")
    (session,), (staller, rival) = await club.sessions(), club.people
    thread = club.thread(session)
    for _ in range(4):
        await club.play(session, [staller], steps=1)
        await club.play(session, [rival])
        assert not club.said("as long as one player may", thread)
        await club.wait(12 * HOUR + 1)
    assert club.said("as long as one player may", thread)
    for _ in range(5):
        await club.play(session, [rival])
    assert club.said("Tournament over")
    sql = "SELECT DISTINCT agent FROM steps WHERE seat = ?"
    agents = await sim.service.db.reader.execute_fetchall(sql, (session.seat_of(rival.id),))
    assert "cover" not in [agent for (agent,) in agents]


async def test_an_away_players_seat_is_flown_and_they_stay_in(club, sim):
    await club.start("jumbojet", "swiss", 2, rounds=2)
    away, present = club.people
    await away.slash(sim.channel, "away", length="10 days")
    await club.play((await club.sessions())[0], [present])
    (second,) = await club.sessions()
    assert second.tournament.round == 2
    assert second.seat_of(away.id) is not None


async def test_a_table_cannot_pause_end_change_pace_take_a_substitute_or_give_a_hint(club, sim):
    await club.start("jumbojet", "swiss", 3, rules="printed")
    (session,), player = await club.sessions(), club.people[0]
    thread = club.thread(session)
    for person, command, options in [
        (player, "game pause", {}),
        (player, "game end", {}),
        (player, "game pace", {"pace": "live"}),
        (player, "game invite", {"player": sim.ada}),
        (player, "game hint", {}),
        (club.organiser, "game end", {}),
        (club.organiser, "moderate pause", {}),
        (club.organiser, "moderate deadline", {"length": "3 days"}),
    ]:
        assert "tournament" in reply(await person.slash(thread, command, **options)).content
    await club.wait(DAY)
    (session,) = await club.sessions()
    free = next(seat for seat, seated in enumerate(session.seats) if seated.covered)
    assert not [
        label for post in sim.posts(sim.channel) for label, *_ in offered(post) if "Substitute" in label
    ]
    (offer,) = club.said("forfeits", thread)
    ((_, _, take),) = [control for control in offered(offer) if "seat" in control[0]]
    assert "tournament" in reply(await take(sim.ada)).content
    await take(club.seated(session)[free])
    assert not (await club.sessions())[0].seats[free].covered


async def test_a_player_who_withdraws_forfeits_and_is_not_paired_again(club):
    await club.start("jumbojet", "swiss", 3, rounds=2)
    leaver, *others = club.people
    question = await club.command("leave", leaver)
    await leaver.click(question, label="Leave and forfeit")
    await club.wait(0)
    await club.play((await club.sessions())[0], others)
    assert set(club.seated((await club.sessions())[0])) == set(others)
    row = (await club.results())[leaver.name]
    assert (row["place"], row["points"], row["status"], row["game_1_note"]) == (
        "3",
        "0",
        "withdrew",
        "forfeit",
    )


@pytest.mark.parametrize("cause", ["outage", "organiser"])
async def test_an_outage_or_an_organiser_moves_every_date_and_everyone_is_told(club, sim, cause):
    await club.start("hubs", "swiss", 2, rounds=2)
    before, told = (await club.tournament()).round_ends, len(sim.pings())
    await sim.restart(down_for=60)
    await club.wait(0)
    assert (await club.tournament()).round_ends == before
    if cause == "outage":
        await sim.restart(down_for=3 * DAY)
        await club.wait(0)
    else:
        await club.command("extend", length="3 days")
    assert (await club.tournament()).round_ends == pytest.approx([date + 3 * DAY for date in before], abs=2)
    assert len(club.said("the dates of")) == 1
    assert sorted(pinged(sim, told)) == sorted(person.id for person in club.people)
    await club.until(before[0] + 3 * DAY - 100)
    assert [session.tournament.round for session in await club.sessions()] == [1]
    await club.wait(102)
    assert club.said("Tournament over")


async def test_every_table_has_one_deal_and_nothing_reveals_it_until_the_round_closes(club, sim):
    await club.start("hubs", "swiss", 4, table_size=2, rounds=2)
    first, second = await club.sessions()
    seeds = [await sim.service.runner.ask(s.id, lambda change: change.secrets.seed) for s in (first, second)]
    assert seeds[0] == seeds[1]
    await club.play(first, club.people)
    hubs = await sim.service.runner.ask(first.id, lambda change: change.table.state.deal(0).hubs)
    thread, spy, number = club.thread(first), club.seated(second)[0], {"number": str(first.id)}
    for person in (spy, club.seated(first)[0]):
        for command in ("game export", "game replay", "game review"):
            answer = reply(await person.slash(thread, command, **number))
            assert "still running" in answer.content
    seen = [reply(await spy.slash(thread, command)) for command in ("game board", "game log")]
    await club.command("void", number=str(first.id))
    await sim.settle()
    for message in filter(None, [*seen, *sim.posts(thread)]):
        shown = " ".join([message.content, *(file.description for file in message.attachments)])
        assert not any(secret in shown for secret in (seeds[0].hex(), hubs[0].card, "Game over"))
    await club.play(second, club.people)
    assert seeds[0].hex() in club.said("Game over", club.thread(second))[0].content
    third, _ = await club.sessions()
    assert await sim.service.runner.ask(third.id, lambda change: change.secrets.seed) != seeds[0]


async def test_a_deal_left_to_the_captain_ranks_below_one_that_was_played_badly(club):
    await club.start("hubs", "swiss", 3, rounds=1)
    (session,), (staller, weak, _) = await club.sessions(), club.people
    await club.first_card(session, staller)
    await club.play(session, [weak], pilot="random")
    await club.until(session.tournament.ends_at)
    assert [(name, row["points"]) for name, row in (await club.results()).items()] == [
        (weak.name, "12"),
        (staller.name, "6"),
        ("P2", "0"),
    ]


async def test_a_review_waits_for_the_round_to_close(club):
    await club.start("jumbojet", "swiss", 4, table_size=2)
    first, _ = await club.sessions()
    await club.play(first, club.people)
    answer = reply(await club.seated(first)[0].slash(club.thread(first), "game review"))
    assert "until its round closes" in answer.content


async def test_an_unreadable_table_is_void_and_does_not_hold_up_the_round(club, sim, errors):
    await club.start("jumbojet", "swiss", 2, rounds=1)
    async with sim.service.db.transaction() as db:
        await db.execute_fetchall("UPDATE games SET snapshot = x'00'")
    await club.until((await club.tournament()).round_ends_at + 600)
    assert errors.take()
    assert club.said("Tournament over")
    assert {row["game_1_note"] for row in (await club.results()).values()} == {"void"}


async def test_a_leagues_next_season_moves_a_quarter_drops_the_silent_and_adds_newcomers_at_the_bottom(
    club, sim
):
    await club.start("hubs", "league", 10, rounds=1)
    newcomer, silent = sim.member("New"), club.people[-1]
    assert "next season" in (await club.command("join", newcomer)).content
    for session in await club.sessions():
        await club.play(session, club.people[:-1], pilot="random")
    await club.until((await club.tournament()).round_ends_at)
    order = list(await club.results())
    assert order[-1] == silent.name
    await club.until((await club.tournament(2)).starts_at)
    divisions = {name: row["division"] for name, row in (await club.results()).items()}
    assert {name for name in divisions if divisions[name] == "1"} == {*order[:4], order[5]}
    assert {name for name in divisions if divisions[name] == "2"} == {order[4], *order[6:9], "New"}
    assert len(await club.sessions()) == 4


async def test_a_short_outage_over_the_rounds_end_voids_nothing(club, sim):
    await club.start("hubs", "swiss", 2, rounds=1)
    (session,) = await club.sessions()
    await club.first_card(session, club.people[0])
    await club.until(session.tournament.ends_at - 100)
    await sim.restart(down_for=20 * 60)
    await club.wait(0)
    assert [row["game_1_note"] for row in (await club.results()).values()] == [
        "played out by captains",
        "forfeit",
    ]


async def test_a_deal_that_was_never_begun_is_not_said_to_be_played_out(club):
    await club.start("hubs", "swiss", 2, rounds=1)
    (session,) = await club.sessions()
    await club.play(session, club.people[:1])
    await club.until(session.tournament.ends_at)
    assert "played out" not in club.said("Game over", club.thread(session))[0].content
    assert "played out" not in club.said("Tournament over")[0].content
    assert [row["game_1_note"] for row in (await club.results()).values()] == ["", "forfeit"]


async def test_an_entrant_who_is_out_gets_no_medal(club):
    await club.start("hubs", "swiss", 3, rounds=1)
    (session,) = await club.sessions()
    await club.play(session, club.people[:1])
    await club.until(session.tournament.ends_at)
    lines = club.said("Tournament over")[0].content.splitlines()
    assert [line for line in lines if line[0] in "🥇🥈🥉"] == [f"🥇 **{club.people[0].name}** · 12 points"]


async def test_a_table_from_which_everyone_vanishes_has_no_winner_and_is_not_rated(club, sim):
    await club.start("jumbojet", "knockout", 2)
    await club.wait(3 * DAY)
    assert "Nobody takes the title" in club.said("Tournament over")[0].content
    assert not await sim.service.db.reader.execute_fetchall("SELECT 1 FROM ratings")


@pytest.mark.parametrize("game", ["jumbojet", "hubs"])
async def test_a_table_that_could_never_be_shown_is_void_and_nobody_is_dropped(club, sim, monkeypatch, game):
    await club.open(game, "swiss", 2, rounds=1)
    monkeypatch.setattr(sim.env.bot, "post_queued", lambda queue: None)
    await club.command("start")
    await club.until((await club.tournament()).round_ends_at)
    assert (await club.tournament()).status == "over"
    assert {(row["game_1_note"], row["status"]) for row in (await club.results()).values()} == {("void", "")}
