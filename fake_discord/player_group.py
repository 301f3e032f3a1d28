"""Users who play any game, badly, from the controls that they are sent."""

import re
from random import Random
from typing import NamedTuple

from cogs.ui.components import parse
from cogs.ui.text import escaped
from fake_discord import limits
from fake_discord.objects import Message
from fake_discord.server import WAIT_SECONDS
from fake_discord.users import Interaction, User, lines

NAMES = ("Ada", "Ben", "Cy", "Dee", "Eli", "Flo", "Gus", "Hal")
POST_WAIT = 5
"""Seconds to wait for the next post before everyone looks at their panel instead."""
_ASKED = re.compile(r", (your turn|everyone plays|please) ")


class Move(NamedTuple):
    asked: Interaction
    code: str
    """What the control does, as in its id."""
    post: Message | None
    """The post that had followed by the time the press was answered."""


class PlayerGroup:
    def __init__(self, server, channel, users, seed=0):
        self.server, self.home, self.users = server, channel, users
        self.channel = channel
        """Where the game is played."""
        self.lobby = self.session_id = None
        self.moves = []
        self._rng = Random(seed)
        self._candidates = []
        """(user, message) for each message that may have something for that user to press."""
        self._last_read = self._panel_post = None

    @classmethod
    def gather(cls, server, players=2, guild=None, seed=0):
        """New users in a new channel. `players` is a number, or their names."""
        channel = server.channel(guild)
        names = NAMES[:players] if isinstance(players, int) else players
        return cls(server, channel, [User(server, channel.guild, name) for name in names], seed)

    async def open(self, game, **options):
        host, *guests = self.users
        self.lobby = await host.slash(self.home, "game new", game=game, **options).answer()
        assert not self.lobby.private, self.lobby.content
        self.session_id = parse(self.lobby.controls[0]["custom_id"]).session_id
        for guest in guests:
            seats = self.lobby.content.count("**")
            guest.press(self.lobby, "Join")
            assert await self.home.wait(lambda n=seats: self.lobby.content.count("**") > n, WAIT_SECONDS)

    async def start(self, game, **options):
        await self.open(game, **options)
        await self.begin()

    async def begin(self):
        """Press Start, and return once the first post with controls has come."""
        self.users[0].press(self.lobby, "Start")
        assert await self.home.wait(lambda: not self.lobby.controls, WAIT_SECONDS)
        self.channel = self.server.channels.get(self.lobby.id, self.home)
        assert await self.channel.wait(lambda: self.post.controls or self.over, WAIT_SECONDS)

    @property
    def post(self):
        return self.channel.posts[-1] if self.channel.posts else self.lobby

    @property
    def over(self):
        return any("Game over" in post.content for post in self.channel.posts[-3:])

    def asked_by(self, post):
        """The users whom a post asks to act."""
        prompts = "".join(filter(_ASKED.search, post.content.splitlines()))
        return [user for user in self.users if re.search(_addressed(user), prompts)]

    async def play(self, moves=float("inf")):
        """Until the game is over, or so many more moves have been made."""
        end = len(self.moves) + moves
        while len(self.moves) < end and await self.move():
            pass

    async def move(self):
        """Find one action and press it. None when the game is over."""
        for _ in range(400):
            if not self._candidates:
                await self._find_candidates()
            if self.over:
                return None
            if self._candidates and (move := await self._follow(*self._candidates.pop())):
                self.moves.append(move)
                return move
        raise AssertionError(f"nobody can move in game {self.session_id}: {self.post}")

    async def _find_candidates(self):
        def unread():
            fresh = [
                post
                for post in self.channel.posts[-8:]
                if not self._last_read or post.id > self._last_read.id
            ]
            return [post for post in fresh if self.asked_by(post) and post.controls]

        await self.channel.wait(lambda: unread() or self.over, POST_WAIT)
        if posts := unread():
            self._last_read = posts[-1]
            self._candidates = [(user, self._last_read) for user in self.asked_by(self._last_read)]
            self._panel_post = self._last_read if _panel_buttons(self._last_read) else self._panel_post
        elif self._panel_post:
            self._candidates = [(user, self._panel_post) for user in self.users]

    async def _follow(self, user, message):
        """Press the most promising control on a message; a page or a panel becomes the next lead."""
        choice = self._choose(user, message)
        if choice is None:
            return None
        gateway, before, pressed, session = self.server.gateway, self.post, _pressed(choice), None
        # After a crash a user cannot tell whether their press counted, so they press again.
        while session != gateway.identifies:
            await self.server.until(lambda: gateway.connected, 120)
            session = gateway.identifies
            asked = await self._answered(user.use(message, *choice), pressed.code[0] in "ae")
        if asked.prompt:
            fields = limits.controls(asked.prompt["components"])
            texts = (field.get("value") or field.get("placeholder") or "1" for field in fields)
            asked = await self._answered(user.submit(asked, *texts), True)
        if asked.reply:
            self._candidates.append((user, asked.reply))
        elif self.post is before and self._panel_post:
            self._candidates += [(anyone, self._panel_post) for anyone in self.users]
        if pressed.code[0] == "p":
            return None
        return Move(asked, pressed.code, None if self.post is before else self.post)

    async def _answered(self, asked, posts):
        """A press on a public message may be answered by the next post alone, and a crash by nothing."""
        before, gateway = self.post, self.server.gateway
        session, posts = gateway.identifies, posts and not asked.message.private

        def done():
            lost = gateway.identifies != session
            return asked.answered_at or (posts and self.post is not before) or lost

        await self.channel.wait(done, WAIT_SECONDS if asked.message.private else 2 * POST_WAIT)
        return asked

    def _choose(self, user, message):
        usable = [line for line in lines(message) if _pressed(line).code[0] in "aefp"]
        answers = [line for line in usable if _pressed(line).ticket.decision]
        if not message.private:
            mine = (
                re.search(f"{_addressed(user)}.*, your turn", message.content) and message is self._last_read
            )
            return (
                self._rng.choice(answers) if answers and mine else next(iter(_panel_buttons(message)), None)
            )
        closing = [line for line in answers if _pressed(line).ticket.acts is None]
        answers += [line for line in usable if "decline_offer" in _pressed(line).code]
        if not answers and "is waiting for" in message.content:
            return None
        for group in (closing if self._rng.random() < 0.8 else (), answers, usable):
            if group:
                return self._rng.choice(group)
        return None


def _addressed(user):
    """A pattern for a user's mention or their name, which is numbered if they have a namesake."""
    return rf"(<@{user.id}>|\*\*{re.escape(escaped(user.name))}( \d)?\*\*)"


def _pressed(choice):
    control, line = choice
    return parse(line.get("value") or control["custom_id"])


def _panel_buttons(message):
    """The controls that open a user's own panel."""
    return [line for line in lines(message) if _pressed(line).code in ("p", "panswer")]
