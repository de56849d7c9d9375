"""In the first round under a lock: how well the locked aspect holds, and how much the other varies."""

import numpy as np
from PIL import Image
from scipy.spatial.distance import cdist, pdist

from benchmarks.setting import images_in, parser, running_stack, study_of_files
from moodloop.cli.simulation.concepts import pixels_and_object
from moodloop.imaging import bounds, to_lab


def main():
    options = parser(__doc__).parse_args()
    files = images_in(options)
    with running_stack(options.keep) as stack:
        study = study_of_files(stack.client(), files)
        rows = {design: row for row, design in enumerate(study.proposable)}
        colors, outlines = map(np.array, zip(*(measure(files[p]) for p in study.proposable.values()), strict=True))
        chosen = np.random.default_rng(0).choice(list(rows), 10 if options.quick else 60, replace=False)
        for lock, held, free in (("color", colors, outlines), ("shape", outlines, colors)):
            near, spread, usual = [], [], pdist(free[:: len(free) // 1000 + 1]).mean()
            for seed, design in enumerate(chosen.tolist()):
                session = study.client.start_session(study.catalog, seed=seed)
                session.lock(**{lock: design})
                shown = [rows[proposal.design] for proposal in session.propose(18)]
                [distances] = cdist(held[None, rows[design]], held)
                near.append(np.mean(distances[shown] <= np.quantile(distances, 0.1)))
                spread.append(pdist(free[shown]).mean() / usual)
                session.delete()
            print(
                f"{lock} lock: {np.mean(near):.0%} among the nearest tenth, and the other varies {np.mean(spread):.0%}"
            )


def measure(file):
    """Return the object's mean Lab, and its outline centered in a 16 × 16 grid, from the pixels alone."""
    pixels, inside = pixels_and_object(file.read_bytes())
    cropped = Image.fromarray(255 * inside[bounds(inside)].astype(np.uint8))
    square = Image.new("L", (max(cropped.size),) * 2)
    square.paste(cropped, ((square.width - cropped.width) // 2, (square.height - cropped.height) // 2))
    outline = np.asarray(square.resize((16, 16), Image.Resampling.BOX), np.float32).ravel() / 255
    return to_lab(pixels.astype(np.uint8))[inside].mean(axis=0), outline


if __name__ == "__main__":
    main()
