"""Builds messages from views and posts, with no I/O."""
