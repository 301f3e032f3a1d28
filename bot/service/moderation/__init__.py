"""Bans, and the moderation log."""
