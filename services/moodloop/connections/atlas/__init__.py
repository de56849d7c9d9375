"""The map of a catalog."""
