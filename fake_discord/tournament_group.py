"""Users who enter a tournament, and play each of its tables as its thread opens."""

import asyncio
import re
from random import Random

from cogs.ui.components import parse
from fake_discord.player_group import NAMES, PlayerGroup
from fake_discord.server import WAIT_SECONDS
from fake_discord.users import User

ROUNDS = 2


class TournamentGroup:
    """A heads-up Swiss of four."""

    def __init__(self, server, seed):
        self.server, self.home = server, server.channel()
        self.users = [User(server, self.home.guild, name, moderator=True) for name in NAMES[:4]]
        self.groups = {}
        """By thread."""
        self._rng = Random(seed)

    async def start(self, game):
        options = {"game": game, "format": "swiss", "rounds": ROUNDS, "table_size": 2}
        await self.users[0].ask(self.home, "tournament new", **options)
        assert await self.home.wait(lambda: self.posts, WAIT_SECONDS)
        for user in self.users:
            await user.press(self.posts[0], "Join").answer()
        await self.users[0].ask(self.home, "tournament start")

    @property
    def posts(self):
        """The channel's, without the server's welcome."""
        return [post for post in self.home.posts if "Hold Short is here" not in post.content]

    @property
    def threads(self):
        return [self.server.channels[post.id] for post in self.home.posts if post.id in self.server.channels]

    def count(self, words):
        return sum(words in post.content for post in self.home.posts)

    async def play(self, play_table):
        """Until the tournament is over, run `play_table(group)` for each table."""
        async with asyncio.TaskGroup() as tables:
            while not self.count("Tournament over"):
                moved = await self.home.wait(lambda: self._unplayed() or self.count("Tournament over"), 600)
                assert moved, "the tournament is stuck"
                for thread in self._unplayed():
                    tables.create_task(play_table(self._seat(thread)))

    def faults(self):
        """What is wrong with the channel of a tournament that is over."""
        wanted = {"Tournament over": 1, "takes the title|share the title": 2, r"Round \d of": ROUNDS}
        found = {words: sum(bool(re.search(words, p.content)) for p in self.home.posts) for words in wanted}
        faults = [f"{words!r} was posted {n} times" for words, n in found.items() if n != wanted[words]]
        if len(self.threads) != 2 * ROUNDS:
            faults.append(f"the tournament opened {len(self.threads)} tables")
        if len(self.posts) != 2 + 3 * ROUNDS:
            faults.append(f"the tournament's channel has {len(self.posts)} posts")
        return faults

    def _unplayed(self):
        return [t for t in self.threads if t not in self.groups and any(post.controls for post in t.posts)]

    def _seat(self, thread):
        opening = thread.posts[0]
        users = [user for user in self.users if f"**{user.name}**" in opening.content]
        group = self.groups[thread] = PlayerGroup(self.server, self.home, users, self._rng.random())
        group.channel = thread
        group.session_id = parse(
            next(p for p in thread.posts if p.controls).controls[0]["custom_id"]
        ).session_id
        return group
