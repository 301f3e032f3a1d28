"""The `/game` commands, and the buttons that do the same things."""
