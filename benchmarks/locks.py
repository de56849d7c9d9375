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
        measured = (measure(files[place]) for place in study.proposable.values())
        colors, outlines, filled = map(np.array, zip(*measured, strict=True))
        chosen = np.random.default_rng(0).choice(list(rows), 10 if options.quick else 60, replace=False)
        for lock, held, free in (("color", colors, outlines), ("shape", outlines, colors)):
            rounds = {}
            for seed, design in enumerate(chosen.tolist()):
                session = study.client.start_session(study.catalog, seed=seed)
                session.lock(**{lock: design})
                rounds[rows[design]] = [rows[proposal.design] for proposal in session.propose(18)]
                session.delete()
            usual = pdist(free[:: len(free) // 1000 + 1]).mean()
            spread = np.mean([pdist(free[shown]).mean() / usual for shown in rounds.values()])
            print(f"{lock} lock: {near(rounds, held):.0%} among the nearest tenth, and the other varies {spread:.0%}")
            if lock == "shape":
                print(f"  by a second judge, which fills the gaps that white parts leave: {near(rounds, filled):.0%}")


def near(rounds, vectors):
    """Return the share of the designs shown that are among the tenth nearest to the locked one."""
    pairs = zip(cdist(vectors[list(rounds)], vectors), rounds.values(), strict=True)
    return np.mean([np.mean(distances[shown] <= np.quantile(distances, 0.1)) for distances, shown in pairs])


def measure(file):
    """Return the object's mean Lab, its outline, and that outline with each column filled from top to bottom."""
    pixels, inside = pixels_and_object(file.read_bytes())
    filled = np.logical_or.accumulate(inside) & np.logical_or.accumulate(inside[::-1])[::-1]
    return to_lab(pixels.astype(np.uint8))[inside].mean(axis=0), outline(inside), outline(filled)


def outline(inside):
    """Return the mask centered in a 16 × 16 grid."""
    cropped = Image.fromarray(255 * inside[bounds(inside)].astype(np.uint8))
    square = Image.new("L", (max(cropped.size),) * 2)
    square.paste(cropped, ((square.width - cropped.width) // 2, (square.height - cropped.height) // 2))
    return np.asarray(square.resize((16, 16), Image.Resampling.BOX), np.float32).ravel() / 255


if __name__ == "__main__":
    main()
