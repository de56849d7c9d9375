"""The API's stubs, generated from `protos/` by `scripts/protos.py`."""
