"""The client's calls about the map."""

from moodloop.client.catalogs import CatalogCalls


class MapCalls(CatalogCalls):
    pass
