"""The gateway: the one address that clients and browsers need."""
