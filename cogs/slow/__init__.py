"""The commands for games played over days."""
