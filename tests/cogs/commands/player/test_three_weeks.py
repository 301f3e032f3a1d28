"""One game over three weeks of virtual time. Times are `day hour:minute`, UTC."""

from datetime import timedelta

import discord
import pytest

from tests.cogs.commands.player.games import airport, roll, say
from tests.cogs.simulator import press


class Diary:
    """Moves the clock, and notes each message that would make someone's phone ring."""

    def __init__(self, sim):
        self.sim = sim
        self.first_day = sim.env.now().replace(hour=0, minute=0, second=0, microsecond=0) + timedelta(days=1)
        self.names = {}
        self.pings = []

    def seconds_to(self, moment):
        day, hour, minute = map(int, moment.replace(":", " ").split())
        due = self.first_day + timedelta(days=day, hours=hour, minutes=minute)
        return (due - self.sim.env.now()).total_seconds()

    async def at(self, moment):
        await self.sim.env.advance_time(self.seconds_to(moment))

    async def rolls(self, moment, person):
        await self.at(moment)
        assert await self.sim.mover() is person
        await roll(self.sim, person)

    def note(self, message, notified):
        # The simulator's clock also ticks a little with each event.
        since = self.sim.env.now() - self.first_day + timedelta(seconds=30)
        moment = f"{since.days} {since.seconds // 3600:02}:{since.seconds // 60 % 60:02}"
        what = {"⏳": "reminder", "#": "digest"}.get(message.content[0], "turn")
        for user_id, channel_id in self.sim.env.backend.dm_channels.items():
            if channel_id == message.channel.id:
                self.pings.append(f"{moment} {self.names[user_id]} {what} by DM")
        self.pings += [f"{moment} {self.names[user.id]} {what}" for user in notified if message.guild]

    def direct_messages(self, person, *, open_):
        if open_:
            self.sim.env.backend.faults.clear()
        else:
            path = f"/channels/{person.user.dm_channel.id}/messages"
            self.sim.env.inject_error("POST", path, status=403, code=50007, times=None)


@pytest.fixture
def diary(sim, monkeypatch):
    diary, send = Diary(sim), discord.abc.Messageable.send

    async def noted(channel, *args, **kwargs):
        message = await send(channel, *args, **kwargs)
        if diary.names:
            diary.note(message, kwargs["allowed_mentions"].users)
        return message

    monkeypatch.setattr(discord.abc.Messageable, "send", noted)
    return diary


async def test_three_weeks_with_restarts_a_holiday_timeouts_a_substitute_and_closed_dms(sim, diary):
    await diary.at("0 12:00")
    a, b, c = await airport(sim, 3, thread=True)
    d = sim.dee
    diary.names = {a.id: "A", b.id: "B", c.id: "C", d.id: "D"}
    # A's quiet hours are 20:00 to 06:00 in UTC.
    await say(sim, a, "settings", time_zone="UTC+2", quiet_hours="22-8")
    await say(sim, b, "settings", pings="dm")

    await roll(sim, a)
    await diary.rolls("0 19:00", b)
    await diary.rolls("0 21:00", c)
    await diary.rolls("2 11:00", a)
    await diary.at("2 15:00")
    await sim.restart(down_for=diary.seconds_to("4 15:00"))
    await diary.rolls("5 09:00", b)

    # B goes on holiday and closes their direct messages, and C is never seen again.
    await say(sim, b, "away", length="5 days")
    await diary.rolls("6 12:00", a)
    await diary.at("8 00:00")
    await sim.restart()
    diary.direct_messages(b, open_=False)
    await diary.rolls("10 18:00", b)
    await diary.rolls("11 19:00", a)
    await diary.rolls("12 08:00", b)
    await diary.at("13 08:30")
    vacancy = sim.post
    await diary.rolls("13 09:00", a)
    await diary.rolls("13 20:30", b)

    # D takes C's seat, and asks for a digest.
    await diary.at("14 10:00")
    await press(d, vacancy, "Take this seat")
    await say(sim, d, "settings", pings="digest")
    diary.direct_messages(b, open_=True)
    await diary.rolls("14 12:00", a)
    await diary.rolls("14 13:00", b)
    await diary.rolls("15 10:00", d)

    # A leaves the captain to fly, and D closes their direct messages.
    await diary.at("15 11:00")
    await say(sim, a, "away", length="4", mode="captain")
    diary.direct_messages(d, open_=False)
    await diary.rolls("16 04:00", b)
    await diary.rolls("16 22:00", d)
    await diary.rolls("17 20:00", b)
    await diary.at("17 21:00")
    await sim.restart(down_for=diary.seconds_to("18 12:00"))
    await diary.rolls("19 10:00", d)
    await diary.rolls("19 21:00", b)
    await diary.rolls("20 15:00", d)
    await diary.rolls("21 09:00", a)
    await diary.at("21 12:00")

    assert diary.pings == [
        "0 12:00 B turn by DM",
        "0 19:00 C turn",
        "1 06:00 A turn",  # held since 21:00
        "2 10:00 A reminder",  # 14 hours that count on day 1, and 4 on day 2
        "2 11:00 B turn by DM",
        "5 05:00 B reminder by DM",  # 18 hours, and 48 of outage
        "5 09:00 C turn",
        "6 03:00 C reminder",
        "6 09:00 A turn",  # C's first miss
        "10 09:00 B turn",  # held to the end of the holiday, and refused as a DM
        "10 18:00 C turn",
        "11 12:00 C reminder",
        "11 18:00 A turn",  # C's second miss
        "11 19:00 B turn",
        "12 08:00 C turn",
        "13 02:00 C reminder",
        "13 08:00 A turn",  # C's third miss
        "13 08:00 C turn",  # the news that the captain keeps the seat
        "13 09:00 B turn",
        "14 06:00 A turn",  # the captain played for C at once, in A's quiet hours
        "14 12:00 B turn by DM",
        "15 09:00 D digest by DM",
        "15 10:00 A turn",
        "15 11:00 B turn by DM",
        "16 09:00 D turn",  # the digest, refused as a DM
        "16 22:00 B turn by DM",
        "17 16:00 B reminder by DM",
        "18 12:00 D turn",  # the digest that the outage held up; day 19's is for the same wait
        "19 10:00 B turn by DM",
        "20 09:00 D turn",
        "20 15:00 A turn",
        "21 09:00 B turn by DM",
    ]
    seats = (await sim.session()).seats
    assert sorted(seat.discord_id for seat in seats) == sorted([a.id, b.id, d.id])
    assert not any(seat.misses or seat.covered for seat in seats)
