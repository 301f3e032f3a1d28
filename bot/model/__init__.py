"""Plain records of what is stored. A field that is kept as JSON and added later needs a default."""
