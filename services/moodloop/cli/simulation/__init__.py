"""Simulated designers, who play sessions through the client."""
