"""Briefs: what a session starts from."""
