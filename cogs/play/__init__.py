"""Turns a press or a typed command into an action."""
