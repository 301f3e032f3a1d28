"""The process itself: its log, its event loop's priorities, and interpreter settings."""
