import math
import re
from collections import defaultdict

import discord

from bot.model.actors import User
from bot.referee import endings, seating, votes
from tests.cogs.simulator import controls, press, reply

DAY = 86_400
SHORT = {
    "airport": {"rounds": "3"},
    "aeropoly": {"length": "quick"},
    "jumbojet": {"length": "quick"},
    "hubs": {},
}


class Reference:
    """Plackett-Luce as Weng and Lin give it (2011, algorithm 4), written without openskill."""

    def __init__(self):
        self.skill = defaultdict(lambda: (25, 25 / 3))

    def rate(self, places):
        mu = {name: self.skill[name][0] for name in places}
        variance = {name: self.skill[name][1] ** 2 + (25 / 300) ** 2 for name in places}
        c = math.sqrt(sum(v + (25 / 6) ** 2 for v in variance.values()))
        for name, place in places.items():
            omega = delta = 0
            for other, its_place in places.items():
                if its_place <= place:
                    field = sum(math.exp(mu[n] / c) for n, p in places.items() if p >= its_place)
                    chance, tied = math.exp(mu[name] / c) / field, list(places.values()).count(its_place)
                    omega += ((other == name) - chance) / tied
                    delta += chance * (1 - chance) / tied
            shrink = 1 - delta * variance[name] / c**2 * math.sqrt(variance[name]) / c
            self.skill[name] = mu[name] + omega * variance[name] / c, math.sqrt(variance[name] * shrink)

    @property
    def points(self):
        return {name: round(1000 + 40 * (mu - 3 * sigma)) for name, (mu, sigma) in self.skill.items()}


async def table(person, channel, **options):
    """The leaderboard's points by name, in its order."""
    content = reply(await person.slash(channel, "leaderboard", **options)).content
    return {name: int(points) for name, points in re.findall(r"\*\*(\w+)\*\* · (\d+)", content)}


async def win(sim, winner, loser, game="aeropoly", **options):
    await sim.start(game, [winner, loser], **options)
    await sim.resign(loser)
    await winner.click(
        next(post for post in reversed(sim.posts()) if "take the win" in post.content), label="Take the win"
    )


async def test_all_four_games_in_two_servers_give_the_tables_worked_out_independently(sim):
    other = sim.env.create_guild("Other Club")
    servers = [
        (sim.channel, sim.people[:3]),
        (other.create_text_channel("games"), [other.add_member(p.user) for p in sim.people[1:5]]),
    ]
    expected = [defaultdict(Reference) for _ in servers]
    for game, options in SHORT.items():
        for (channel, people), references in zip(servers, expected, strict=True):
            await sim.start(game, people, channel, pilots=int(len(people) < 4), **options)
            await sim.finish()
            standings = sim.posts()[-1].content
            assert "Game over" in standings
            ranks = [s.rank for s in (await sim.peek()).game.standings((await sim.peek()).state)]
            seats = (await sim.session()).seats
            places = {seat.name: rank for seat, rank in zip(seats, ranks, strict=True) if not seat.pilot}
            references[game].rate(places)
            references["overall"].rate(places)
            for name, points in references[game].points.items():
                sign = "−" if points < 1000 else r"\+" if points > 1000 else ""
                assert re.search(
                    rf"\*\*{name}\*\* .* rating {points} \({sign}{abs(points - 1000)}\)", standings
                )
        await sim.env.advance_time(2 * DAY)
    for (channel, people), references in zip(servers, expected, strict=True):
        overall = await table(people[0], channel)
        assert overall == references["overall"].points
        assert list(overall.values()) == sorted(overall.values(), reverse=True)
        for game in SHORT:
            assert await table(people[0], channel, game=game, table="all time") == references[game].points


async def test_resigning_ranks_last_whatever_the_captain_makes_of_the_seat(sim):
    await sim.start("aeropoly", 3, length="quick")
    await sim.resign(sim.ada)
    assert (await sim.finish()).progress.ranks[0] == 3
    assert list(await table(sim.ada, sim.channel))[-1] == "Ada"


async def test_ending_a_game_twice_rates_it_once(sim):
    await win(sim, sim.ada, sim.ben)
    claim = next(
        post for post in sim.posts() if any(c.get("label") == "Take the win" for c in controls(post))
    )
    assert "over" in reply(await sim.ada.click(claim, label="Take the win")).content
    await sim.service.runner.change(sim.session_id, lambda change: endings.finish(change, "claimed", 0))
    await sim.restart()
    assert "won 1 of 1" in reply(await sim.ada.slash(sim.channel, "leaderboard")).content
    assert sum("Game over" in post.content for post in sim.posts()) == 1


