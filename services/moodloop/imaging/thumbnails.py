"""Small copies for browsers, and for measuring later."""

import io
from dataclasses import dataclass

import cv2
from PIL import Image

from moodloop.imaging.picture import Picture


@dataclass(frozen=True)
class Thumbnail:
    data: bytes
    media_type: str


def thumbnail(picture: Picture, max_side: int) -> Thumbnail:
    """Encode the picture, no larger than `max_side`: as JPEG, or as WebP if it has alpha."""
    small = picture.resized(max_side)
    file = io.BytesIO()
    if small.alpha is None:
        Image.fromarray(small.rgb).save(file, "JPEG", quality=92, subsampling="4:4:4")
        return Thumbnail(file.getvalue(), "image/jpeg")
    # The white that the edges were composited over would show as a fringe on a dark page.
    premultiplied = cv2.merge([cv2.subtract(small.rgb, cv2.merge([~small.alpha] * 3)), small.alpha])
    image = Image.frombytes("RGBa", small.alpha.shape[::-1], premultiplied.tobytes())
    image.convert("RGBA").save(file, "WEBP", quality=90, method=0)
    return Thumbnail(file.getvalue(), "image/webp")
