"""Aeropoly in Discord."""
