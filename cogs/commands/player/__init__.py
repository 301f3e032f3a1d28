"""One user's own commands: turns, orders, days away, settings and privacy."""
