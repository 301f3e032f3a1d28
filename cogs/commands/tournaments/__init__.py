"""`/tournament`, its buttons and its posts."""
