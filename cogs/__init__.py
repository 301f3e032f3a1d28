"""Discord: slash commands, controls, posts, and the courier that delivers them."""
