"""What the bot says to a whole server, and to those who subscribe: the feed and reminders."""
