"""Building blocks for messages: controls, text, pictures and errors."""
