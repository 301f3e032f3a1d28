"""The shared commands, the lessons and a tournament in the pseudo-language, and who gets which language."""

import re

import pytest

from bot.model.posts import Note, Post
from bot.referee.draft import name
from cogs.ui import components, text
from games.language import LANGUAGES, PSEUDO, lazy, pseudo, speaking
from games.registry import GAMES
from images import bracket, charts, departures, standings
from scripts.list_commands import leaves
from tests.cogs.commands.tournaments.club import DAY, Club
from tests.cogs.simulator import NAMES, controls, offered, reply
from tests.images.test_languages import english

PROPER = [*NAMES, *LANGUAGES.values(), PSEUDO, "Olive", "Alfa", "LaGuardia", "Hold Short"]
VERBATIM = re.compile(rf"`[^`\n]*`|<[^<>]*>|\b({'|'.join(PROPER)})\b")
"""Commands, mentions, times, links and names."""
LONGEST = {"label": 80, "description": 100, "placeholder": 150, "title": 45}


class Reader:
    """Types commands and presses buttons, and keeps every word that it is shown."""

    def __init__(self, sim):
        self.sim, self.said, self.typed = sim, [], set()

    async def speak_pseudo(self, *people):
        await self.sim.service.preferences.update_server(self.sim.guild.id, language=PSEUDO)
        for person in people:
            await self.sim.service.preferences.update(person.id, language=PSEUDO)

    async def type(self, person, command, /, **options):
        self.typed.add(command)
        return self.read_result(await person.slash(self.sim.channel, command, **options))

    async def press(self, person, message, label):
        press = next(press for shown, _, press in offered(message) if shown == pseudo(label))
        return self.read_result(await press(person))

    def read_result(self, result):
        if result.modal:
            self.read_fields([result.modal, *result.modal["components"]], LONGEST | {"label": 45})
            return None
        return self.read(reply(result) or result.response)

    def read(self, message):
        if message is not None:
            assert text.size(message.content) < text.MESSAGE_SIZE, f"cut short: {message.content}"
            self.said += [message.content, *(file.description or "" for file in message.attachments)]
            self.read_fields(controls(message), LONGEST)
        return message

    def read_fields(self, fields, longest):
        for field in fields:
            for key, most in longest.items():
                words = field.get(key) or ""
                self.said.append(words if text.size(words) < most else f"Cut short: {words}")
            self.read_fields(field.get("options", ()), longest | {"label": 100})

    async def leaks(self):
        """Read every post too, and return the lines that have English in them or were cut short."""
        await self.sim.settle()
        for place in (self.sim.channel, *self.sim.channel.threads):
            for post in self.sim.posts(place):
                self.read(post)
        lines = {line for message in self.said for line in message.splitlines()}
        return sorted(line for line in lines if english([VERBATIM.sub("", line)]))


@pytest.fixture
def reader(sim, unpainted, monkeypatch):
    for module in (standings, bracket, departures):
        monkeypatch.setattr(module, "paint", lambda *_: b"a picture")
    for chart in ("race", "rating"):
        monkeypatch.setattr(charts, chart, lambda *_: b"a picture")
    return Reader(sim)


def commands(sim, *, of_tournaments):
    names = {command.qualified_name for command in leaves(sim.env.bot.tree)}
    shared = {name for name in names if name.split()[0] not in GAMES}
    return {name for name in shared if name.startswith("tournament") == of_tournaments}


