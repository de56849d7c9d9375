from google.protobuf.empty_pb2 import Empty

from moodloop.runtime.callers import current_tenant
from moodloop.runtime.catalogs import get_catalog
from moodloop.runtime.context import Runtime
from moodloop.runtime.errors import NotFound
from moodloop.runtime.model_upkeep import choose_model, delete_model, up_to_date
from moodloop.runtime.paging import page_of
from moodloop.runtime.serving import Context
from moodloop.runtime.times import newest_first
from moodloop.runtime.trained_models import TrainedModel, all_trained, get_trained, model_to_proto, sheet_key
from moodloop.v1 import models_pb2 as pb
from moodloop.v1.models_pb2_grpc import ModelServiceServicer


class ModelServicer(ModelServiceServicer):
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime

    def ListModels(self, request: pb.ListModelsRequest, context: Context) -> pb.ListModelsResponse:
        db, tenant = self._runtime.db, current_tenant()
        catalog = request.catalog and get_catalog(db, tenant, request.catalog).uid
        found = {
            newest_first(model.created) + model.id: model
            for model in all_trained(db, tenant)
            if request.kind in ("", model.kind) and catalog in ("", model.catalog)
        }
        places, token = page_of(found, request)
        models = [self._to_proto(found[place]) for place in places]
        for model in models:
            del model.measurements[:-1]
        return pb.ListModelsResponse(models=models, next_page_token=token)

    def GetModel(self, request: pb.GetModelRequest, context: Context) -> pb.Model:
        return self._to_proto(get_trained(self._runtime.db, current_tenant(), request.name))

    def GetSampleSheet(self, request: pb.GetSampleSheetRequest, context: Context) -> pb.SampleSheet:
        model = get_trained(self._runtime.db, current_tenant(), request.model)
        step = request.step if request.HasField("step") else model.best_step
        try:
            return pb.SampleSheet(jpeg=self._runtime.objects.get(sheet_key(model.tenant, model.id, step)))
        except FileNotFoundError:
            message = f"{model.name} has no sample sheet for step {step}. Its measurements give the steps."
            raise NotFound("SHEET_NOT_FOUND", message) from None

    def ChooseModel(self, request: pb.ChooseModelRequest, context: Context) -> pb.Model:
        model = choose_model(self._runtime.db, current_tenant(), request.name, chosen=not request.unchoose)
        return self._to_proto(model)

    def DeleteModel(self, request: pb.DeleteModelRequest, context: Context) -> Empty:
        delete_model(self._runtime, current_tenant(), request.name)
        return Empty()

    def _to_proto(self, model: TrainedModel) -> pb.Model:
        return model_to_proto(self._runtime, up_to_date(self._runtime, model))
