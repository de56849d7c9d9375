"""Judges paths from the pixels, with none of the product's aspects, and finds the published shortest path."""

import hashlib

import cv2
import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter
from scipy.sparse.csgraph import dijkstra
from skimage.color import deltaE_ciede2000, rgb2lab
from sklearn.neighbors import kneighbors_graph

SPACES = ("resnet", "colors", "outline")
_LAB_RANGE = ((0, 100), (-80, 80), (-80, 80))


class Judge:
    """Paths are lists of places in `files`."""

    def __init__(self, files, cache=None):
        key = hashlib.sha256("\n".join(f"{file.name} {file.stat().st_size}" for file in files).encode()).hexdigest()
        features = _cached(cache, f"resnet-{key[:16]}", lambda: _features(files))["features"]
        measured = _cached(cache, f"pixels-{key[:16]}", lambda: _measured(files))
        self.mean_colors = measured.pop("mean")
        self.spaces = {"resnet": features / np.linalg.norm(features, axis=1, keepdims=True), **measured}
        first, second = np.random.default_rng(0).integers(len(files), size=(2, 5000))
        for name, vectors in self.spaces.items():
            self.spaces[name] = vectors / np.median(np.linalg.norm(vectors[first] - vectors[second], axis=1))

    def worst_hops(self, path):
        return [np.linalg.norm(np.diff(self.spaces[name][path], axis=0), axis=1).max() for name in SPACES]

    def published_paths(self, pairs):
        """Return the shortest path over 8 neighbors for each pair, or None where there is none."""
        graph = kneighbors_graph(self.spaces["resnet"], 8, mode="distance")
        graph.data += 1e-9
        return [shortest(graph, first, last) for first, last in pairs]


def shortest(graph, first, last):
    toward_last = dijkstra(graph, directed=False, indices=last, return_predecessors=True)[1]
    path = [first]
    while path[-1] != last and path[-1] >= 0:
        path.append(toward_last[path[-1]])
    return path if path[-1] == last else None


def unevenness(labs):
    """Return the largest step in ΔE2000 over the path's mean step, and over an even step straight from end to end."""
    steps = deltaE_ciede2000(labs[:-1], labs[1:])
    return steps.max() / steps.mean(), steps.max() * len(steps) / deltaE_ciede2000(labs[0], labs[-1])


def _features(files):
    # Importing PyTorch takes seconds, which a cached run can spare.
    from benchmarks.baseline_ingest import describe

    return {"features": describe(files, 160)[0]}


def _measured(files):
    return dict(zip(("colors", "outline", "mean"), map(np.array, zip(*map(_measure, files), strict=True)), strict=True))


def _measure(file):
    """The object is whatever differs from the picture's rim: on white, the pixels with a channel under 240."""
    picture = Image.open(file).convert("RGB")
    picture.thumbnail((64, 64))
    rgb = np.asarray(picture)
    ground = np.median(np.concatenate([rgb[0], rgb[-1], rgb[:, 0], rgb[:, -1]]), axis=0)
    mask = np.abs(rgb - ground).max(axis=2) > (15 if ground.min() > 240 else 25)
    mask = mask if mask.any() else ~mask
    labs = rgb2lab(rgb[mask])
    histogram = gaussian_filter(np.histogramdd(labs.clip(-79, 99), (5, 9, 9), _LAB_RANGE)[0], 0.5)
    left, top, width, height = cv2.boundingRect(mask.astype(np.uint8))
    box = mask[top : top + height, left : left + width].astype(np.float32)
    outline = cv2.resize(box, (16, 16), interpolation=cv2.INTER_AREA)
    return np.sqrt(histogram.ravel() / len(labs), dtype=np.float32), outline.ravel(), labs.mean(axis=0)


def _cached(folder, name, compute):
    if folder and (folder / f"{name}.npz").exists():
        return dict(np.load(folder / f"{name}.npz"))
    arrays = compute()
    if folder:
        np.savez(folder / f"{name}.npz", **arrays)
    return arrays
