"""Opening and entering a tournament, an organiser's rulings, titles and erasure."""

import re
import threading

import pytest

from bot.model.actors import User
from bot.service.tournaments import stages, tables
from cogs.commands.tournaments import commands
from tests.cogs.commands.player.games import labels
from tests.cogs.commands.tournaments.club import DAY
from tests.cogs.simulator import press, reply


async def finished(club, format_="swiss", entrants=3):
    """Play one table of Jumbo Jet, and return the people in their finishing order."""
    await club.start("jumbojet", format_, entrants, rounds=1)
    await club.play((await club.sessions())[0], club.people)
    order = [name.lstrip("'") for name in await club.results()]
    return sorted(club.people, key=lambda person: order.index(person.name))


async def test_the_defaults_give_the_format_the_rules_and_the_date_of_every_round(club, sim):
    await club.open("airport", "swiss", ["Ann"])
    (post,) = sim.posts()
    for words in ("Airport Open", "Swiss", "Standard rules", "Flight plans required", "Ann"):
        assert words in post.content
    starts, *ends = map(int, re.findall(r"<t:(\d+):f>", post.content))
    assert 3 * DAY <= starts - sim.service.now() <= 3 * DAY + 3600
    assert [(end - starts) / DAY for end in ends] == [7, 14, 21, 28]
    await press(club.people[0], post, "Leave")
    await club.until(starts)
    assert club.said("fewer than 2 entrants")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"table_size": 5}, "seat 2 to 4"),
        ({"rounds": 0}, "from 1 to 10"),
        ({"round_length": "5 min"}, "from 1 hour to 60 days"),
        ({"starts": "whenever"}, "cannot read `whenever` as a start"),
        ({"starts": "90 days"}, "to 60 days from now"),
        ({"name": "!!!"}, "with a letter or digit"),
        ({"rules": "nonsense"}, "nonsense"),
    ],
)
async def test_a_bad_option_is_refused_with_its_cause(club, sim, options, cause):
    assert cause in (await club.command("new", game="airport", format="swiss", **options)).content
    assert sim.posts() == []


async def test_only_managers_and_the_organisers_role_organise(club, sim):
    await club.start("hubs", "swiss", 2)
    for name, options in [
        ("new", {"game": "hubs", "format": "swiss"}),
        ("start", {}),
        ("cancel", {}),
        ("extend", {"length": "1 day"}),
        ("remove", {"player": club.people[0]}),
        ("void", {"number": "1"}),
    ]:
        assert "Manage Server" in (await club.command(name, sim.ada, **options)).content
    role = sim.guild.create_role("Stewards")
    await club.organiser.slash(sim.channel, "server", organisers_role=role)
    steward = sim.guild.add_member(sim.env.create_user("Sam"), roles=[role])
    assert "Open 2** is open" in (await club.command("new", steward, game="hubs", format="swiss")).content
    assert "Say which tournament" in (await club.command("cancel")).content
    assert "cancelled" in (await club.command("cancel", name="hubs and spokes open 2")).content


async def test_the_257th_entrant_is_refused_and_the_sign_up_post_still_fits(club, sim):
    await club.open("airport", "swiss", 0, rounds=10, rules="printed", name="*" * 39 + "a")
    async with sim.service.director.editing(1) as edit:
        for number in range(1, 256):
            stages.enter(edit.tournament, User(number, "_" * 32))
    assert "You are in" in (await club.command("join", sim.ada)).content
    assert "256 entrants at most" in (await club.command("join", sim.ben)).content
    assert "Entrants: 256" in sim.posts()[0].content


async def test_a_knockout_is_seeded_by_rating_and_closed_once_started(club, sim):
    best, middle, worst = await finished(club)
    await club.command("new", game="jumbojet", format="knockout", table_size=2)
    for person in (worst, middle, best):
        await club.command("join", person)
    await club.command("start")
    assert f"A bye, which counts as a win: **{best.name}**" in club.said("Semi-finals")[0].content
    assert "sign-up is closed" in (await club.command("join", sim.ada)).content
    panel = await club.command("standings", worst)
    assert "game 2" in panel.content
    assert f"{best.name} had a bye" in panel.attachments[0].description


