"""Runs networks on Triton's replicas."""

import time
from typing import Any

import numpy as np
from numpy.typing import NDArray
from opentelemetry import trace
from tritonclient.grpc import InferenceServerClient, InferenceServerException, InferInput
from tritonclient.utils import np_to_triton_dtype

from moodloop.runtime import tracing
from moodloop.runtime.channels import replica_options
from moodloop.runtime.database import Database
from moodloop.runtime.errors import Unavailable
from moodloop.runtime.models import ModelCard, mark_in_use
from moodloop.runtime.settings import Settings
from moodloop.runtime.tls import channel_credentials

_DEADLINE_SECONDS = 120
_LOADING_SECONDS = 5
_RETRIES = {
    "maxAttempts": 2,
    "initialBackoff": "0.05s",
    "maxBackoff": "0.05s",
    "backoffMultiplier": 1,
    "retryableStatusCodes": ["UNAVAILABLE"],
}
_OUTAGES = ("UNAVAILABLE", "DEADLINE_EXCEEDED", "CANCELLED")


def triton_client(settings: Settings) -> Any:
    credentials = channel_credentials(settings.service_tls_dir) if settings.service_tls_dir else None
    options = replica_options(settings, {"methodConfig": [{"name": [{}], "retryPolicy": _RETRIES}]})
    return InferenceServerClient(settings.triton_address, creds=credentials, channel_args=options)


def triton_is_down() -> Unavailable:
    return Unavailable("TRITON_UNAVAILABLE", "The model server is unavailable. Try again shortly.")


class Triton:
    def __init__(self, settings: Settings, db: Database) -> None:
        self._db = db
        self._client = triton_client(settings)

    def run(self, model: ModelCard, batch: NDArray[Any], all_cores: bool) -> NDArray[np.float32]:
        mark_in_use(self._db, model)
        tensor = InferInput("input", batch.shape, np_to_triton_dtype(batch.dtype)).set_data_from_numpy(batch)
        # Triton traces every request that has the header, sampled or not.
        headers = tracing.onward_headers() if trace.get_current_span().is_recording() else None
        patience = time.monotonic() + _LOADING_SECONDS
        while True:
            try:
                result = self._client.infer(
                    model.served_name, [tensor], headers=headers, client_timeout=_DEADLINE_SECONDS
                )
                return result.as_numpy("output")
            except InferenceServerException as error:
                code = str(error.status()).removeprefix("StatusCode.")
                is_loading = code == "NOT_FOUND" or "unknown model" in error.message()
                if not is_loading and code not in _OUTAGES:
                    raise
                if not is_loading or time.monotonic() > patience:
                    raise triton_is_down() from error
                time.sleep(0.1)
