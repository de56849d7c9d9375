"""The tenants service: tenants, their credentials, and their operations."""
