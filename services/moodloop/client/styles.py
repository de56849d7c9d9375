"""The client's calls about style transfer."""

from moodloop.client.catalogs import CatalogCalls


class StyleCalls(CatalogCalls):
    pass
