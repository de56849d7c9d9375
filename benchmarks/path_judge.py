"""Judges paths from the pixels, with none of the product's aspects, and finds the published shortest path."""

from functools import cache

import cv2
import numpy as np
from scipy.ndimage import gaussian_filter
from scipy.sparse.csgraph import dijkstra
from scipy.spatial.distance import pdist
from skimage.color import deltaE_ciede2000, rgb2lab
from sklearn.neighbors import kneighbors_graph

from moodloop.imaging import decode, find_object

SPACES = ("resnet", "colors", "outline")
_LAB_RANGE = ((0, 100), (-80, 80), (-80, 80))
_SAMPLE = 300


def by_threshold(picture):
    """Take whatever differs from the picture's rim: on white, the pixels with a channel under 240.

    This owes nothing to the product, but loses white soles, and takes in much of an uneven ground.
    """
    rgb = picture.rgb
    ground = np.median(np.concatenate([rgb[0], rgb[-1], rgb[:, 0], rgb[:, -1]]), axis=0)
    return np.abs(rgb - ground).max(axis=2) > (15 if ground.min() > 240 else 25)


MASKS = {"a threshold": by_threshold, "moodloop's masks": find_object}


class Judge:
    """Paths are lists of places in `files`. `find_mask` says which pixels are the object."""

    def __init__(self, files, features, find_mask):
        self._measured = cache(lambda place: (features[place], *_measure(files[place], find_mask)))
        sample = np.random.default_rng(0).permutation(len(files))[:_SAMPLE]
        self._typical = [np.median(pdist(vectors)) for vectors in self._spaces(sample)]

    def worst_hops(self, path):
        worst = [np.linalg.norm(np.diff(vectors, axis=0), axis=1).max() for vectors in self._spaces(path)]
        return np.divide(worst, self._typical)

    def unevenness(self, path):
        """Return the largest step in the objects' mean color, in ΔE2000, over two kinds of even step.

        They are the path's mean step, and an equal share of the difference between its ends.
        """
        labs = np.array([self._measured(place)[-1] for place in path])
        steps = deltaE_ciede2000(labs[:-1], labs[1:])
        return steps.max() / steps.mean(), steps.max() * len(steps) / deltaE_ciede2000(labs[0], labs[-1])

    def _spaces(self, places):
        return list(zip(*map(self._measured, places), strict=True))[: len(SPACES)]


def published_paths(features, pairs):
    """Yield the shortest path over 8 neighbors for each pair that has one."""
    graph = kneighbors_graph(features, 8, mode="distance")
    graph.data += 1e-9
    for first, last in pairs:
        toward_last, path = dijkstra(graph, directed=False, indices=last, return_predecessors=True)[1], [first]
        while path[-1] != last and path[-1] >= 0:
            path.append(toward_last[path[-1]])
        if path[-1] == last:
            yield path


def _measure(file, find_mask):
    """Return the object's Lab histogram, its outline and its mean color."""
    picture = decode(file.read_bytes(), 256)
    mask = find_mask(picture)
    mask = mask if mask.any() else ~mask
    pixels = picture.rgb[mask]
    labs = rgb2lab(pixels[:: len(pixels) // 2000 + 1])
    histogram = gaussian_filter(np.histogramdd(labs.clip(-79, 99), (5, 9, 9), _LAB_RANGE)[0], 0.5)
    left, top, width, height = cv2.boundingRect(mask.astype(np.uint8))
    box = mask[top : top + height, left : left + width].astype(np.float32)
    outline = cv2.resize(box, (16, 16), interpolation=cv2.INTER_AREA)
    return np.sqrt(histogram.ravel() / len(labs)), outline.ravel(), labs.mean(axis=0)
