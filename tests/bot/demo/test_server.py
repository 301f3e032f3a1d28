"""Uses the demo through the requests that its page makes."""

import asyncio
import io
import re
import time
from contextlib import asynccontextmanager
from types import SimpleNamespace

import aiohttp
import discord
import pytest
from discord import ui

from bot.client import create_bot
from bot.demo.server import serve
from images.kit.backdrop import Backdrop

pytestmark = pytest.mark.usefixtures("unpainted")

DAY = 24 * 3600


@pytest.fixture(autouse=True)
def no_workers(blank_host, monkeypatch):
    """A worker process would not see `unpainted`."""
    monkeypatch.setenv("HOLDSHORT_WORKERS", "0")


class Visitor:
    def __init__(self, http, key):
        self.http, self.key = http, key
        self.where = {"person": "Juliet", "channel": ""}

    async def post(self, name, **request):
        return await self.http.post(f"/api/{name}", params={"key": self.key}, json=self.where | request)

    async def ask(self, name, **request):
        response = await self.post(name, **request)
        assert response.ok, await response.text()
        return await response.json()

    async def now(self):
        return (await self.ask("screen"))["now"]

    async def messages(self, **where):
        return (await self.ask("screen", **where))["screen"]["messages"]

    async def places(self, kind):
        return [place for place in (await self.ask("screen"))["screen"]["places"] if place["kind"] == kind]

    async def control(self, label):
        """Return the newest message that has this button or menu, and the control."""
        return next(
            (message, control)
            for message in reversed(await self.messages())
            for row in message["rows"]
            for control in row
            if label in (control.get("label"), control.get("placeholder"))
        )

    async def press(self, label, *lines):
        message, control = await self.control(label)
        picked = [line["value"] for line in control["choices"] if line["label"] in lines] if lines else None
        return await self.ask("press", message=message["id"], control=control["custom_id"], picked=picked)

    async def start_game(self, **options):
        await self.ask("run", command="game new", values={"game": "airport", "pilots": 1} | options)
        await self.press("Start")
        (thread,) = await self.places("thread")
        self.where["channel"] = thread["id"]


@asynccontextmanager
async def demo(db=None):
    address = asyncio.Future()
    serving = asyncio.create_task(serve(0, db, address.set_result))
    try:
        await asyncio.wait([address, serving], return_when=asyncio.FIRST_COMPLETED)
        origin, key = (address if address.done() else serving).result().split("/#")
        async with aiohttp.ClientSession(origin) as http:
            yield Visitor(http, key)
    finally:
        serving.cancel()
        with pytest.raises(asyncio.CancelledError):
            await serving


def text(messages):
    return "\n".join(message["html"] for message in messages)


async def test_slow_play_reaches_direct_messages_and_goes_on_after_a_restart(tmp_path):
    async with demo(tmp_path / "demo.db") as visitor:
        await visitor.ask("run", command="settings", values={"pings": "dm"})
        await visitor.start_game()
        began = await visitor.now()
        # The page goes on asking, and the visitor on tapping, while the clock moves.
        await asyncio.gather(
            visitor.ask("skip", hours=24), visitor.ask("commands"), visitor.ask("run", command="turns")
        )
        assert await visitor.now() >= began + DAY
        assert "ran out of time" in text(await visitor.messages())
        direct = await visitor.messages(channel="direct")
        assert f"/{visitor.where['channel']}" in text(direct)
        assert not await visitor.messages(channel="direct", person="Mike")
        where, before = visitor.where, await visitor.messages()

    async with demo(tmp_path / "demo.db") as visitor:
        visitor.where = where
        assert await visitor.now() >= began + DAY
        assert await visitor.messages() == before
        assert await visitor.messages(channel="direct") == direct
        board = next(file for message in before for file in message["files"])
        assert await (await visitor.http.get(board["url"])).read() == b"a board"
        await visitor.ask("run", command="airport place", values={"route": "DAL-MIA"})
        assert "Juliet placed a jet on DAL-MIA" in re.sub("<.*?>", "", text(await visitor.messages()))
        assert await visitor.ask("commands", channel="direct")
        await visitor.ask("run", command="turns", channel="direct")
        assert (await visitor.messages(channel="direct"))[-1]["cause"] == "Juliet used /turns"