async def test_nobody_is_given_a_place_before_their_first_result(club, sim):
    await club.command("new", game="jumbojet", format="swiss")
    for person in (sim.ada, sim.ben):
        await club.command("join", person)
    await club.command("start")
    panel = await club.command("standings", sim.ada)
    assert ("game 1" in panel.content, "Your place" in panel.content) == (True, False)


async def test_the_title_shows_on_the_profile_and_in_the_feed_and_follows_a_removal(club, sim):
    feed = sim.guild.create_text_channel("feed")
    await sim.service.preferences.update_server(sim.guild.id, feed=feed.id)
    first, second, _ = await finished(club)

    async def has_title(person):
        return "Jumbo Jet Open" in reply(await person.slash(sim.channel, "profile")).content

    assert f"**{first.name}** takes the title" in club.said("Jumbo Jet Open", feed)[-1].content
    assert (await has_title(first), await has_title(second)) == (True, False)
    await club.command("remove", player=first)
    assert (await has_title(first), await has_title(second)) == (False, True)


@pytest.mark.parametrize("command", ["tournament void", "game void"])
async def test_a_void_game_is_a_tie_and_is_not_rated(club, sim, command):
    await finished(club)
    await press(
        club.organiser, reply(await club.organiser.slash(sim.channel, command, number="1")), "Void it"
    )
    await club.wait(0)
    assert {(row["place"], row["points"]) for row in (await club.results()).values()} == {("1", "6")}
    assert not await sim.service.db.reader.execute_fetchall("SELECT 1 FROM ratings")
    assert not club.said("server manager") + club.said("server manager", sim.channel.threads[0])


async def test_voiding_a_game_in_play_ends_it_and_the_better_seed_goes_through(club):
    await club.start("jumbojet", "knockout", 3, table_size=2)
    (session,) = await club.sessions()
    await press(club.organiser, await club.command("void", None, club.thread(session)), "Void it")
    assert club.said("Game over", club.thread(session))
    assert set(club.seated((await club.sessions())[0])) == set(club.people[:2])


async def test_cancelling_asks_first_then_ends_the_games_in_play_and_opens_no_more(club, sim):
    await club.start("hubs", "league", 6, table_size=2)
    await press(club.organiser, await club.command("cancel"), "Cancel it")
    await club.wait(0)
    await club.wait(7 * DAY)
    assert await club.sessions() == []
    assert len(sim.channel.threads) == 10
    assert club.said("An organiser has cancelled")
    assert not await sim.service.db.reader.execute_fetchall("SELECT 1 FROM timers WHERE kind = 'tournament'")


async def test_names_stay_text_in_posts_and_in_the_export(club, sim):
    await finished(club, entrants=['=HYPERLINK("x")', "@everyone", "007"])
    assert set(await club.results()) == {'\'=HYPERLINK("x")', "'@everyone", "'007"}
    assert not club.said("@everyone")


async def test_erasure_takes_an_entrant_out_and_leaves_no_trace_of_their_name(club, sim):
    await club.start("jumbojet", "swiss", ["Zebedee", "Ann", "Bob"], rounds=2)
    erased, *others = club.people
    await club.command("new", game="hubs", format="league")
    await club.command("join", erased)
    assert len((await sim.service.privacy.export(erased.id))["tournaments"]) == 2
    await sim.service.privacy.erase(User(erased.id, erased.name))
    await club.wait(0)
    assert "Zebedee" not in "".join(post.content for post in sim.posts() if "Entrants" in post.content)
    await club.play((await club.sessions())[0], others)
    assert set(club.seated((await club.sessions())[0])) == set(others)
    assert (await club.results())["Anonymous"]["status"] == "withdrew"
    for file in sim.service.db.path.parent.glob("holdshort.db*"):
        assert b"zebedee" not in file.read_bytes().lower()


