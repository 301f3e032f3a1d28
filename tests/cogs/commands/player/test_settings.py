import pytest

from bot.model.preferences import Preferences
from tests.cogs.commands.player.games import HOUR, airport, labels, say
from tests.cogs.simulator import press, reply


async def test_settings_work_in_direct_messages_and_survive_a_restart(sim):
    await sim.ada.user.slash("settings", pings="none", time_zone="new york", quiet_hours="11pm to 7am")
    await sim.restart()
    shown = (await say(sim, sim.ada, "settings")).content
    assert all(words in shown for words in ("Not at all", "America/New York", "23:00 to 07:00"))


async def test_settings_can_be_changed_with_the_menu_and_the_pop_up(sim):
    panel = reply(await press(sim.ada, await say(sim, sim.ada, "settings"), "By direct message"))
    popup = await press(sim.ada, panel, "Time zone and hours")
    await sim.ada.submit_modal(popup, {"time_zone": "UTC-5", "quiet_hours": "0-6", "digest_time": "noon"})
    chosen = Preferences(notify="dm", zone="Etc/GMT+5", quiet=(0, 360), digest_at=720)
    assert await sim.service.preferences.of(sim.ada.id) == chosen


async def test_one_bad_setting_changes_none(sim):
    answer = await say(sim, sim.ada, "settings", pings="dm", time_zone="Paris", quiet_hours="18-9")
    assert "12 hours a day at most" in answer.content
    assert await sim.service.preferences.of(sim.ada.id) == Preferences()


async def test_an_unclear_zone_is_chosen_from_a_menu_and_the_other_settings_are_kept(sim):
    panel = await say(sim, sim.ada, "settings", time_zone="Cambridge", quiet_hours="11-7")
    assert "could be Europe/London" in panel.content
    assert await sim.service.preferences.of(sim.ada.id) == Preferences(quiet=(23 * 60, 7 * 60))
    new_york = next(label for label in labels(panel) if "New York" in label)
    shown = reply(await press(sim.ada, panel, new_york)).content
    assert all(words in shown for words in ("**Time zone:** America/New York", "23:00 to 07:00"))


async def test_away_reads_a_day_in_the_users_zone_and_repeats_it(sim):
    await say(sim, sim.ada, "settings", time_zone="HKT")
    panel = await say(sim, sim.ada, "away", length="until tomorrow at 9")
    until = (await sim.service.preferences.of(sim.ada.id)).away.until
    assert round(until) % (24 * HOUR) == pytest.approx(1 * HOUR, abs=5)  # Hong Kong is at UTC+8.
    assert f"Away until <t:{int(until)}:f>" in panel.content
    assert "That is 14 days in all" in (await say(sim, sim.ada, "away", length="two weeks")).content


async def test_an_absence_out_of_range_is_refused_with_what_was_understood(sim):
    for typed, understood in [("three weeks", "21 days"), ("yesterday", "has passed"), ("9" * 99, "a year")]:
        assert understood in (await say(sim, sim.ada, "away", length=typed)).content
    assert (await sim.service.preferences.of(sim.ada.id)).away is None


async def test_a_zone_is_suggested_with_its_time(sim):
    (first, *_) = await sim.ada.autocomplete(sim.channel, "settings", "time_zone", "lon")
    assert first["value"] == "Europe/London"
    assert first["name"].endswith(" now)")
    assert len(await sim.ada.autocomplete(sim.channel, "settings", "time_zone", "")) == 25


@pytest.mark.parametrize("typed", ["2d", "48 h", " 2 Days "])
async def test_the_lobbys_deadline_is_shown_as_a_timestamp(sim, typed):
    await sim.start("aeropoly", deadline=typed)
    (clock,) = (await sim.session()).progress.clocks
    assert clock.deadline - clock.since == 48 * HOUR
    assert f"due <t:{int(clock.deadline)}:R>" in sim.post.content


async def test_away_states_the_allowance_tells_the_table_and_ends_with_a_button(sim):
    first, _ = await airport(sim)
    panel = reply(await first.user.slash("away", length="1 week"))
    assert "30 days a year, and you have 23 days left" in panel.content
    assert f"**{first.name}** is away" in sim.post.content
    await sim.env.advance_time(48 * HOUR)
    assert "28 days left" in reply(await press(first.user, panel, "I'm back")).content
    assert "1 hour to 14 days" in (await say(sim, first, "away", length="15")).content


async def test_a_game_that_starts_during_a_holiday_says_why_it_waits(sim):
    for person in (sim.ada, sim.ben):
        await say(sim, person, "away", length="3")
    await sim.start("airport")
    assert ("They are away" in sim.post.content, sim.pings()) == (True, [])


async def test_away_offers_only_what_the_allowance_covers(sim):
    for _ in range(2):
        await say(sim, sim.ada, "away", length="14 days")
        await sim.env.advance_time(15 * 24 * HOUR)
    assert labels(await say(sim, sim.ada, "away"))[:4] == ["1 day", "2 days", "1 day", "2 days"]


async def test_someone_who_has_left_the_server_is_found_out_at_their_deadline(sim):
    first, second, _ = await airport(sim, 3)
    sim.guild.remove_member(first)
    await sim.env.advance_time(24 * HOUR + 1)
    assert f"**{first.name}** has left the server" in sim.post.content
    assert await sim.mover() is second
    assert not sim.env.bot.intents.members
