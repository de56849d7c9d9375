"""What the benchmarks share: their options, their stacks and their catalogs."""

import argparse
import tempfile
from contextlib import contextmanager
from pathlib import Path

from moodloop.cli.simulation.study import Study, is_held_out
from tests.stacks.laptop import LaptopStack

SUFFIXES = {".jpg", ".jpeg", ".png", ".webp"}
QUICK_FILES = 1800


def parser(description):
    made = argparse.ArgumentParser(description=description)
    made.add_argument("folder", type=Path, help="product images")
    made.add_argument("--quick", action="store_true", help=f"fewer runs, on about {QUICK_FILES:,} of the files")
    made.add_argument("--keep", type=Path, help="a folder for the stack's data, to spare the next run its ingest")
    return made


def images_in(options):
    files = sorted(file.absolute() for file in options.folder.rglob("*") if file.suffix.lower() in SUFFIXES)
    return files[:: max(len(files) // QUICK_FILES, 1)] if options.quick else files


@contextmanager
def running_stack(keep=None, name="default", **settings):
    with tempfile.TemporaryDirectory() as scratch:
        (folder := (keep or Path(scratch)) / name).mkdir(parents=True, exist_ok=True)
        with LaptopStack(folder, quota_request_rate=100_000, **settings) as stack:
            yield stack


def ingested(client, catalog, files, places):
    """Return the place in `files` behind each design."""
    with tempfile.TemporaryDirectory() as folder:
        for place in places:
            Path(folder, f"{place}{files[place].suffix}").symlink_to(files[place])
        report = client.ingest(folder, catalog)
    return {file.design: int(Path(file.source).stem) for file in report.files if file.design}


def study_of_files(client, files, hold_out=True):
    name = f"{files[0].parent.name[:40]}-{len(files)}"
    held = [place for place in range(len(files)) if hold_out and is_held_out(place)]
    shown = ingested(client, name, files, sorted(set(range(len(files))) - set(held)))
    return Study(client, name, shown, ingested(client, f"{name}-held-out", files, held))
