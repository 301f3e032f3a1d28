"""Seats a user at the best open table. The queue is the lobbies themselves."""
