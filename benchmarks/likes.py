"""Play simulated designers against a running stack: python -m benchmarks.likes FOLDER"""

import argparse
import shutil
import sys
import tempfile
import uuid
from contextlib import ExitStack, contextmanager
from pathlib import Path

import numpy as np
from sklearn.metrics import roc_auc_score

import moodloop
from benchmarks.concepts import Designer, concepts_for

CONTENDERS = {"default": ("default", "default"), "paper": ("paper", "everything")}
ROUND_SIZE = 18
HELD_OUT_EVERY = 6
QUICK_FILES = 1800
SUFFIXES = {".jpg", ".jpeg", ".png", ".webp"}


def main():
    options = parse_arguments()
    files = sorted(file for file in options.folder.rglob("*") if file.suffix.lower() in SUFFIXES)
    if len(files) < ROUND_SIZE * HELD_OUT_EVERY:
        sys.exit(f"{options.folder}: found {len(files)} images. Give a folder of several hundred or more.")
    if options.quick:
        files = files[:: max(len(files) // QUICK_FILES, 1)]
    runs = options.runs or (3 if options.quick else 20)
    concepts = concepts_for(options.folder, files)
    held = np.arange(len(files)) % HELD_OUT_EVERY == HELD_OUT_EVERY - 1

    client = moodloop.Client()
    with ExitStack() as stack:
        catalog, proposable = stack.enter_context(ingested(client, files, np.flatnonzero(~held)))
        _, held_out = stack.enter_context(ingested(client, files, np.flatnonzero(held)))
        print(f"Likes of {options.rounds * ROUND_SIZE} (AUC), mean of {runs} runs, {len(proposable)} designs")
        print(f"{'':20}" + "".join(f"{name:>16}" for name in CONTENDERS))
        table = []
        for number, (concept, chances) in enumerate(concepts.items()):
            results = []
            for run in range(runs):
                seed = 1000 * number + run + 1
                designer = Designer.draw(chances, np.random.default_rng(seed), options.careless)
                row = []
                for model, method in CONTENDERS.values():
                    session = client.start_session(catalog, seed=seed, model=model, method=method)
                    try:
                        row.append(play(session, designer, proposable, held_out, options.rounds))
                    finally:
                        session.delete()
                results.append(row)
            table.append(np.nanmean(results, axis=0))
            print_row(concept, table[-1])
        print_row("mean", np.nanmean(table, axis=0))


def parse_arguments():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path, help="photos on white, or any with a classification in metadata.csv")
    parser.add_argument("--quick", action="store_true", help="3 runs on about 2,000 of the files")
    parser.add_argument("--careless", action="store_true", help="overlook 20%% and like 2%% by mistake")
    parser.add_argument("--rounds", type=int, default=5)
    parser.add_argument("--runs", type=int)
    return parser.parse_args()


@contextmanager
def ingested(client, files, indexes):
    """Yield a temporary catalog of these files, and the index of the file behind each design."""
    catalog = f"likes-{uuid.uuid4().hex[:8]}"
    with tempfile.TemporaryDirectory() as folder:
        for index in indexes:
            shutil.copyfile(files[index], Path(folder, f"{index}{files[index].suffix}"))
        report = client.ingest(folder, catalog=catalog)
    try:
        added = (file for file in report.files if file.status == "added")
        yield catalog, {file.design: int(Path(file.source).stem) for file in added}
    finally:
        client.delete_catalog(catalog)


def play(session, designer, proposable, held_out, rounds):
    """Return how many wanted designs were shown, and the AUC on the held-out ones."""
    found = 0
    for _ in range(rounds):
        shown = [proposal.design for proposal in session.propose(ROUND_SIZE)]
        if not shown:
            break
        found += sum(designer.wants[proposable[design]] for design in shown)
        session.feedback(liked=[design for design in shown if designer.likes[proposable[design]]])
    wanted = designer.wants[list(held_out.values())]
    if wanted.all() or not wanted.any():
        return found, np.nan
    return found, roc_auc_score(wanted, session.score(list(held_out)))


def print_row(name, results):
    print(f"{name:20}" + "".join(f"{likes:9.1f} ({auc:.2f})" for likes, auc in results), flush=True)


if __name__ == "__main__":
    main()
