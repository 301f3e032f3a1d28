"""Clocks, quiet hours and days away."""
