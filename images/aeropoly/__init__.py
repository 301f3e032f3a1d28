"""Aeropoly's board and White Cards."""
