import pytest

from bot.store.records import Preferences
from tests.cogs.club import press, reply
from tests.cogs.slow.games import HOUR, airport, labels, say


async def test_settings_work_in_direct_messages_and_survive_a_restart(club):
    await club.ada.user.slash("settings", pings="none", time_zone="new york", quiet_hours="11pm to 7am")
    await club.restart()
    shown = (await say(club, club.ada, "settings")).content
    assert all(words in shown for words in ("Not at all", "America/New York", "23:00 to 07:00"))


async def test_settings_can_be_changed_with_the_menu_and_the_pop_up(club):
    panel = reply(await press(club.ada, await say(club, club.ada, "settings"), "By direct message"))
    popup = await press(club.ada, panel, "Time zone and hours")
    await club.ada.submit_modal(popup, {"time_zone": "UTC-5", "quiet_hours": "0-6", "digest_time": "noon"})
    chosen = Preferences(notify="dm", zone="Etc/GMT+5", quiet=(0, 360), digest_at=720)
    assert await club.service.preferences.of(club.ada.id) == chosen


async def test_one_bad_setting_changes_none(club):
    answer = await say(club, club.ada, "settings", pings="dm", time_zone="Paris", quiet_hours="18-9")
    assert "12 hours a day at most" in answer.content
    assert await club.service.preferences.of(club.ada.id) == Preferences()


async def test_a_zone_is_suggested_with_its_time(club):
    (first, *_) = await club.ada.autocomplete(club.channel, "settings", "time_zone", "lon")
    assert first["value"] == "Europe/London"
    assert first["name"].endswith(" now)")
    assert len(await club.ada.autocomplete(club.channel, "settings", "time_zone", "")) == 25


@pytest.mark.parametrize("typed", ["2d", "48 h", " 2 Days "])
async def test_the_lobbys_deadline_is_shown_as_a_timestamp(club, typed):
    await club.start("aeropoly", deadline=typed)
    (wait,) = (await club.session()).progress.waits
    assert wait.deadline - wait.since == 48 * HOUR
    assert f"due <t:{int(wait.deadline)}:R>" in club.post.content


async def test_away_states_the_allowance_tells_the_table_and_ends_with_a_button(club):
    first, _ = await airport(club)
    panel = reply(await first.user.slash("away", length="1 week"))
    assert "30 days a year, and you have 23 days left" in panel.content
    assert f"**{first.name}** is away" in club.post.content
    await club.env.advance_time(48 * HOUR)
    assert "28 days left" in reply(await press(first.user, panel, "I'm back")).content
    assert "1 hour to 14 days" in (await say(club, first, "away", length="15")).content


async def test_a_game_that_starts_during_a_holiday_says_why_it_waits(club):
    for person in (club.ada, club.ben):
        await say(club, person, "away", length="3")
    await club.start("airport")
    assert ("They are away" in club.post.content, club.pings()) == (True, [])


async def test_away_offers_only_what_the_allowance_covers(club):
    for _ in range(2):
        await say(club, club.ada, "away", length="14 days")
        await club.env.advance_time(15 * 24 * HOUR)
    assert labels(await say(club, club.ada, "away"))[:4] == ["1 day", "2 days", "1 day", "2 days"]


async def test_someone_who_has_left_the_server_is_found_out_at_their_deadline(club):
    first, second, _ = await airport(club, 3)
    club.guild.remove_member(first)
    await club.env.advance_time(24 * HOUR + 1)
    assert f"**{first.name}** has left the server" in club.post.content
    assert await club.mover() is second
    assert not club.env.bot.intents.members
