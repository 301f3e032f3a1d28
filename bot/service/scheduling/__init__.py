"""Timers, and the record of outages."""
