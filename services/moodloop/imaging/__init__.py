"""Pictures: decoding, the object and its colors, and thumbnails."""

from moodloop.imaging.color import to_lab
from moodloop.imaging.decoding import decode
from moodloop.imaging.errors import ImageError
from moodloop.imaging.limits import MAX_BYTES, MAX_PIXELS, WORK_SIDE
from moodloop.imaging.masks import aspect_ratio, bounds, find_object
from moodloop.imaging.palettes import Swatch, palette
from moodloop.imaging.picture import Picture
from moodloop.imaging.thumbnails import Thumbnail, thumbnail

__all__ = [
    "MAX_BYTES",
    "MAX_PIXELS",
    "WORK_SIDE",
    "ImageError",
    "Picture",
    "Swatch",
    "Thumbnail",
    "aspect_ratio",
    "bounds",
    "decode",
    "find_object",
    "palette",
    "thumbnail",
    "to_lab",
]