async def test_casual_games_forced_ends_and_games_against_computers_are_unrated(sim):
    await win(sim, sim.ada, sim.ben, casual=True)
    assert "Casual" in sim.post.content
    await sim.start("aeropoly", 1, pilots=1, length="quick")
    await sim.finish()
    await sim.start("aeropoly", 2)
    await sim.service.runner.change(sim.session_id, votes.end, User(1, "Moderator", moderator=True))
    assert await table(sim.ada, sim.channel) == {}
    assert "2 games" in reply(await sim.ada.slash(sim.channel, "profile")).content


async def test_a_manager_voids_a_game_and_the_ratings_are_rebuilt_without_it(sim):
    manager, reference = sim.member("Manager", manage_guild=True), Reference()
    await win(sim, sim.ada, sim.ben)
    first = sim.session_id
    await win(sim, sim.ben, sim.ada)
    assert "Manage Server" in reply(await sim.ada.slash(sim.channel, "game void")).content
    asked = reply(await manager.slash(sim.channel, "game void", number=f"Game {first}"))
    await press(manager, asked, "Void it")
    # With the first game gone, the second is no longer a repeat, and counts in full.
    reference.rate({"Ben": 1, "Ada": 2})
    assert await table(manager, sim.channel) == reference.points
    assert "already void" in reply(await manager.slash(sim.channel, "game void", number=str(first))).content


async def test_a_new_season_starts_afresh_and_keeps_its_past_champion(sim):
    await win(sim, sim.ada, sim.ben)
    await sim.env.advance_time(100 * DAY)
    await win(sim, sim.cy, sim.ben)
    season = await table(sim.ada, sim.channel, table="This Season")
    assert list(season) == ["Cy", "Ben"]
    for spelling in ("2026-Q1", "q1 2026", "last season"):
        assert list(await table(sim.ada, sim.channel, table=spelling)) == ["Ada", "Ben"]
    assert "Past champions: 2026 Q1 Ada" in reply(await sim.ada.slash(sim.channel, "leaderboard")).content
    assert "not a table" in reply(await sim.ada.slash(sim.channel, "leaderboard", table="spring")).content


async def test_pages_always_show_my_own_row_and_mark_newcomers(sim):
    crowd = [sim.member(f"Pilot{n}") for n in range(11)]
    for pilot in crowd:
        await win(sim, pilot, sim.ada)
    first = reply(await sim.ada.slash(sim.channel, "leaderboard"))
    rows = [line for line in first.content.splitlines() if "**" in line]
    assert len(rows) == 11
    assert re.fullmatch(r"12th \*\*Ada\*\* · \d+, won 0 of 11 ←\syou", rows[-1])
    assert all("(provisional)" in row for row in rows[:-1])
    assert first.attachments[0].filename == "leaderboard.png"
    assert "Ada" in first.attachments[0].description
    second = reply(await press(sim.ada, first, "Lower"))
    assert second.content.count("**") == 4
    assert "Page 2 of 2" in second.content


async def test_the_daily_deals_tables_are_on_the_leaderboard(sim):
    glance = await sim.service.solo.daily(sim.guild.id, "hubs", User(sim.ben.id, "Ben"))
    sim.session_id = glance.session.id
    await sim.finish()
    score = glance.game.standings((await sim.peek()).state)[0].score
    for name, figure in (("today", score), ("Best scores", score), ("streaks", 1)):
        assert await table(sim.ada, sim.channel, game="hubs", table=name) == {"Ben": figure}


async def test_a_profile_has_games_wins_rivals_reply_time_records_and_a_chart(sim):
    await sim.start("airport", 2, rounds="2")
    for _ in range(4):
        await sim.env.advance_time(2 * 3600)
        await (await sim.mover()).slash(sim.table, "airport place", route="NYC-LAX")
    ranks = (await sim.finish()).progress.ranks
    worth = (await sim.peek()).state.worth(1)
    profile = reply(await sim.ada.slash(sim.channel, "profile", player=sim.ben))
    won = ranks[1] == 1
    assert f"Airport · 1 game, {'1 win' if won else '0 wins'} · rating" in profile.content
    assert f"Ada · ahead {int(won)}, behind {int(not won)}" in profile.content
    assert "Usually replies in 2 hours." in profile.content
    assert f"Richest airline: ${worth:,}" in profile.content
    assert profile.attachments[0].filename == "rating.png"
    assert "No finished game" in reply(await sim.cy.slash(sim.channel, "profile")).content


