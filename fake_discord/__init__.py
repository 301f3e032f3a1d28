"""A strict imitation of Discord on loopback, and users who play on it. Tests and benchmarks share it."""
