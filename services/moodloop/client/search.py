"""The client's calls about searches."""

from moodloop.client.catalogs import CatalogCalls


class SearchCalls(CatalogCalls):
    pass