async def test_the_end_has_the_last_board_then_the_race_and_a_rematch(sim):
    await sim.start("jumbojet", 2, pilots=1, length="quick", pace="async", deadline="2d", thread=True)
    await sim.finish()
    last_turn, finale = sim.posts()[-2:]
    assert [post.attachments[0].filename for post in (last_turn, finale)] == ["board.png", "race.png"]
    assert "for those who played" in reply(await sim.cy.click(finale, label="Rematch")).content
    lobby = (await sim.ben.click(finale, label="Rematch")).response
    assert "quick · async pace · 2 days a decision" in lobby.content
    assert "**Ben** · host" in lobby.content
    assert "Captain Alfa" in lobby.content
    assert f"Invited: {sim.ada.mention}" in lobby.content
    assert "seat in the rematch" in reply(await sim.ada.click(finale, label="Rematch")).content
    await sim.ben.click(lobby, label="Start")
    assert any("SHA-256" in post.content for post in sim.posts()[-2:])
    (suggested,) = await sim.ada.autocomplete(sim.table, "game replay", "number", "")
    replay = reply(await sim.ada.slash(sim.table, "game replay", number=suggested["name"]))
    assert "Jumbo Jet · game 1" in replay.content


async def test_a_leaderboard_and_ones_own_profile_can_be_shown_to_the_channel(sim):
    await win(sim, sim.ada, sim.ben)
    for command, picture in (("leaderboard", "leaderboard.png"), ("profile", "rating.png")):
        await press(sim.ada, reply(await sim.ada.slash(sim.channel, command)), "Show the channel")
        assert sim.post.attachments[0].filename == picture
        assert sim.post.content.endswith("Shown by Ada")
        assert "you" not in sim.post.content
        assert not controls(sim.post)
    assert not controls(reply(await sim.ada.slash(sim.channel, "profile", player=sim.ben)))


async def test_someone_who_may_not_post_cannot_have_the_bot_post_for_them(sim):
    await win(sim, sim.ada, sim.ben)
    muted = {sim.guild.default_role: discord.PermissionOverwrite(send_messages=False)}
    notices = sim.guild.create_text_channel("notices", overwrites=muted)
    panel = reply(await sim.ada.slash(notices, "leaderboard"))
    assert "You cannot send" in reply(await press(sim.ada, panel, "Show the channel")).content
    assert not sim.posts(notices)


async def test_losing_a_seat_and_winning_in_another_is_one_loss_in_every_table(sim):
    await sim.start("aeropoly", 3)

    def swap_about(change):
        seats = change.session.seats
        seats[0].covered = seats[1].covered = True
        seating.take_seat(change, User(sim.dee.id, "Dee"), 0)
        seating.take_seat(change, User(sim.ada.id, "Ada"), 1)

    await sim.service.runner.change(sim.session_id, swap_about)
    await sim.service.runner.change(sim.session_id, lambda change: endings.finish(change, "claimed", 1))
    await sim.settle()
    assert "1 game, 0 wins" in reply(await sim.ada.slash(sim.channel, "profile")).content
    assert "Ada · ahead 1, behind 0" in reply(await sim.cy.slash(sim.channel, "profile")).content
    assert (await table(sim.ada, sim.channel))["Ada"] < 1000


async def test_a_void_leaves_the_ratings_from_games_with_erased_people_as_they_were(sim):
    await win(sim, sim.cy, sim.dee)
    unrelated = await sim.session()
    await win(sim, sim.ben, sim.ada)
    await sim.start("aeropoly", 2)
    await sim.service.privacy.erase(User(sim.ben.id, "Ben"))
    await sim.service.runner.change(sim.session_id, endings.claim, User(sim.ada.id, "Ada"))
    await sim.settle()
    before = await table(sim.ada, sim.channel)
    await sim.service.ratings.void(unrelated)
    assert await table(sim.ada, sim.channel) == {name: before[name] for name in ("Ada", "Anonymous")}


async def test_a_voided_match_holds_no_best_score(sim):
    await sim.start("hubs", 2)
    match = await sim.finish()
    assert len(await table(sim.ada, sim.channel, game="hubs", table="best")) == 2
    await sim.service.ratings.void(match)
    assert await table(sim.ada, sim.channel, game="hubs", table="best") == {}
