"""Search, paths and the map."""
