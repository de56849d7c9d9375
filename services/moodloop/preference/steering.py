"""How a person directs a session, as it is stored."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from moodloop.runtime.database import Record


class Limit(Record, frozen=True):
    attribute: str = ""
    scorer: str = ""
    any_of: tuple[str | float | bool, ...] = ()
    min: float | None = None
    max: float | None = None

    def in_range(self, numbers: NDArray[Any]) -> NDArray[np.bool_]:
        inside = np.ones(len(numbers), bool)
        if self.min is not None:
            inside &= numbers >= self.min
        if self.max is not None:
            inside &= numbers <= self.max
        return inside


class Tilt(Record, frozen=True):
    scorer: str
    weight: float


class Steering(Record, frozen=True):
    color_of: str = ""
    palette: tuple[str, ...] = ()
    shape_of: str = ""
    more_like: str = ""
    adventure: float = 0.5
    limits: tuple[Limit, ...] = ()
    tilts: tuple[Tilt, ...] = ()
    brief: str = ""
    shown_scorers: tuple[str, ...] = ()
