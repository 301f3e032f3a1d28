"""Sends the outbox to Discord."""
