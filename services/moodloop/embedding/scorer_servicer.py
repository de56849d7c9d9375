from google.longrunning.operations_proto_pb2 import Operation
from google.protobuf.empty_pb2 import Empty

from moodloop.embedding import scorers
from moodloop.runtime.callers import current_tenant
from moodloop.runtime.catalogs import get_catalog
from moodloop.runtime.context import Runtime
from moodloop.runtime.paging import page_of
from moodloop.runtime.scorers import all_scorers
from moodloop.runtime.serving import Context
from moodloop.scoring.installed import installed_scorers
from moodloop.v1 import scorers_pb2 as pb
from moodloop.v1.scorers_pb2_grpc import ScorerServiceServicer


class ScorerServicer(ScorerServiceServicer):
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    def TrainScorer(self, request: pb.TrainScorerRequest, context: Context) -> Operation:
        catalog = get_catalog(self._runtime.db, current_tenant(), request.catalog)
        operation = scorers.start_training(
            self._runtime, catalog, request.scorer_id, request.attribute, request.request_id
        )
        return self._runtime.operations.get(catalog.tenant, operation)

    def ListScorers(self, request: pb.ListScorersRequest, context: Context) -> pb.ListScorersResponse:
        found = {name: pb.Scorer(name=name) for name in installed_scorers()}
        found |= {s.name: scorers.scorer_to_proto(s) for s in all_scorers(self._runtime.db, current_tenant())}
        names, token = page_of(found, request)
        return pb.ListScorersResponse(scorers=[found[name] for name in names], next_page_token=token)

    def DeleteScorer(self, request: pb.DeleteScorerRequest, context: Context) -> Empty:
        scorers.delete_scorer(self._runtime, current_tenant(), request.name)
        return Empty()
