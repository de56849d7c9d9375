import time

from google.longrunning import operations_proto_pb2 as pb
from google.protobuf.empty_pb2 import Empty

from moodloop.runtime.callers import current_tenant
from moodloop.runtime.errors import Invalid
from moodloop.runtime.names import id_in
from moodloop.runtime.operations import Operations
from moodloop.runtime.serving import Context

_LONGEST_WAIT = 10


class OperationsServicer:
    def __init__(self, operations: Operations) -> None:
        self._operations = operations

    def GetOperation(self, request: pb.GetOperationRequest, context: Context) -> pb.Operation:
        return self._operations.get(current_tenant(), id_in("operation", request.name))

    def ListOperations(self, request: pb.ListOperationsRequest, context: Context) -> pb.ListOperationsResponse:
        if request.filter:
            raise Invalid("NO_FILTER", "Operations cannot be filtered. They are listed newest first.")
        operations, token = self._operations.page(current_tenant(), request)
        return pb.ListOperationsResponse(operations=operations, next_page_token=token)

    def WaitOperation(self, request: pb.WaitOperationRequest, context: Context) -> pb.Operation:
        tenant, operation = current_tenant(), id_in("operation", request.name)
        asked = request.timeout.ToNanoseconds() / 1e9 if request.HasField("timeout") else _LONGEST_WAIT
        end = time.monotonic() + min(asked, _LONGEST_WAIT)
        while time.monotonic() < end and context.is_active() and self._operations.is_running(tenant, operation):
            time.sleep(0.025)
        return self._operations.get(tenant, operation)

    def CancelOperation(self, request: pb.CancelOperationRequest, context: Context) -> Empty:
        self._operations.cancel(current_tenant(), id_in("operation", request.name))
        return Empty()

    def DeleteOperation(self, request: pb.DeleteOperationRequest, context: Context) -> Empty:
        self._operations.delete(current_tenant(), id_in("operation", request.name))
        return Empty()
