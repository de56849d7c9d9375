"""Masks for a person to correct."""

import cv2
import numpy as np

from moodloop.imaging.labels import find_labels
from moodloop.imaging.lettering import find_lettering
from moodloop.imaging.picture import Mask
from moodloop.runtime.context import Runtime
from moodloop.runtime.images import Regions
from moodloop.runtime.made import to_png
from moodloop.runtime.pictures import find_source, load_mask, load_picture
from moodloop.style.transfer import Subject
from moodloop.v1.style_pb2 import FindRegionsRequest, FoundRegions

_SIDE = 1024


def find_regions(runtime: Runtime, tenant: str, request: FindRegionsRequest) -> FoundRegions:
    source = find_source(runtime, tenant, request.image, "content")
    saved = Regions() if request.ignore_saved else source.regions
    picture = load_picture(runtime, tenant, source.sha256, _SIDE)
    height, width = picture.rgb.shape[:2]

    def mask(sha256: str) -> Mask:
        return load_mask(runtime, tenant, sha256, _SIDE) if sha256 else np.zeros((1, 1), np.bool_)

    def drawn(marked: Mask) -> bytes:
        large = cv2.resize(marked.astype(np.uint8) * 255, (width, height)) > 127
        return to_png(np.dstack([large.astype(np.uint8) * np.uint8(255)] * 4))

    subject = Subject(picture, mask(saved.object_mask) if saved.object_mask else None)
    return FoundRegions(
        width=width,
        height=height,
        object_mask=drawn(subject.object),
        lettering_mask=drawn(_lettering(subject)),
        protected_mask=drawn(mask(saved.protected_mask)),
        parts=[FoundRegions.Part(name=name, mask=drawn(mask(sha256))) for name, sha256 in saved.parts],
    )


def _lettering(subject: Subject) -> Mask:
    surface, marked = subject.surface, np.zeros_like(subject.object)
    lines = find_lettering(surface.rgb, surface.mask)
    for line in lines:
        marked[subject.box][line.box] = True
    if lines and (labels := find_labels(surface.blank, surface.mask, lines)) is not None:
        marked[subject.box] |= labels > 0.5
    return marked & subject.object
