"""A session, as the client sees it."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from moodloop.client.connection import Connection
from moodloop.v1 import catalog_pb2
from moodloop.v1 import preference_pb2 as pb

_SCORED_IN_A_CALL = 5000


@dataclass(frozen=True)
class Proposal:
    design: str
    score: float
    """The chance of a like."""
    reason: str
    like: str | None
    """The liked design that the reason speaks of."""
    details: catalog_pb2.Design = field(repr=False, compare=False)
    """Its title, attributes and image URLs."""


class Session:
    def __init__(self, connection: Connection, state: pb.Session) -> None:
        self._call = connection.call
        self._pages = connection.pages
        self._service = connection.preference
        self._round_seen = state.round
        self.name = state.name
        self.state = state
        """Its catalog, seed, round and so on, as of this object's last change to it."""

    def __repr__(self) -> str:
        return f"Session({self.name!r})"

    def propose(self, count: int = 18) -> list[Proposal]:
        """Return the open round, which is the same until `feedback`."""
        found = self._call(self._service.ProposeDesigns, pb.ProposeDesignsRequest(session=self.name, count=count))
        self._round_seen = found.number
        return [Proposal(p.design.name, p.score, p.reason, p.like or None, p.design) for p in found.proposals]

    def feedback(self, liked: Iterable[str] = ()) -> None:
        """Close the round. The rest of it counts as passed over."""
        request = pb.SendFeedbackRequest(session=self.name, round=self._round_seen, liked=_names(liked))
        self.state = self._call(self._service.SendFeedback, request)

    def score(self, designs: Iterable[str]) -> list[float]:
        """Return the chances of a like, in order, for any of the tenant's designs."""
        names = _names(designs)
        parts = (names[start : start + _SCORED_IN_A_CALL] for start in range(0, len(names), _SCORED_IN_A_CALL))
        requests = (pb.ScoreDesignsRequest(session=self.name, designs=part) for part in parts)
        return [score for request in requests for score in self._call(self._service.ScoreDesigns, request).scores]

    def liked(self) -> list[str]:
        """Return the liked designs' names, oldest first."""
        pages = self._pages(self._service.ListLikes, pb.ListLikesRequest(session=self.name))
        return [design.name for page in pages for design in page.designs]

    def finish(self) -> None:
        self.state = self._call(self._service.FinishSession, pb.FinishSessionRequest(name=self.name))

    def delete(self) -> None:
        self._call(self._service.DeleteSession, pb.DeleteSessionRequest(name=self.name))


def _names(designs: Iterable[str]) -> list[str]:
    return [designs] if isinstance(designs, str) else list(designs)
