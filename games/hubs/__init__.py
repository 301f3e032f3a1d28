"""Hubs and Spokes: a solitaire of two hubs and fifty airports."""
