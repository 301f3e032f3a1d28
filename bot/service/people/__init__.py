"""Users' and servers' preferences, and their say over their data."""
