"""Hubs and Spokes in Discord."""
