"""Where on a map a taste lies."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter

from moodloop.connections.atlas.chart import Chart
from moodloop.v1.map_pb2 import MapShading

_SCORED = 2500
_FAINTEST = 0.05


def shading(chart: Chart, score: Callable[[NDArray[np.uint64]], Sequence[float]]) -> MapShading:
    """Score the leaders of the lowest level that has few enough, and blend each with those around it."""
    number, level = next((n, at) for n, at in enumerate(chart.levels) if np.count_nonzero(at.counts) <= _SCORED)
    is_land = level.counts > 0
    chances = np.zeros(is_land.shape)
    chances[is_land] = score(chart.layout.ids[level.leaders[is_land]])
    if not is_land.any():
        return MapShading()
    # Above level 0 a leader is only a sample of its square.
    reach = 0.7 if number else 0.4
    blended = gaussian_filter(chances, reach) / (gaussian_filter(is_land.astype(float), reach) + 1e-12)
    usual, high = np.quantile(blended[is_land], [0.5, 0.985])
    high = max(high, usual + _FAINTEST)
    return MapShading(
        level=number,
        columns=is_land.shape[1],
        rows=is_land.shape[0],
        strengths=np.clip((blended - usual) / (high - usual), 0, 1).ravel().tolist(),
        usual_chance=usual,
        high_chance=min(high, 1),
    )