async def test_time_while_the_demo_is_stopped_counts_against_no_player(tmp_path, monkeypatch):
    async with demo(tmp_path / "demo.db") as visitor:
        await visitor.start_game()
        where, began = visitor.where, await visitor.now()

    monkeypatch.setattr("bot.demo.pretend.time", SimpleNamespace(time=lambda: time.time() + 3 * DAY))
    async with demo(tmp_path / "demo.db") as visitor:
        await visitor.ask("skip", hours=1)
        assert await visitor.now() >= began + 3 * DAY
        assert "ran out of time" not in text(await visitor.messages(**where))
        await visitor.ask("skip", hours=24)
        assert "ran out of time" in text(await visitor.messages(**where))


async def test_a_tap_within_a_minute_of_its_deadline_is_played_at_once():
    async with demo() as visitor:
        await visitor.start_game(deadline="3630 s")
        await visitor.ask("skip", hours=1)
        due = int(re.findall(r'data-at="(\d+)"', text(await visitor.messages()))[-1])
        assert 0 < due - await visitor.now() < 60
        await visitor.ask("run", command="airport place", values={"route": "DAL-MIA"})
        assert await visitor.now() < due
        assert "ran out of time" not in text(await visitor.messages())
        assert "Juliet placed a jet on DAL-MIA" in re.sub("<.*?>", "", text(await visitor.messages()))


async def test_bad_requests_are_refused_and_private_replies_stay_private():
    async with demo() as visitor:
        assert (await visitor.http.post("/api/screen", json={})).status == 403
        assert (await visitor.post("submit")).status == 404
        for name, request in [
            ("skip", {"hours": -1}),
            ("run", {"command": "no such"}),
            ("run", {"command": "game new"}),
            ("run", {"command": "profile", "values": {"player": {"@id": "nobody"}}}),
        ]:
            assert (await visitor.post(name, **request)).status == 400, request
        await visitor.ask("run", command="game new", values={"game": "airport", "pilots": 1})
        lobby, start = await visitor.control("Start")
        taps = [visitor.post("press", message=lobby["id"], control=start["custom_id"]) for _ in range(2)]
        (refused,) = (response for response in await asyncio.gather(*taps) if not response.ok)
        assert "That message changed" in await refused.text()
        await visitor.ask("run", command="settings")
        assert (await visitor.messages())[-1]["private"]
        assert not any(message["private"] for message in await visitor.messages(person="Mike"))


class EveryControl(ui.View):
    @ui.select(cls=ui.RoleSelect, placeholder="Role")
    async def role(self, interaction, menu):
        await interaction.user.add_roles(*menu.values)
        mentions = discord.AllowedMentions(roles=True)
        await interaction.response.send_message(menu.values[0].mention, allowed_mentions=mentions)

    @ui.select(cls=ui.UserSelect, placeholder="Users", max_values=3)
    async def users(self, interaction, menu):
        names = ",".join(user.name for user in menu.values).encode()
        await interaction.response.send_message(file=discord.File(io.BytesIO(names), "names.csv"))

    @ui.select(cls=ui.ChannelSelect, placeholder="Channel", channel_types=[discord.ChannelType.text])
    async def channel(self, interaction, menu):
        await interaction.response.defer()
        await menu.values[0].resolve().send("A result")


async def test_a_welcome_on_joining_and_menus_of_roles_users_and_channels_work(monkeypatch):
    async def on_guild_join(guild):
        await guild.system_channel.send("Hello", view=EveryControl(timeout=None))

    def create_welcoming_bot(settings):
        bot = create_bot(settings)
        bot.add_listener(on_guild_join)
        return bot

    monkeypatch.setattr("bot.demo.pretend.create_bot", create_welcoming_bot)
    async with demo() as visitor:
        visitor.where["person"] = "Romeo"
        await visitor.press("Role", "Organisers")
        pinged = [(await visitor.messages(person=name))[-1]["pinged"] for name in ("Romeo", "Mike", "Oscar")]
        assert pinged == [True, True, False]

        await visitor.press("Users", "Mike", "Oscar")
        (file,) = (await visitor.messages())[-1]["files"]
        assert (file["filename"], await (await visitor.http.get(file["url"])).text()) == (
            "names.csv",
            "Mike,Oscar",
        )

        await visitor.press("Channel", "results")
        (results,) = (place for place in await visitor.places("channel") if place["name"] == "results")
        assert "A result" in text(await visitor.messages(channel=results["id"]))


@pytest.mark.painted
async def test_a_board_is_painted_by_a_worker_process(monkeypatch):
    monkeypatch.setenv("HOLDSHORT_WORKERS", "1")
    # This process alone cannot paint.
    monkeypatch.setattr(Backdrop, "paint", None)
    async with demo() as visitor:
        await visitor.start_game()
        board = next(file for message in await visitor.messages() for file in message["files"])
        assert (await (await visitor.http.get(board["url"])).read()).startswith(b"\x89PNG")
