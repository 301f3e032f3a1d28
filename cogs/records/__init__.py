"""What is kept after a game: leaderboards, profiles, and a person's say over their own data."""
