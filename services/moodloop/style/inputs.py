"""Between a completed `Styling` and the arrays that style transfer takes."""

import threading
from contextlib import suppress
from dataclasses import replace

from cachetools import TTLCache

from moodloop.imaging import Picture, Swatch
from moodloop.imaging.picture import Mask
from moodloop.runtime.context import Runtime
from moodloop.runtime.images import Regions
from moodloop.runtime.pictures import check_regions, load_mask, load_picture
from moodloop.runtime.times import MINUTE
from moodloop.style.transfer import LARGEST_SIDE, STYLE_SIDE, Look, Part, Style, Subject
from moodloop.v1 import embedding_pb2
from moodloop.v1 import recipes_pb2 as pb

# A subject keeps its mask, its lettering and its shading, which a move of a slider does not change.
_subjects: TTLCache[tuple[str, bytes], Subject] = TTLCache(
    8_000_000, 10 * MINUTE, getsizeof=lambda subject: subject.picture.rgb.size // 3
)
_guard = threading.Lock()


class Inputs:
    """Decodes every image, so that a bad one is refused before any work is done."""

    def __init__(self, runtime: Runtime, tenant: str, styling: pb.Styling) -> None:
        self._runtime, self._tenant = runtime, tenant
        self._sources: dict[Picture, pb.ImageSource] = {}
        own = {part.part: self._look(part.look) for part in styling.parts}
        if styling.HasField("look"):
            self.look = self._look(styling.look)
        else:
            self.look = replace(next(iter(own.values())), strength=0)
        if own:
            self.subject = self._subject(styling, own)
            return
        kept = ("content", "regions", "keep_shading", "protect_lettering")
        key = tenant, pb.Styling(**{name: getattr(styling, name) for name in kept}).SerializeToString()
        with _guard:
            known = _subjects.get(key)
        self.subject = known or self._subject(styling, {})
        with _guard, suppress(ValueError):
            _subjects[key] = self.subject

    def hashes(self, look: Look) -> list[str]:
        return [self._sources[style.picture].sha256 for style in look.styles]

    def to_proto(self, look: Look) -> pb.Look:
        """`look` has no styles but those that were read here."""
        return pb.Look(
            styles=[pb.Look.Style(image=self._sources[style.picture], weight=style.weight) for style in look.styles],
            strength=look.strength,
            scale=look.scale,
            keep_colors=look.keep_colors,
            texture_only=look.texture_only,
            palette=[embedding_pb2.Swatch(color=s.color, share=min(s.share, 1)) for s in look.palette if s.share],
        )

    def _look(self, look: pb.Look) -> Look:
        styles = []
        for style in look.styles:
            picture = load_picture(self._runtime, self._tenant, style.image.sha256, STYLE_SIDE)
            self._sources[picture] = style.image
            styles.append(Style(picture, style.weight))
        palette = tuple(Swatch(swatch.color, swatch.share) for swatch in look.palette)
        return Look(tuple(styles), look.strength, look.scale, look.keep_colors, look.texture_only, palette)

    def _subject(self, styling: pb.Styling, looks: dict[str, Look]) -> Subject:
        def mask(sha256: str) -> Mask:
            return load_mask(self._runtime, self._tenant, sha256, LARGEST_SIDE)

        regions = Regions.from_proto(styling.regions)
        check_regions(self._runtime, self._tenant, regions)
        return Subject(
            load_picture(self._runtime, self._tenant, styling.content.sha256, LARGEST_SIDE),
            mask(regions.object_mask) if regions.object_mask else None,
            mask(regions.protected_mask) if regions.protected_mask else None,
            tuple(Part(mask(sha256), looks[name]) for name, sha256 in regions.parts if name in looks),
            styling.keep_shading,
            styling.protect_lettering,
        )
