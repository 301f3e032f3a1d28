"""Aeropoly, by Lucy Mencia: one lap of America through weather, air traffic control and the FAA."""
