"""The client's calls about paths, and what curators say of them."""

from moodloop.client.catalogs import CatalogCalls


class PathCalls(CatalogCalls):
    pass
