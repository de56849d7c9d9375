"""Scorers: each maps designs' aspects to one number a design."""
