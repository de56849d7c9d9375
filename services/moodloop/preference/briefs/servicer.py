import time
from functools import partial

from google.protobuf.empty_pb2 import Empty

from moodloop.preference.briefs import store
from moodloop.preference.briefs.messages import FIELDS, brief_to_proto, edited
from moodloop.runtime.callers import current_caller, current_tenant
from moodloop.runtime.context import Runtime
from moodloop.runtime.library import Library
from moodloop.runtime.masks import updated_paths
from moodloop.runtime.names import new_id
from moodloop.runtime.paging import fit_page
from moodloop.runtime.serving import Context
from moodloop.runtime.views import Views
from moodloop.v1 import briefs_pb2 as pb
from moodloop.v1.briefs_pb2_grpc import BriefServiceServicer


class BriefServicer(BriefServiceServicer):
    def __init__(self, runtime: Runtime, views: Views) -> None:
        self._db = runtime.db
        self._library = lambda: Library(runtime, views, current_tenant())

    def CreateBrief(self, request: pb.CreateBriefRequest, context: Context) -> pb.Brief:
        caller, library = current_caller(), self._library()
        owner = store.owner_for(caller)
        blank = store.Brief(new_id(request.request_id, caller.tenant, owner), owner, time.time())
        brief = edited(library, caller, request.brief, FIELDS, blank)
        return brief_to_proto(library, store.add_brief(self._db, caller.tenant, brief))

    def GetBrief(self, request: pb.GetBriefRequest, context: Context) -> pb.Brief:
        return brief_to_proto(self._library(), store.get_brief(self._db, current_caller(), request.name))

    def ListBriefs(self, request: pb.ListBriefsRequest, context: Context) -> pb.ListBriefsResponse:
        found, token = store.list_briefs(self._db, current_caller(), request)
        page, token = fit_page(list(map(partial(brief_to_proto, self._library()), found.values())), list(found), token)
        return pb.ListBriefsResponse(briefs=page, next_page_token=token)

    def UpdateBrief(self, request: pb.UpdateBriefRequest, context: Context) -> pb.Brief:
        caller, library = current_caller(), self._library()
        edit = partial(
            edited, library, caller, request.brief, updated_paths(request.brief, request.update_mask, FIELDS)
        )
        return brief_to_proto(library, store.change_brief(self._db, caller, request.brief.name, edit))

    def DeleteBrief(self, request: pb.DeleteBriefRequest, context: Context) -> Empty:
        store.delete_brief(self._db, current_tenant(), store.get_brief(self._db, current_caller(), request.name))
        return Empty()
