"""The client's calls about searches."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

from moodloop.client.catalogs import CatalogCalls, Design, is_design_name, name_of
from moodloop.client.connection import qualified
from moodloop.client.steering import Rules, limits, listed
from moodloop.client.uploads import upload_one
from moodloop.v1 import catalog_pb2
from moodloop.v1 import search_pb2 as pb

By = str | Iterable[str] | Mapping[str, float]
"""One aspect, several that count the same, or how much each counts."""


class Matches(list[pb.Match]):
    notes: Sequence[str] = ()
    """Which words were not understood, and why."""


class SearchCalls(CatalogCalls):
    def search(
        self,
        catalog: str,
        like: Design | Path | bytes | None = None,
        *,
        by: By = (),
        colors: str | Iterable[str] = (),
        words: str = "",
        where: Rules | None = None,
        count: int = 18,
    ) -> Matches:
        """Return up to 1,000 matches, best first, for any of: a design, file or bytes to be `like`, colors and words.

        `where` has, for each attribute, one value, a list of values, or a (min, max) tuple. Alone, it finds
        the designs within it, unranked.
        """
        request = pb.SearchDesignsRequest(
            catalog=qualified("catalogs", catalog),
            by=weights(by),
            colors=listed(colors),
            words=words,
            limits=limits("attribute", where or {}),
        )
        if isinstance(like, catalog_pb2.Design) or is_design_name(like):
            request.design = name_of(like)
        elif like is not None:
            request.sha256 = upload_one(self, like)
        matches = Matches()
        for page in self.pages(self.connections.SearchDesigns, request, count):
            matches.extend(page.matches[: count - len(matches)])
            matches.notes = list(page.notes)
            if len(matches) >= count:
                break
        return matches

    def near_duplicates(self, catalog: str) -> Iterator[pb.ListNearDuplicatesResponse.Group]:
        """Yield the groups of designs that are one photo saved again, or photos of one product, largest first."""
        request = pb.ListNearDuplicatesRequest(catalog=qualified("catalogs", catalog))
        return (group for page in self.pages(self.connections.ListNearDuplicates, request) for group in page.groups)


def weights(by: By) -> dict[str, float]:
    return dict(by) if isinstance(by, Mapping) else dict.fromkeys(listed(by), 1)
