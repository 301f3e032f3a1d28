"""Each game's commands and presenter. No game imports another."""
