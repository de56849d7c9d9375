"""Conversion to sRGB through a file's own description of its colors."""

import io
from collections.abc import Mapping
from functools import lru_cache
from typing import Any

import cv2
import numpy as np
from PIL import Image, ImageCms

from moodloop.imaging.picture import Pixels

# Linear light to linear sRGB, by the code that ITU-T H.273 gives the primaries: BT.2020 and Display P3.
_TO_SRGB_PRIMARIES = {
    9: np.array([[1.6605, -0.5876, -0.0729], [-0.1246, 1.1329, -0.0083], [-0.0182, -0.1006, 1.1188]]),
    12: np.array([[1.2249, -0.2249, 0.0], [-0.0421, 1.0421, 0.0], [-0.0196, -0.0786, 1.0982]]),
}
_LEVELS = np.linspace(0, 1, 256)
_TO_LINEAR = np.where(_LEVELS <= 0.04045, _LEVELS / 12.92, ((_LEVELS + 0.055) / 1.055) ** 2.4)
_LINEAR_16_BIT = np.round(_TO_LINEAR * 65535).astype(np.uint16)
_FROM_LINEAR_16_BIT = np.round(np.interp(np.arange(65536), _LINEAR_16_BIT, np.arange(256))).astype(np.uint8)


def to_srgb(image: Image.Image, info: Mapping[Any, Any]) -> Pixels:
    """Return an L, RGB, CMYK or LAB image as H×W×3 sRGB. A profile that does not fit it is ignored."""
    profile = info.get("icc_profile")
    if isinstance(profile, bytes) and (transform := _transform(profile, image.mode)):
        return np.asarray(transform.apply(image))
    rgb = np.asarray(image if image.mode == "RGB" else image.convert("RGB"))
    matrix = _TO_SRGB_PRIMARIES.get(info.get("nclx_profile", {}).get("color_primaries"))
    if matrix is None:
        return rgb
    return _FROM_LINEAR_16_BIT[np.asarray(cv2.transform(_LINEAR_16_BIT[rgb], matrix), np.uint16)]


@lru_cache(maxsize=16)
def _transform(profile: bytes, mode: str) -> ImageCms.ImageCmsTransform | None:
    try:
        return ImageCms.buildTransform(
            ImageCms.ImageCmsProfile(io.BytesIO(profile)),
            ImageCms.createProfile("sRGB"),
            mode,
            "RGB",
            ImageCms.Intent.RELATIVE_COLORIMETRIC,
            # Without NOCACHE, a transform remembers its last pixel and cannot be shared by threads.
            ImageCms.Flags.BLACKPOINTCOMPENSATION | ImageCms.Flags.NOCACHE,
        )
    except (OSError, ImageCms.PyCMSError):
        return None
