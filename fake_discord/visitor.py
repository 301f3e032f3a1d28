"""A user who keeps opening a lobby with `/play` and leaving it, in a server with a feed."""

import asyncio
import re
from collections import Counter

from fake_discord.server import WAIT_SECONDS
from fake_discord.users import User, lines

PAUSE = 0.5


class Visitor:
    def __init__(self, server, game):
        self.server, self.game, self.home = server, game, server.channel()
        self.feed = server.channel(self.home.guild)
        self.user = User(server, self.home.guild, "Vic", moderator=True)
        self.going_on = True

    async def set_up_feed(self):
        await self.user.ask(self.home, "server", feed=self.feed)
        assert await self.feed.wait(lambda: self.feed.posts, WAIT_SECONDS)

    async def keep_visiting(self):
        """It ends with the user seated."""
        while True:
            seat = await self._answered(lambda: self.user.slash(self.home, "play", game=self.game))
            await asyncio.sleep(PAUSE)
            if any(line.get("label") == "Leave" for _, line in lines(seat)):
                if not self.going_on:
                    return
                await self._answered(lambda seat=seat: self.user.press(seat, "Leave"))

    def faults(self, lobbies, results):
        """What is wrong, given the (id, status) of each of the user's lobbies and the ids of played games."""
        faults = []
        *closed, (last, status) = lobbies
        if status != "lobby" or any(status != "over" for _, status in closed):
            faults.append(f"the visitor's lobbies are {lobbies}")
        joinable = [post for post in self.home.posts if any(c.get("label") == "Join" for c in post.controls)]
        if len(joinable) != 1 or len(self.home.posts) > len(lobbies):
            faults.append(f"{len(lobbies)} lobbies have {len(self.home.posts)} posts, {len(joinable)} open")
        listings = [post for post in self.feed.posts if "Open tables" in post.content]
        offered = [c["label"] for post in listings for c in post.controls if c["label"].startswith("Join")]
        if len(listings) != 1 or [label.split()[-1] for label in offered] != [str(last)]:
            faults.append(f"the feed has {len(listings)} lists of tables, which offer {offered}, not {last}")
        said = [re.search(r"\[.*?(\d+)\]", post.content) for post in self.feed.posts if "🏁" in post.content]
        if Counter(int(number[1]) for number in said) != Counter(results):
            faults.append(f"the feed has {len(said)} results for {len(results)} games")
        return faults

    async def _answered(self, ask):
        """After a crash a user cannot tell whether the bot heard, so they ask again."""
        gateway = self.server.gateway
        while True:
            await self.server.until(lambda: gateway.connected, 120)
            session, asked = gateway.identifies, ask()
            await self.server.until(lambda a=asked, s=session: a.reply or gateway.identifies != s, 120)
            if asked.reply:
                return asked.reply
