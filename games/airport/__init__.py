"""Airport: run an airline across seven American cities, and be first to a fortune."""
