from google.protobuf.empty_pb2 import Empty

from moodloop.preference import rounds, sessions
from moodloop.preference.views import Views
from moodloop.runtime.callers import current_caller, current_tenant
from moodloop.runtime.catalogs import Catalog, designs_to_proto, get_catalog, read_designs
from moodloop.runtime.context import Runtime
from moodloop.runtime.paging import fit_page, page_of_range
from moodloop.runtime.serving import Context
from moodloop.runtime.times import timestamp
from moodloop.v1 import preference_pb2 as pb
from moodloop.v1.preference_pb2_grpc import PreferenceServiceServicer


class PreferenceServicer(PreferenceServiceServicer):
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._db = runtime.db
        self._views = Views(runtime)

    def CreateSession(self, request: pb.CreateSessionRequest, context: Context) -> pb.Session:
        asked = request.session
        catalog = get_catalog(self._db, current_tenant(), asked.catalog)
        seed = asked.seed if asked.HasField("seed") else None
        session = sessions.create_session(
            self._db, current_caller(), catalog, seed, asked.model, asked.method, asked.owner, request.request_id
        )
        return _session(session, catalog)

    def GetSession(self, request: pb.GetSessionRequest, context: Context) -> pb.Session:
        return _session(*sessions.get_session(self._db, current_caller(), request.name))

    def ListSessions(self, request: pb.ListSessionsRequest, context: Context) -> pb.ListSessionsResponse:
        found, token = sessions.list_sessions(self._db, current_caller(), request.catalog, request)
        return pb.ListSessionsResponse(sessions=(_session(*pair) for pair in found), next_page_token=token)

    def FinishSession(self, request: pb.FinishSessionRequest, context: Context) -> pb.Session:
        return _session(*rounds.finish(self._db, current_caller(), request.name))

    def DeleteSession(self, request: pb.DeleteSessionRequest, context: Context) -> Empty:
        sessions.delete_session(self._db, sessions.get_session(self._db, current_caller(), request.name)[0])
        return Empty()

    def ProposeDesigns(self, request: pb.ProposeDesignsRequest, context: Context) -> pb.Round:
        return self._round(
            rounds.open_round(self._runtime, self._views, current_caller(), request.session, request.count)
        )

    def SendFeedback(self, request: pb.SendFeedbackRequest, context: Context) -> pb.Session:
        return _session(*rounds.close_round(self._db, current_caller(), request.session, request.round, request.liked))

    def ListLikes(self, request: pb.ListLikesRequest, context: Context) -> pb.ListLikesResponse:
        session, catalog = sessions.get_session(self._db, current_caller(), request.session)
        liked = rounds.liked_designs(self._db, session)
        places, token = page_of_range(len(liked), request)
        found = read_designs(self._db, catalog, [liked[place] for place in places])
        designs = designs_to_proto(self._db, self._runtime.image_urls, catalog, list(found.values()))
        page, token = fit_page(designs, [place for place in places if liked[place] in found], token)
        return pb.ListLikesResponse(designs=page, next_page_token=token)

    def ScoreDesigns(self, request: pb.ScoreDesignsRequest, context: Context) -> pb.ScoreDesignsResponse:
        scores = rounds.score(self._runtime, self._views, current_caller(), request.session, request.designs)
        return pb.ScoreDesignsResponse(scores=scores)

    def _round(self, found: rounds.Round) -> pb.Round:
        catalog = found.catalog
        designs = designs_to_proto(self._db, self._runtime.image_urls, catalog, [d for _, d in found.proposals])
        proposals = (
            pb.Proposal(design=design, score=p.chance, reason=p.reason, like=p.like and catalog.design_name(p.like))
            for (p, _), design in zip(found.proposals, designs, strict=True)
        )
        return pb.Round(number=found.number, proposals=proposals, remaining=found.remaining)


def _session(session: sessions.Session, catalog: Catalog) -> pb.Session:
    return pb.Session(
        name=f"sessions/{session.uid}",
        catalog=catalog.name,
        seed=session.seed,
        model=session.model,
        method=session.method,
        owner=session.owner,
        round=session.round,
        finished=session.finished,
        create_time=timestamp(session.created),
    )
