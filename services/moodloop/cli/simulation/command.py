"""`moodloop simulate`: every method against every taste, on one catalog."""

import itertools
import urllib.request
import warnings
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np

from moodloop.cli.simulation.concepts import Concepts, Designer, category_concepts, rule_concepts
from moodloop.cli.simulation.plot import plot
from moodloop.cli.simulation.study import CONTENDERS, Run, study_of
from moodloop.client import Client, MoodloopError, Progress
from moodloop.v1.catalog_pb2 import Design

_FEWEST = 60
_SMALL_CATALOG = 1000


def simulate(
    client: Client,
    catalog: str,
    output: Path,
    by: str,
    values: list[str],
    methods: list[str],
    rounds: int,
    runs: int,
    careless: bool,
    progress: Progress,
) -> dict[str, dict[str, Any]]:
    """Return the mean likes and AUC by round, for each method."""
    if unknown := set(methods) - set(CONTENDERS):
        raise _refusal(f"There is no method {unknown.pop()!r}. Choose from {', '.join(CONTENDERS)}.")
    if output.suffix.lower() not in (".png", ".svg", ".pdf") or not output.parent.is_dir():
        raise _refusal(f"The plot cannot be written to {output}. Name a PNG, SVG or PDF file in a folder that exists.")
    if len(designs := list(client.list_designs(catalog))) < _FEWEST:
        raise _refusal(f"The catalog has {len(designs)} designs, and a simulation needs {_FEWEST}.")
    concepts = _by_attribute(designs, by, values) if by else _by_rules(designs)
    played: dict[str, list[Run]] = {method: [] for method in methods or CONTENDERS}
    games = list(itertools.product(concepts.values(), range(runs)))
    with study_of(client, designs, progress) as study:
        for seed, (chances, _) in enumerate(games):
            progress("Playing", seed, len(games))
            designers = [Designer.draw(chances, np.random.default_rng(seed), careless)] * rounds
            for method, found in played.items():
                found.append(study.play(method, seed, designers, scored=range(1, rounds + 1)))
    results = {
        method: {"likes": _mean([r.likes for r in found]), "auc": _mean([r.auc for r in found])}
        for method, found in played.items()
    }
    plot(results, f"{catalog}: {len(games)} simulated designers for each method", output)
    return results


def _by_rules(designs: list[Design]) -> Concepts:
    def thumbnail(design: Design) -> bytes:
        with urllib.request.urlopen(design.image.small_url, timeout=60) as response:
            return response.read()

    with ThreadPoolExecutor(4) as threads:
        return rule_concepts(threads.map(thumbnail, designs), width=3 if len(designs) < _SMALL_CATALOG else 1)


def _by_attribute(designs: list[Design], attribute: str, values: list[str]) -> Concepts:
    cells = ({name.casefold(): value for name, value in design.attributes.items()} for design in designs)
    labels = [_label(found.get(attribute.casefold(), "")) for found in cells]
    wanted = [value.casefold() for value in values] or [
        label for label, _ in Counter(filter(None, labels)).most_common(5)
    ]
    if missing := set(wanted or ["anything"]) - set(labels):
        raise _refusal(f"No design has {missing.pop()!r} for the attribute {attribute!r}.")
    return category_concepts(labels, wanted)


def _label(value: object) -> str:
    return f"{value:.15g}" if isinstance(value, float) else str(value).casefold()


def _mean(runs: list[list[Any]]) -> list[float | None]:
    with warnings.catch_warnings(action="ignore"):
        return [None if np.isnan(mean) else mean for mean in np.nanmean(runs, axis=0).tolist()]


def _refusal(message: str) -> MoodloopError:
    return MoodloopError("INVALID_ARGUMENT", "BAD_SIMULATION", message)
