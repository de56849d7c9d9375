"""The client's calls about paths, and what curators say of them."""

import time
from collections.abc import Generator, Iterable, Iterator
from contextlib import closing
from pathlib import Path
from typing import Any

from moodloop.client.catalogs import CatalogCalls, Design, name_of
from moodloop.client.connection import qualified
from moodloop.client.errors import MoodloopError
from moodloop.client.patience import patiently
from moodloop.client.search import By, weights
from moodloop.client.steering import Rules, limits
from moodloop.client.uploads import upload_one
from moodloop.v1 import catalog_pb2, curation_pb2
from moodloop.v1 import paths_pb2 as pb

METHODS = {
    "default": pb.FindPathRequest.METHOD_UNSPECIFIED,
    "linear": pb.FindPathRequest.METHOD_LINEAR,
    "shortest": pb.FindPathRequest.METHOD_SHORTEST,
}


class PathCalls(CatalogCalls):
    """Every kind of path takes the options `by`, `where`, `session` and `seed`."""

    def path(self, first: Design, last: Design, by: By = "look", length: int = 8, **options: Any) -> list[str]:
        """Return the names of the designs on a path, both ends included. The options are `find_path`'s."""
        return [design.name for design in self.find_path(first, last, by=by, length=length, **options).designs]

    def find_path(
        self,
        first: Design = "",
        last: Design = "",
        *,
        catalog: str = "",
        length: int = 8,
        via: Design = "",
        method: str = "default",
        dimensions: int = 0,
        neighbors: int = 0,
        **options: Any,
    ) -> pb.Path:
        """Return a path's designs and hops. Ends that are left out are picked at random, as is `via="random"`."""
        if method not in METHODS:
            raise MoodloopError("INVALID_ARGUMENT", "BAD_METHOD", f"{method!r} is not one of {', '.join(METHODS)}.")
        if not length:
            raise MoodloopError("INVALID_ARGUMENT", "OUT_OF_RANGE", "The length is 0, and must be from 2 to 100.")
        request = pb.FindPathRequest(
            catalog=catalog and qualified("catalogs", catalog),
            first=name_of(first),
            last=name_of(last),
            length=length,
            options=_options(**options),
            method=METHODS[method],
            dimensions=dimensions,
            neighbors=neighbors,
        )
        if via == "random":
            request.random_via = True
        else:
            request.via = name_of(via)
        return self.call(self.connections.FindPath, request)

    def extend_path(
        self, path: pb.Path | Iterable[Design], count: int = 4, *, last: Design = "", **options: Any
    ) -> pb.Path:
        """Return the path with `count` more designs, which end at `last` if it is given."""
        names = map(name_of, path.designs if isinstance(path, pb.Path) else path)
        request = pb.ExtendPathRequest(designs=names, count=count, last=name_of(last), options=_options(**options))
        return self.call(self.connections.ExtendPath, request)

    def fan_out(self, first: Design, count: int = 4, length: int = 6, **options: Any) -> list[pb.Path]:
        request = pb.FanOutRequest(first=name_of(first), count=count, length=length, options=_options(**options))
        return list(self.call(self.connections.FanOut, request).paths)

    def wander(
        self, catalog: str, first: Design = "", *, seconds: float = 4, resume_token: str = "", **options: Any
    ) -> Generator[pb.WanderStep]:
        """Yield a step every so many seconds, until closed. The walk goes on by itself after a short outage."""
        request = pb.WanderRequest(
            catalog=qualified("catalogs", catalog),
            first=name_of(first),
            seconds=seconds,
            resume_token=resume_token,
            options=_options(**options),
        )

        def connect() -> tuple[pb.WanderStep, Generator[pb.WanderStep]]:
            steps = self.stream(self.connections.Wander, request)
            return next(steps), steps

        while True:
            step, steps = patiently(connect)
            try:
                with closing(steps):
                    while True:
                        request.resume_token = step.resume_token
                        yield step
                        step = next(steps)
            except MoodloopError as error:
                if error.code != "UNAVAILABLE":
                    raise
                time.sleep(min(seconds, 1))

    def pin(self, first: Design, second: Design, caption: str = "") -> None:
        """Have paths go out of their way to hop between two designs, in either direction."""
        self._connect(curation_pb2.Connection(first=name_of(first), second=name_of(second), caption=caption))

    def ban(self, first: Design, second: Design) -> None:
        """Keep every path from hopping between two designs, in either direction."""
        self._connect(curation_pb2.Connection(first=name_of(first), second=name_of(second), banned=True))

    def delete_connection(self, first: Design, second: Design) -> None:
        self.call(
            self.connections.DeleteConnection,
            curation_pb2.DeleteConnectionRequest(first=name_of(first), second=name_of(second)),
        )

    def list_connections(self, catalog: str, design: Design = "") -> Iterator[curation_pb2.Connection]:
        request = curation_pb2.ListConnectionsRequest(catalog=qualified("catalogs", catalog), design=name_of(design))
        return (found for page in self.pages(self.connections.ListConnections, request) for found in page.connections)

    def import_connections(self, catalog: str, table: str | Path | bytes) -> curation_pb2.ImportConnectionsResponse:
        """Read a CSV table with "from" and "to", and perhaps "caption" and "kind". See the result's `notes`."""
        request = curation_pb2.ImportConnectionsRequest(
            catalog=qualified("catalogs", catalog), sha256=upload_one(self, table)
        )
        return self.call(self.connections.ImportConnections, request)

    def withhold(self, design: Design, withheld: bool = True) -> None:
        """Keep a design out of every search, path and map, or let it back in."""
        self.call(
            self.connections.SetWithheld, curation_pb2.SetWithheldRequest(design=name_of(design), withheld=withheld)
        )

    def list_withheld(self, catalog: str) -> Iterator[catalog_pb2.Design]:
        request = curation_pb2.ListWithheldRequest(catalog=qualified("catalogs", catalog))
        return (design for page in self.pages(self.connections.ListWithheld, request) for design in page.designs)

    def _connect(self, connection: curation_pb2.Connection) -> None:
        self.call(self.connections.SetConnection, curation_pb2.SetConnectionRequest(connection=connection))


def _options(by: By = (), where: Rules | None = None, session: Any = "", seed: int | None = None) -> pb.PathOptions:
    """`session` is a Session or its name."""
    return pb.PathOptions(
        by=weights(by),
        limits=limits("attribute", where or {}),
        session=qualified("sessions", getattr(session, "name", session)) if session else "",
        seed=None if seed is None else int(seed) % 2**32,
    )
