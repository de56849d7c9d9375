"""Measure paths and search through the client, beside the published shortest path."""

import os
import time
from pathlib import Path
from unittest import mock

import numpy as np

from benchmarks.large_paths import measure_large
from benchmarks.path_judge import SPACES, Judge, unevenness
from benchmarks.setting import images_in, parser, running_stack, study_of_files
from moodloop import MoodloopError
from moodloop.cli.paths import path_tiles
from moodloop.cli.sheets import contact_sheet
from moodloop.runtime.catalogs import get_catalog
from moodloop.runtime.context import Runtime
from moodloop.runtime.settings import Settings
from moodloop.runtime.vector_sets import read_table
from moodloop.vectors import to_numbers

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
        client, judge = stack.client(), Judge(files, options.keep)
        study = study_of_files(client, files, hold_out=False)
        with mock.patch.dict(os.environ, stack.deployment_environment()):
            runtime = Runtime(Settings())
        catalog = get_catalog(runtime.db, runtime.tenants()[0], f"catalogs/{study.catalog}")
        compare_worst_hops(client, judge, study.proposable, 100 if options.quick else 1000)
        judge_gradients(client, judge, study, read_table(runtime.db, runtime.objects, catalog)[1])
        if options.sheets:
            write_sheets(client, study.catalog, options.sheets)
        if size := (30_000 if options.quick else 100_000) if options.large is None else options.large:
            measure_large(client, runtime, catalog, size)


def compare_worst_hops(client, judge, places, count):
    names, rng = sorted(places, key=places.get), np.random.default_rng(0)
    pairs = [[names[place] for place in rng.choice(len(names), 2, replace=False)] for _ in range(count)]
    started = time.perf_counter()
    paths = [client.path(first, last, length=LENGTH) for first, last in pairs]
    seconds = (time.perf_counter() - started) / count
    right = sum(
        len(set(p)) == len(p) == LENGTH and p[:: LENGTH - 1] == ends for p, ends in zip(paths, pairs, strict=True)
    )
    print(f"{right:,} of {count:,} paths have the exact length and no repeat, at {1000 * seconds:.0f} ms each")
    ours = [[places[name] for name in path] for path in paths[:JUDGED]]
    theirs = list(filter(None, judge.published_paths([(path[0], path[-1]) for path in ours])))
    worst = [np.mean([judge.worst_hops(path) for path in found], axis=0) for found in (ours, theirs)]
    for name, hops in zip(("default", "published"), worst, strict=True):
        by_space = ", ".join(f"{space} {hop:.2f}" for space, hop in zip(SPACES, hops, strict=True))
        print(f"worst hop, {name:9}: {hops.mean():.2f} ({by_space})")
    print(f"{worst[0].mean() / worst[1].mean():.2f}x the published method, which found {len(theirs)} of {JUDGED}")


def judge_gradients(client, judge, study, table):
    paths = [client.path("", "", by="color", catalog=study.catalog, seed=seed) for seed in range(JUDGED)]
    colors = {
        "the product's masks": lambda path: table.take(table.rows_of(to_numbers(n[-16:] for n in path)))["tone"],
        "the judge's masks": lambda path: judge.mean_colors[[study.proposable[name] for name in path]],
    }
    for name, labs in colors.items():
        along, straight = np.mean([unevenness(labs(path)) for path in paths], axis=0)
        print(f"largest step in color, by {name}: {along:.2f}x the mean step, {straight:.2f}x the ends' ΔE ÷ 7")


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
