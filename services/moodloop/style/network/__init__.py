"""The feed-forward network that paints a tenant's own styles."""
