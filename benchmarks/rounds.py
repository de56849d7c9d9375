"""Time feedback and the next round over gRPC as a catalog grows, beside the paper's method alone."""

import os
import time
from unittest import mock

import numpy as np
import psutil

from benchmarks.large_catalogs import grown
from benchmarks.setting import images_in, parser, running_stack, study_of_files
from moodloop.cli.simulation.concepts import Designer, rule_concepts
from moodloop.likeness.pool import Pool
from moodloop.preference import taste
from moodloop.runtime.catalogs import get_catalog
from moodloop.runtime.context import Runtime
from moodloop.runtime.settings import Settings
from moodloop.runtime.vector_sets import read_table
from moodloop.vectors import to_uid

ROUNDS = 5
_PAPER_UP_TO = 100_000


def main():
    options = parser(__doc__).parse_args()
    files = images_in(options)
    concepts = rule_concepts(file.read_bytes() for file in files).values()
    designers = [Designer.draw(chances, np.random.default_rng(seed)) for seed, chances in enumerate(concepts)]
    with running_stack(options.keep) as stack:
        client = stack.client()
        study = study_of_files(client, files)
        with mock.patch.dict(os.environ, stack.deployment_environment()):
            runtime = Runtime(Settings())
        source = get_catalog(runtime.db, runtime.tenants()[0], f"catalogs/{study.catalog}")
        for size in (0, 30_000) if options.quick else (0, 100_000, 1_000_000):
            catalog, parent_of = grown(runtime, source, size) if size else (source, int)
            table = read_table(runtime.db, runtime.objects, catalog)[1]

            def wish(designer, parent_of=parent_of):
                return lambda number: designer.wants[study.proposable[source.design_name(to_uid(parent_of(number)))]]

            wishes = list(map(wish, designers))
            client.start_session(catalog.name).propose()
            played = [play(client, catalog.name, seed, wants, ROUNDS) for seed, wants in enumerate(wishes)]
            ours = np.median([seconds for _, times in played for seconds in times[1:]])
            memory = psutil.Process(stack.process.pid).memory_info()
            private = memory.rss - getattr(memory, "shared", 0)
            print(f"{len(table):>9,} designs: {1000 * ours:4.0f} ms, in {private / 1e6:,.0f} MB of private memory")
            pool = Pool(table.take(np.arange(len(table))))
            if len(table) <= _PAPER_UP_TO:
                paper = np.median(
                    [paper_seconds(pool, table, shown, w) for (shown, _), w in zip(played, wishes, strict=True)]
                )
                print(f"{'':19}the paper's method alone takes {1000 * paper:.0f} ms")
            if size:
                kept = np.sum(
                    [likes(pool, table, shown, w) for (shown, _), w in zip(played, wishes, strict=True)], axis=0
                )
                print(f"{'':19}{kept[0]} likes, where scoring everything gets {kept[1]}")
            else:
                long = np.median([play(client, catalog.name, s, w, 62)[1] for s, w in enumerate(wishes)], axis=0)
                print(f"{'':19}round 60 takes {np.median(long[57:62]) / np.median(long[3:6]):.1f}x round 5")


def play(client, catalog, seed, wants, rounds):
    """Return the ids shown in each round, and the seconds from the feedback before it."""
    session, shown, times, liked = client.start_session(catalog, seed=seed), [], [], None
    for _ in range(rounds):
        started = time.perf_counter()
        if liked is not None:
            session.feedback(liked)
        names = [proposal.design for proposal in session.propose(18)]
        times.append(time.perf_counter() - started)
        shown.append([int(name[-16:], 16) for name in names])
        liked = [name for name, number in zip(names, shown[-1], strict=True) if wants(number)]
    session.delete()
    return shown, times


def next_round(model, method, pool, table, shown, wants, score_everything=False):
    """Return the ids that a method proposes after these rounds, in this process."""
    ids = np.array(shown, np.uint64).ravel()
    rows, rng = table.rows_of(ids), np.random.default_rng(0)
    evidence = taste.Evidence(table.take(rows), list(map(wants, ids)), np.arange(len(ids)) // 18 + 1)
    available = np.ones(len(pool), bool)
    available[rows] = False
    learned = taste.fit(model, pool, evidence, rng)
    if score_everything:
        learned.shortlist = lambda rows, count: rows[np.argsort(-learned.pool_chances(rows))[:count]]
    return [table.ids[pick.row] for pick in taste.propose(method, learned, pool, evidence, available, 18, rng)]


def paper_seconds(pool, table, shown, wants):
    """Time rounds 2 to 5 on the same feedback, once the pool has derived what it keeps."""
    next_round("paper", "everything", pool, table, shown[:-1], wants)
    started = time.perf_counter()
    for number in range(1, ROUNDS):
        next_round("paper", "everything", pool, table, shown[:number], wants)
    return (time.perf_counter() - started) / (ROUNDS - 1)


def likes(pool, table, shown, wants):
    """Count the likes in rounds 3 and 5, and those that scoring every design gets from the same feedback."""
    everything = [n for r in (2, 4) for n in next_round("default", "default", pool, table, shown[:r], wants, True)]
    return sum(map(wants, shown[2] + shown[4])), sum(map(wants, everything))


if __name__ == "__main__":
    main()
