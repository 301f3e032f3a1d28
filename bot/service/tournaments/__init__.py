"""Tournaments and leagues. Only `director.py`, `service.py` and `tables.py` await anything."""