async def test_a_banned_player_forfeits_is_not_paired_again_and_cannot_enter(club, sim):
    await club.start("jumbojet", "swiss", 3, rounds=2)
    banned, *others = club.people
    await club.organiser.slash(sim.channel, "moderate ban", player=banned)
    await club.play((await club.sessions())[0], others)
    assert set(club.seated((await club.sessions())[0])) == set(others)
    assert not club.said("substitute", sim.channel.threads[0])
    await club.command("new", game="hubs", format="swiss")
    assert "You are banned" in (await club.command("join", banned)).content


async def test_an_organisers_rulings_are_logged_and_cannot_remove_their_own_opponent(club, sim):
    await club.open("jumbojet", "swiss", 3, table_size=2, name="Cup")
    await club.command("join")
    await club.command("start")
    own, other = sorted(await club.sessions(), key=lambda s: s.seat_of(club.organiser.id) is None)
    rival = next(person for person in club.people if own.seat_of(person.id) is not None)
    assert "another organiser" in (await club.command("remove", player=rival)).content
    await club.command("remove", player=club.seated(other)[0])
    assert (await sim.service.sessions.get(other.id)).seats[0].left == "removed"
    await club.command("extend", length="2 days")
    await press(club.organiser, await club.command("void", number=str(other.id)), "Void it")
    await press(club.organiser, await club.command("cancel", name="cup"), "Cancel it")
    await club.wait(0)
    assert not club.said("moderator ended")
    log = reply(await club.organiser.slash(sim.channel, "moderate log")).content
    for words in ("from **Cup**", "**Cup** by 2 days", f"voided game {other.id}", "cancelled **Cup**"):
        assert words in log


async def against_the_organiser(club):
    """Start a knockout whose one table is the organiser and a rival, and return the table and the rival."""
    await club.open("jumbojet", "knockout", 1)
    await club.command("join")
    await club.command("start")
    return (await club.sessions())[0], club.people[0]


async def test_an_organiser_cannot_win_their_table_by_a_ban_or_a_removal(club, sim):
    session, rival = await against_the_organiser(club)
    await club.organiser.slash(sim.channel, "moderate ban", player=rival)
    await club.organiser.slash(club.thread(session), "game resign")
    await club.wait(121)
    await club.play(session, [rival])
    assert (await club.results())[rival.name]["status"] == "champion"
    assert "another organiser" in (await club.command("remove", player=rival)).content


async def test_an_organiser_cannot_void_their_own_game(club):
    session, _ = await against_the_organiser(club)
    assert "another organiser" in (await club.command("void", number=str(session.id))).content


async def test_a_knockout_has_standings_after_someone_leaves_before_their_table_opens(club, monkeypatch):
    monkeypatch.setattr(tables, "AT_ONCE", 1)
    await club.start("hubs", "knockout", 4, table_size=2)
    (opened,) = await club.sessions()
    leaver = next(person for person in club.people if opened.seat_of(person.id) is None)
    await press(leaver, await club.command("leave", leaver, name="#1"), "Leave and forfeit")
    await club.wait(tables.INTERVAL)
    assert (await club.command("standings")).attachments
    assert (await club.results())[leaver.name]["place"] == "4"


async def test_a_start_is_read_off_the_event_loop(club, monkeypatch):
    threads = []
    monkeypatch.setattr(commands, "parse_return", lambda *_: threads.append(threading.get_ident()) or DAY)
    await club.open("hubs", "swiss", 0, starts="Friday 7pm")
    assert threads != [threading.get_ident()]


async def test_the_rules_button_shows_the_tournaments_own_rules_on_every_page(club, sim):
    await club.open("airport", "swiss", 0, rules="starting_cash=200k")
    first = reply(await press(sim.ada, club.sign_up, "Rules"))
    assert "$200,000" in first.content
    titles = labels(first)
    assert labels(reply(await press(sim.ada, first, titles[-1]))) == titles
