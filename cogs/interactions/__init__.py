"""Answering one interaction."""
