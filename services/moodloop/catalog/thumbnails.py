"""Decodes uploads, and stores their thumbnails."""

from collections.abc import Sequence

from moodloop.imaging import ImageError, decode, thumbnail
from moodloop.runtime.context import Runtime
from moodloop.runtime.errors import Invalid, ServiceError
from moodloop.runtime.images import DECODING, ORIGINAL, SIZES, StoredImage, image_key, no_upload
from moodloop.runtime.objects import Objects


def stored_image(runtime: Runtime, tenant: str, sha256: str) -> StoredImage:
    """Make one upload's thumbnails while its caller waits."""
    with DECODING:
        [image] = make_thumbnails(runtime.objects, tenant, [sha256])
    if isinstance(image, ServiceError):
        raise image
    return image


def make_thumbnails(objects: Objects, tenant: str, hashes: Sequence[str]) -> list[StoredImage | ServiceError]:
    """Return each upload as an image, or what is wrong with it."""
    originals = objects.get_all(image_key(tenant, sha256, ORIGINAL) for sha256 in hashes)
    files: dict[str, bytes] = {}

    def prepare(sha256: str, original: bytes | None) -> StoredImage | ServiceError:
        if original is None:
            return no_upload()
        try:
            picture = decode(original, max(SIZES.values()))
        except ImageError as error:
            return Invalid(error.reason, str(error))
        for name, side in SIZES.items():
            made = thumbnail(picture, side)
            files[image_key(tenant, sha256, name)] = made.data
            if side >= max(picture.width, picture.height):
                break
        return StoredImage(sha256, picture.width, picture.height, picture.media_type, made.media_type)

    images = list(map(prepare, hashes, originals))
    objects.put_all(files)
    return images
