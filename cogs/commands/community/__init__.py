"""Finding people to play with: `/play`, the feed, the welcome and Set up."""
