"""Where a tenant's images are kept. Catalog writes them, and any service may read them."""

import threading

from moodloop.runtime.database import Database, Record, tenant_key
from moodloop.runtime.errors import NotFound
from moodloop.runtime.names import check_sha256
from moodloop.runtime.objects import Objects

SIZES = {"small": 192, "medium": 512, "large": 1280}
ORIGINAL = "original"

DECODING = threading.Semaphore(2)
"""A servicer holds this while it decodes an original: the largest that is allowed takes about a gigabyte."""


class StoredImage(Record, frozen=True):
    sha256: str
    width: int
    height: int
    media_type: str
    thumbnail_type: str

    def variant(self, size: str) -> str:
        """Name the file for a size. A small original fills the larger sizes with one thumbnail."""
        enough = min(max(self.width, self.height), SIZES[size])
        return next(name for name, side in SIZES.items() if side >= enough)


def image_key(tenant: str, sha256: str, variant: str) -> str:
    return f"tenants/{tenant}/images/{sha256[:2]}/{sha256}.{variant}"


def uses_key(tenant: str) -> str:
    """Name the hash that counts the designs that use each image."""
    return tenant_key(tenant, "image-uses")


def is_in_use(db: Database, tenant: str, sha256: str) -> bool:
    return int(db.hget(uses_key(tenant), sha256) or 0) > 0


def read_upload(objects: Objects, tenant: str, sha256: str) -> bytes:
    check_sha256(sha256)
    try:
        return objects.get(image_key(tenant, sha256, ORIGINAL))
    except FileNotFoundError:
        raise no_upload() from None


def no_upload() -> NotFound:
    return NotFound("UPLOAD_NOT_FOUND", "no upload has this content. Upload the file again.")
