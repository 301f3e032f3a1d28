"""The pictures of Hubs and Spokes."""
