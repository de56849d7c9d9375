"""Finds the trained network for some styles. This loads no PyTorch."""

from collections.abc import Sequence

import numpy as np

from moodloop.imaging.picture import Pixels
from moodloop.runtime.context import Runtime
from moodloop.runtime.errors import Invalid
from moodloop.runtime.models import get_model
from moodloop.runtime.trained_models import chosen_models, get_ready
from moodloop.style.network.planes import with_shares
from moodloop.style.network.starting import KIND
from moodloop.style.transfer import Look, Painter


def painter_for(
    runtime: Runtime, tenant: str, style_sha256s: Sequence[str], model: str = ""
) -> tuple[str, Painter] | None:
    """Return the name and the painter of the newest chosen network that knows all these styles, if there is one.

    `style_sha256s` are those of the look's styles, in order. `model` asks for one version, chosen or not,
    and raises if that is gone or does not know the styles.
    """
    offered = [get_ready(runtime.db, tenant, model)] if model else chosen_models(runtime.db, tenant, KIND)
    found = next((m for m in offered if m.kind == KIND and style_sha256s and set(style_sha256s) <= set(m.images)), None)
    if not found:
        if model:
            raise Invalid("STYLE_NOT_TRAINED", f"{model} was not trained on these styles. Leave the model out.")
        return None
    card = get_model(runtime.db, tenant, found.id)

    def paint(collage: Pixels, mask: Pixels, look: Look) -> Pixels:
        weights = np.zeros(len(found.images))
        np.add.at(weights, [found.images.index(sha256) for sha256 in style_sha256s], [s.weight for s in look.styles])
        planes = np.dstack([collage, mask])
        [levels] = runtime.inference.run(tenant, card, with_shares(planes, list(weights))[None])
        return levels.clip(0, 255).round().astype(np.uint8)

    return found.name, paint
