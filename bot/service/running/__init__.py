"""Creating, finding and changing sessions."""
