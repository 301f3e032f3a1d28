"""Jumbo Jet: fly schedules round the world, and cash each one or keep its landing rights."""
