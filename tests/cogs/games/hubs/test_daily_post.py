"""The daily deal as a habit: the feed's post, the weekly table and the streak's reminder."""

import re

import pytest

from cogs.ui import components
from tests.cogs.commands.community.tables import DAY, HOUR, said, wait, wait_until
from tests.cogs.simulator import controls, press, reply


@pytest.fixture
async def feed(sim):
    await wait_until(sim, 12)
    channel = sim.guild.create_text_channel("feed")
    await sim.member("Boss", manage_guild=True).slash(sim.channel, "server", feed=channel)
    return channel


async def play_daily(sim, person):
    """Play today's deal as the captain would, and return the score and the best possible."""
    panel = reply(await person.slash(sim.channel, "hubs daily"))
    sim.session_id = components.parse(controls(panel)[0]["custom_id"]).session_id
    await sim.finish()
    coach = reply(await person.slash(sim.channel, "hubs coach")).content
    return (int(re.search(rf"{words} \*\*(\d+)", coach)[1]) for words in ("You scored", "possible is"))


def daily_posts(sim, feed):
    return [content for content in said(sim, feed) if "daily deal of" in content]


async def test_one_post_a_day_goes_quiet_after_a_week_and_returns_when_someone_plays(sim, feed):
    score, best = await play_daily(sim, sim.ada)
    week = reply(await sim.ada.slash(sim.channel, "leaderboard", game="hubs", table="week")).content
    assert f"**Ada** · {25 - (best - score)} in 1 day" in week
    await wait(sim, 13 * HOUR)
    await sim.restart()
    (post,) = daily_posts(sim, feed)
    assert f"best possible score was **{best}**" in post
    assert f"🥇 Ada · **{score}**" in post
    await wait(sim, 12 * DAY)
    assert len(daily_posts(sim, feed)) == 7
    assert sum("**Ada** won last week" in post for post in daily_posts(sim, feed)) == 1
    assert "daily deal" in reply(await press(sim.ben, sim.posts(feed)[-1], "Play")).content
    await wait(sim, DAY)
    assert len(daily_posts(sim, feed)) == 8


async def test_only_someone_who_asked_is_reminded_once_before_their_streak_runs_out(sim, feed):
    await sim.ada.slash(sim.channel, "settings", quiet_hours="22-8")
    await press(sim.ada, reply(await sim.ada.slash(sim.channel, "hubs table")), "Remind me")
    for person in (sim.ada, sim.ben):
        await play_daily(sim, person)
    await wait(sim, DAY + 7 * HOUR - 120)
    await sim.restart()
    assert sim.ada.user.dm_channel.history() == []
    await wait(sim, 120)
    (reminder,) = sim.ada.user.dm_channel.history()
    assert "streak of 1 day" in reminder.content
    await wait(sim, 3 * DAY)
    assert (len(sim.ada.user.dm_channel.history()), sim.ben.user.dm_channel.history()) == (1, [])
    await sim.ada.user.click(reminder, label="Stop these reminders")
    assert not await sim.service.subscriptions.has(sim.guild.id, "streak", sim.ada.id)
