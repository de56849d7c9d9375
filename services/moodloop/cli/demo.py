"""Makes the demo catalog, and ingests it as anyone would their own."""

import csv
import os
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from PIL import Image

from moodloop.client import Client, Progress
from moodloop.demo import render, sample_bottle


def write_bottles(folder: Path, seeds: range, side: int, progress: Progress) -> None:
    """Write one image for each seed, and their `metadata.csv`."""

    def write(seed: int) -> dict[str, object]:
        bottle, name = sample_bottle(seed), f"bottle-{seed:04d}"
        Image.fromarray(render(bottle, side)).save(folder / f"{name}.jpg", quality=95, subsampling=0)
        return {"file": f"{name}.jpg", "id": name, "title": bottle.title, **bottle.attributes()}

    rows = []
    with ThreadPoolExecutor(min(os.cpu_count() or 1, 6)) as threads:
        for row in threads.map(write, seeds):
            rows.append(row)
            progress("Rendering the demo", len(rows), len(seeds))
    with (folder / "metadata.csv").open("w", encoding="utf-8", newline="") as file:
        table = csv.DictWriter(file, list(rows[0]))
        table.writeheader()
        table.writerows(rows)


def load_demo(client: Client, count: int, progress: Progress) -> None:
    with tempfile.TemporaryDirectory() as folder:
        write_bottles(Path(folder), range(count), 512, progress)
        client.ingest(folder, "demo", progress=progress)
    client.update_catalog("demo", title="Perfume bottles")
