"""Measure paths and search through the client, beside the published shortest path."""

import os
import time
from pathlib import Path
from unittest import mock

import numpy as np
from sklearn.preprocessing import normalize

from benchmarks.large_paths import measure_large
from benchmarks.path_judge import MASKS, SPACES, Judge, published_paths
from benchmarks.resnet import resnet_features
from benchmarks.setting import images_in, parser, running_stack, study_of_files
from moodloop import MoodloopError
from moodloop.cli.paths import path_tiles
from moodloop.cli.sheets import contact_sheet
from moodloop.runtime.catalogs import get_catalog
from moodloop.runtime.context import Runtime
from moodloop.runtime.settings import Settings

LENGTH = 8
JUDGED = 60
KINDS = {
    "look": {},
    "shape": {"by": "shape"},
    "color": {"by": "color"},
    "linear-look": {"method": "linear", "dimensions": 3},
    "linear-color": {"method": "linear", "by": "color"},
    "shortest-look": {"method": "shortest"},
    "shortest-color": {"method": "shortest", "by": "color", "neighbors": 16},
}


def main():
    arguments = parser(__doc__)
    arguments.add_argument("--sheets", type=Path, help="a folder for sheets of 20 unpicked paths of each kind")
    arguments.add_argument("--large", type=int, help="designs in the large catalog: 100,000 by default, 0 for none")
    options = arguments.parse_args()
    files = images_in(options)
    with running_stack(options.keep) as stack:
        client, features = stack.client(), normalize(resnet_features(files, options.keep)[0])
        study = study_of_files(client, files, hold_out=False)
        ours = random_paths(client, study.proposable, 100 if options.quick else 1000)[:JUDGED]
        theirs = list(published_paths(features, [(path[0], path[-1]) for path in ours]))
        print(f"the published method finds {len(theirs)} of the {JUDGED} that are judged")
        gradients = [client.path("", "", by="color", catalog=study.catalog, seed=seed) for seed in range(JUDGED)]
        gradients = [[study.proposable[name] for name in path] for path in gradients]
        for name, find_mask in MASKS.items():
            print(f"With objects found by {name}:")
            report(Judge(files, features, find_mask), ours, theirs, gradients)
        if options.sheets:
            write_sheets(client, study.catalog, options.sheets)
        if size := (30_000 if options.quick else 100_000) if options.large is None else options.large:
            with mock.patch.dict(os.environ, stack.deployment_environment()):
                runtime = Runtime(Settings())
            source = get_catalog(runtime.db, runtime.tenants()[0], f"catalogs/{study.catalog}")
            measure_large(client, runtime, source, size)


def random_paths(client, places, count):
    names, rng = sorted(places, key=places.get), np.random.default_rng(0)
    pairs = [[names[place] for place in rng.choice(len(names), 2, replace=False)] for _ in range(count)]
    started = time.perf_counter()
    paths = [client.path(first, last, length=LENGTH) for first, last in pairs]
    seconds = (time.perf_counter() - started) / count
    right = sum(len(set(p)) == len(p) == LENGTH and [p[0], p[-1]] == ends for p, ends in zip(paths, pairs, strict=True))
    print(f"{right:,} of {count:,} paths have the exact length and no repeat, at {1000 * seconds:.0f} ms each")
    return [[places[name] for name in path] for path in paths]


def report(judge, ours, theirs, gradients):
    worst = [np.mean([judge.worst_hops(path) for path in found], axis=0) for found in (ours, theirs)]
    for name, hops in zip(("default", "published"), worst, strict=True):
        by_space = ", ".join(f"{space} {hop:.2f}" for space, hop in zip(SPACES, hops, strict=True))
        print(f"  worst hop, {name:9}: {hops.mean():.2f} ({by_space})")
    print(f"  the default's is {worst[0].mean() / worst[1].mean():.2f}x the published")
    along, straight = np.mean([judge.unevenness(path) for path in gradients], axis=0)
    print(f"  largest step in color: {along:.2f}x the mean step, {straight:.2f}x the ends' ΔE2000 ÷ {LENGTH - 1}")


def write_sheets(client, catalog, folder):
    folder.mkdir(parents=True, exist_ok=True)
    for kind, options in KINDS.items():
        rows = []
        for seed in range(20):
            try:
                rows.append(path_tiles(client.find_path(catalog=catalog, seed=seed, **options)))
            except MoodloopError as error:
                print(f"{kind}, seed {seed}: {error}")
        contact_sheet(rows, f"{catalog}: {kind}", side=128).save(folder / f"{catalog}-{kind}.png")


if __name__ == "__main__":
    main()
