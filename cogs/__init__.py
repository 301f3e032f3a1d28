"""Discord: slash commands, controls, posts, and the worker that delivers them."""
