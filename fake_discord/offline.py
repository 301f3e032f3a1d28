"""A platform for running the service with no Discord at all."""

import time

from bot.model.actors import Member


class Offline:
    def __init__(self, now=time.time):
        self.now = now
        self.gone = set()
        """The Discord ids of users who have left the server."""
        self.lookups = []

    def post_queued(self, queue):
        """Posts stay in the outbox."""

    def is_in_server(self, server_id):
        return True

    async def look_up(self, server_id, discord_id):
        self.lookups.append(discord_id)
        return Member(None) if discord_id in self.gone else None
