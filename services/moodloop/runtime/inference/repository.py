"""Keeps one Triton replica's model repository, and what it has loaded, to the models that are in use.

Triton's load call reaches a single replica, and it never unloads anything by itself. So this runs beside
every replica, and they all follow one list in Redis.
"""

import shutil
from contextlib import suppress
from pathlib import Path

import structlog
from cachetools import TTLCache
from google.protobuf import text_format
from tritonclient.grpc import InferenceServerException
from tritonclient.grpc import model_config_pb2 as pb

from moodloop.runtime.context import Runtime
from moodloop.runtime.errors import Unavailable
from moodloop.runtime.inference import MAX_BATCH
from moodloop.runtime.inference.triton import triton_client, triton_is_down
from moodloop.runtime.models import ModelCard, current_encoder, models_in_use
from moodloop.runtime.settings import Settings

_LOAD_SECONDS = 300
_RETRY_SECONDS = 20
_TYPES = {"uint8": pb.TYPE_UINT8, "int64": pb.TYPE_INT64, "float32": pb.TYPE_FP32}


def model_config(card: ModelCard, settings: Settings) -> str:
    is_gpu = settings.triton_device == "gpu"
    kind = pb.ModelInstanceGroup.KIND_GPU if is_gpu else pb.ModelInstanceGroup.KIND_CPU
    config = pb.ModelConfig(
        name=card.served_name,
        backend=settings.triton_backend,
        max_batch_size=MAX_BATCH,
        input=[pb.ModelInput(name="input", data_type=_TYPES[card.input_type], dims=card.input_shape)],
        output=[pb.ModelOutput(name="output", data_type=pb.TYPE_FP32, dims=card.output_shape)],
        instance_group=[pb.ModelInstanceGroup(kind=kind, count=settings.triton_instances)],
        # Only a GPU gains enough from a fuller batch to be worth waiting for.
        dynamic_batching=pb.ModelDynamicBatching(max_queue_delay_microseconds=2000 if is_gpu else 0),
    )
    if settings.triton_backend == "onnxruntime":
        config.parameters["intra_op_thread_count"].string_value = "1"
    return text_format.MessageToString(config)


class Repository:
    def __init__(self, runtime: Runtime) -> None:
        self._runtime = runtime
        self._settings = runtime.settings
        self._triton = triton_client(runtime.settings)
        self._settings.triton_repository.mkdir(parents=True, exist_ok=True)
        self._failed: TTLCache[str, bool] = TTLCache(1000, _RETRY_SECONDS)

    def sync(self) -> None:
        db = self._runtime.db
        cards = models_in_use(db, self._settings.model_idle_seconds)
        with suppress(Unavailable):
            cards.insert(0, current_encoder(db))
        wanted = {card.served_name: card for card in cards}
        loaded = self._loaded()
        for folder in self._settings.triton_repository.iterdir():
            if folder.name not in wanted and folder.name != "lost+found":
                self._triton.unload_model(folder.name, client_timeout=_LOAD_SECONDS)
                shutil.rmtree(folder)
                structlog.get_logger().info("model unloaded", model=folder.name)
        for name, card in wanted.items():
            if name not in loaded and name not in self._failed:
                self._load(card)

    def check_ready(self) -> None:
        """A replica that has some model stays ready while it loads a new encoder."""
        if not self._loaded():
            raise Unavailable("NO_ENCODER", "Triton has loaded no model yet.")

    def _loaded(self) -> set[str]:
        try:
            index = self._triton.get_model_repository_index(client_timeout=5)
        except InferenceServerException:
            raise triton_is_down() from None
        return {model.name for model in index.models if model.state == "READY"}

    def _load(self, card: ModelCard) -> None:
        folder = self._settings.triton_repository / card.served_name
        (version := folder / "1").mkdir(parents=True, exist_ok=True)
        try:
            shutil.copyfile(
                self._runtime.objects.local_path(card.weights_key(self._settings.triton_device)), version / "model.onnx"
            )
            if self._settings.triton_backend == "python":
                shutil.copyfile(Path(__file__).with_name("triton_model.py"), version / "model.py")
                shutil.copyfile(Path(__file__).with_name("onnx_sessions.py"), version / "onnx_sessions.py")
            (folder / "config.pbtxt").write_text(model_config(card, self._settings), "utf-8")
            self._triton.load_model(card.served_name, client_timeout=_LOAD_SECONDS)
        except (InferenceServerException, FileNotFoundError) as error:
            # One tenant's broken model must not keep the others' from loading.
            self._failed[card.served_name] = True
            structlog.get_logger().error("model not loaded", model=card.served_name, error=str(error))
        else:
            structlog.get_logger().info("model loaded", model=card.served_name)