async def test_no_english_is_left_in_any_shared_command(sim, reader):
    ada, ben, olive = sim.ada, sim.ben, sim.member("Olive", manage_guild=True, manage_messages=True)
    await reader.speak_pseudo(ada, ben, sim.cy, olive)
    type_, press = reader.type, reader.press

    for command in ("help", "rules", "turns", "orders", "profile", "game list", "game board", "game move"):
        await type_(ada, command)
    await type_(ada, "learn", game="hubs")
    await press(ada, await type_(ada, "settings", pings="digest", quiet_hours="22-8"), "Time zone and hours")
    await type_(ada, "settings", time_zone="?")
    await type_(ada, "away")
    await type_(ada, "avoid", player=sim.cy)
    await press(olive, await type_(olive, "server"), "Set up")
    await type_(olive, "houserules save", name="Olive", game="airport", rules="printed")
    await type_(ada, "houserules list")
    await type_(olive, "houserules delete", name="Olive")
    await type_(ada, "play", game="aeropoly")
    await type_(ada, "game leave")

    lobby = await type_(ada, "game new", game="jumbojet", length="quick", pace="async", thread=False)
    sim.session_id = components.parse(controls(lobby)[0]["custom_id"]).session_id
    await press(ada, await type_(ada, "game options"), "Time and limits")
    await type_(ada, "game options", deadline="1 s")
    await type_(ada, "game invite", player=ben)
    await type_(ben, "game join")
    await type_(ada, "game pilot")
    await type_(ada, "game start")
    for command in ("game list", "game log", "game undo", "game hint", "game cancel", "turns", "game board"):
        await type_(ada, command)
    orders = await type_(ada, "orders")
    await press(ada, orders, GAMES["jumbojet"].kinds[0].title)
    await type_(ada, "away", length="2 days")
    await type_(ada, "away", length="back")
    for person in (ada, ben):
        await type_(person, "game pause")
    await type_(ben, "game resume")
    await type_(ada, "game pace", pace="live")
    await type_(ada, "game end")
    await type_(ada, "game remove", player="Ben")
    await type_(olive, "moderate pause")
    await type_(olive, "moderate resume")
    await type_(olive, "moderate deadline", length="2 days")
    await type_(olive, "moderate ban", player=sim.cy, length="2 days")
    await type_(sim.cy, "play")
    await press(olive, await type_(olive, "moderate log"), "Bans")
    await type_(olive, "moderate unban", player=sim.cy)
    await press(ben, await type_(ben, "game resign"), "Take it back")

    await sim.finish()
    for command in ("game replay", "game export", "turns"):
        await type_(ada, command)
    await type_(ada, "game review", number="99")
    for command in ("leaderboard", "profile"):
        await press(ada, await type_(ada, command), "Show the channel")
    for table in ("today", "week", "best", "streaks"):
        await type_(ada, "leaderboard", game="hubs", table=table)
    await press(olive, await type_(olive, "game void"), "Void it")
    await press(ada, await type_(ada, "privacy"), "Erase me")

    assert reader.typed == commands(sim, of_tournaments=False)
    assert await reader.leaks() == []


@pytest.mark.parametrize("game_id", GAMES)
async def test_no_english_is_left_in_a_lesson(sim, reader, game_id):
    await reader.speak_pseudo(sim.ada)
    message = await reader.type(sim.ada, "learn", game=game_id)
    while pseudo("Lesson complete") not in message.content:
        (blue,) = [control for control in controls(message) if control.get("style") == 1]
        message = reader.read_result(await sim.ada.click(message, custom_id=blue["custom_id"]))
    assert await reader.leaks() == []


@pytest.mark.parametrize("format_", ["swiss", "knockout", "league"])
async def test_no_english_is_left_in_a_tournament(sim, reader, format_):
    club, type_ = Club(sim), reader.type
    olive, club.people = club.organiser, sim.people[:3]
    await reader.speak_pseudo(olive, *sim.people[:4])
    await type_(olive, "tournament new", game="hubs", format=format_, rounds=1)
    await club.wait(0)
    reader.read(sim.post)
    for person in sim.people[:4]:
        await type_(person, "tournament join")
    await type_(sim.dee, "tournament leave")
    await type_(olive, "tournament remove", player=sim.dee)
    await type_(olive, "tournament start")
    await club.wait(0)
    await type_(olive, "tournament extend", length="1 day")
    await type_(sim.ada, "tournament standings")
    await type_(olive, "tournament cancel")
    await club.play((await club.sessions())[0], club.people)
    await club.wait(DAY)
    for command in ("tournament list", "tournament standings", "tournament export"):
        await type_(sim.ada, command)
    await type_(olive, "tournament void", number="1")

    assert reader.typed == commands(sim, of_tournaments=True)
    assert any("👑" in post.content for post in sim.posts())
    assert await reader.leaks() == []


async def test_what_everyone_sees_is_in_the_servers_language_and_the_rest_in_the_readers(sim, reader):
    await sim.service.preferences.update(sim.ada.id, language=PSEUDO)
    lobby = await sim.lobby("jumbojet", 1, thread=False)
    invitation = (await sim.ada.slash(sim.channel, "game invite", player=sim.ben)).response
    assert "invites you to play" in invitation.content
    await sim.ben.click(invitation, label="Join")
    await sim.begin(lobby)
    assert not english([VERBATIM.sub("", (await reader.type(sim.ada, "game pause")).content)])
    await sim.restart()
    await sim.settle()
    assert "**Ada** asks to pause the game. That needs **Ben** to agree." in sim.post.content
    await sim.finish()
    await reader.press(sim.ada, await reader.type(sim.ada, "leaderboard"), "Show the channel")
    assert "All games · All time" in sim.post.content
    assert "Shown by Ada" in sim.post.content


def test_a_stored_note_is_read_in_any_language_and_an_english_one_from_1_0_still_shows():
    with speaking(PSEUDO):
        notes = [Note(text=lazy("{player} is back early.", player=name(1))), Note(text="{0} resigned.")]
        stored = Post(kind="notice", notes=notes).model_dump_json()
        new, old = Post.model_validate_json(stored).notes
        assert text.note(new, ["Ada", "Ben"]) == "Ben" + pseudo("{} is back early.").removeprefix("{}")
        assert text.note(old, ["Ada", "Ben"]) == "Ada resigned."
    assert text.note(new, ["Ada", "Ben"]) == "Ben is back early."
