"""What is read from the log and the results: replays, recaps, profiles and ratings."""
