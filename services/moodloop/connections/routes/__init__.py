"""Paths through a catalog. Arrays in, rows out."""
