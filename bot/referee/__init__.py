"""Synchronous decisions about one session. Nothing here awaits, or touches the store."""
