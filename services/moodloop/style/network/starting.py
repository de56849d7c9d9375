"""Checks a request for a style network, and starts its training."""

from moodloop.imaging import ImageError, Picture, decode
from moodloop.runtime.catalogs import Catalog
from moodloop.runtime.context import Runtime
from moodloop.runtime.errors import Invalid, NotFound, check_range
from moodloop.runtime.images import DECODING, read_upload
from moodloop.runtime.model_upkeep import start_training
from moodloop.style.transfer import STYLE_SIDE
from moodloop.v1.style_networks_pb2 import TrainStyleNetworkRequest

KIND = "style"
TASK = "style.train_network"
MAX_STYLES = 16
FEWEST_DESIGNS = 8


def start_style_training(runtime: Runtime, catalog: Catalog, request: TrainStyleNetworkRequest) -> str:
    """Return the operation."""
    styles = list(dict.fromkeys(request.styles))
    check_range("The number of styles", len(styles), 1, MAX_STYLES)
    for sha256 in styles:
        read_style(runtime, catalog.tenant, sha256, request.styles[:].index(sha256))
    return start_training(
        runtime,
        catalog,
        KIND,
        TASK,
        minutes=request.minutes,
        seed=request.seed,
        request_id=request.request_id,
        fewest_designs=FEWEST_DESIGNS,
        images=styles,
    )


def read_style(runtime: Runtime, tenant: str, sha256: str, index: int) -> Picture:
    try:
        with DECODING:
            return decode(read_upload(runtime.objects, tenant, sha256), STYLE_SIDE)
    except (ImageError, NotFound) as error:
        kind = NotFound if isinstance(error, NotFound) else Invalid
        raise kind(error.reason, f"Style {index + 1}: {error}") from None
