"""A platform for running the service with no Discord at all."""

import time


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

    async def has_left(self, server_id, discord_id):
        self.lookups.append(discord_id)
        return discord_id in self.gone
