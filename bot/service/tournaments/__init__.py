"""Tournaments and leagues. Only `director.py` and `service.py` await anything."""
