"""The real bot on a pretend Discord server, shown in a local browser page."""
