"""The SQL, by subject. Each function takes a connection."""
