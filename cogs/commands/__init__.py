"""The slash commands and buttons that all games share."""
