"""The pictures and masks that tools work from, given as designs or uploads.

Someone who moves a slider sends the same images again and again, so the last few stay decoded. They are
shared between threads: never write to their pixels.
"""

import threading
from contextlib import suppress
from dataclasses import dataclass, field

import numpy as np
from cachetools import TTLCache, cached

from moodloop.imaging import ImageError, Picture, decode
from moodloop.imaging.picture import Mask
from moodloop.runtime.catalogs import get_design
from moodloop.runtime.context import Runtime
from moodloop.runtime.errors import Invalid, NotFound, check_length
from moodloop.runtime.images import DECODING, SIZES, Regions, no_upload, read_upload, uploads_key
from moodloop.runtime.names import check_sha256
from moodloop.runtime.times import MINUTE
from moodloop.v1.recipes_pb2 import ImageSource

_CACHED_BYTES = 200_000_000


@dataclass(frozen=True)
class Source:
    sha256: str
    design: str = ""
    title: str = ""
    regions: Regions = field(default_factory=Regions)

    def to_proto(self) -> ImageSource:
        return ImageSource(design=self.design, sha256=self.sha256)


def find_source(runtime: Runtime, tenant: str, image: ImageSource, what: str) -> Source:
    """Look up a design or an upload. `what` is its part in the request, such as "content"."""
    if image.sha256:
        check_uploaded(runtime, tenant, image.sha256)
        title = ""
        if image.design:
            check_length("A design's name", image.design, 200)
            with suppress(NotFound):
                title = get_design(runtime.db, tenant, image.design)[1].title
        return Source(image.sha256, image.design, title)
    if not image.design:
        raise Invalid("NO_IMAGE", f"The {what} image is missing. Give a design or an upload.")
    _, design = get_design(runtime.db, tenant, image.design)
    return Source(design.image.sha256, image.design, design.title, design.image.regions)


def check_uploaded(runtime: Runtime, tenant: str, sha256: str) -> None:
    check_sha256(sha256)
    if not runtime.db.hexists(uploads_key(tenant), sha256):
        raise no_upload()


@cached(TTLCache(_CACHED_BYTES, 10 * MINUTE, getsizeof=lambda picture: picture.rgb.nbytes), lock=threading.Lock())
def load_picture(runtime: Runtime, tenant: str, sha256: str, max_side: int) -> Picture:
    try:
        with DECODING:
            return decode(read_upload(runtime.objects, tenant, sha256), max_side)
    except ImageError as error:
        # The client puts the file's name in place of its hash.
        raise Invalid(error.reason, f"{sha256}: {error}") from None


def load_mask(runtime: Runtime, tenant: str, sha256: str, max_side: int) -> Mask:
    """Return what is opaque in an image with transparency, and what is light in any other."""
    picture = load_picture(runtime, tenant, sha256, max_side)
    if picture.alpha is not None and picture.alpha.min() < 128:
        levels = picture.alpha
    else:
        levels = np.maximum.reduce([picture.rgb[..., channel] for channel in range(3)])
    # Relative, since brushes are often translucent, and segmenters write 0 and 1.
    return levels > levels.max() // 2


def check_regions(runtime: Runtime, tenant: str, regions: Regions) -> None:
    for sha256 in regions.masks:
        check_uploaded(runtime, tenant, sha256)
        if not load_mask(runtime, tenant, sha256, SIZES["medium"]).any() and sha256 == regions.object_mask:
            raise Invalid("EMPTY_MASK", f"{sha256}: the object mask marks nothing. Paint the object white on black.")
