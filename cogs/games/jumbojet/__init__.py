"""Jumbo Jet in Discord."""
