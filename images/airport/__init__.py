"""The Airport board: a taxiway and a ring of squares around the route map, with the airlines below."""
