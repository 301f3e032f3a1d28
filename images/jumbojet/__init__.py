"""The Jumbo Jet picture: the loop on a world map, and a boarding pass for each airline."""
