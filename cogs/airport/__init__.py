"""Airport in Discord."""
