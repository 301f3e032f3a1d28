"""`/game`: opening, running and looking back at a session."""
