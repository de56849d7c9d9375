"""The client's calls about training, and trained models."""

from moodloop.client.catalogs import CatalogCalls


class ModelCalls(CatalogCalls):
    pass
