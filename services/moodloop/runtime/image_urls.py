"""Signed, expiring URLs for images."""

import hmac
import time

from moodloop.runtime.images import ORIGINAL, SIZES, StoredImage
from moodloop.runtime.times import HOUR
from moodloop.v1 import catalog_pb2

_WINDOW = 12 * HOUR


class ImageUrls:
    def __init__(self, public_url: str, secret: str) -> None:
        self._base = public_url.rstrip("/")
        self._secret = hmac.digest(secret.encode(), b"image URLs", "sha256")

    def to_proto(self, tenant: str, image: StoredImage) -> catalog_pb2.Image:
        def url(variant: str, media_type: str) -> str:
            return self._url(f"/images/{tenant}/{image.sha256}/{variant}.{media_type.removeprefix('image/')}")

        small, medium, large = (url(image.variant(size), image.thumbnail_type) for size in SIZES)
        return catalog_pb2.Image(
            width=image.width,
            height=image.height,
            sha256=image.sha256,
            small_url=small,
            medium_url=medium,
            large_url=large,
            original_url=url(ORIGINAL, image.media_type),
        )

    def sheet_url(self, tenant: str, model: str, step: int) -> str:
        return self._url(f"/images/{tenant}/models/{model}/{step}.jpeg")

    def seconds_left(self, path: str, expires: str, signature: str) -> int:
        """Return how long a URL is still good for: 0 if it has expired or is not one of ours."""
        if not hmac.compare_digest(self._sign(path, expires).encode(), signature.encode()):
            return 0
        return max(0, int(expires) - int(time.time()))

    def _url(self, path: str) -> str:
        # The expiry moves in steps, so that a URL stays the same for hours and browsers can cache it.
        expires = (int(time.time()) // _WINDOW + 2) * _WINDOW
        return f"{self._base}{path}?expires={expires}&signature={self._sign(path, str(expires))}"

    def _sign(self, path: str, expires: str) -> str:
        return hmac.digest(self._secret, f"{path}?{expires}".encode(), "sha256")[:16].hex()
