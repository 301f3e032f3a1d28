"""`/moderate`."""
