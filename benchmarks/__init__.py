"""Measurements of speed, memory and balance. docs/performance.md says how to run them."""
