"""A layout: where each design is. It holds no vectors, so it outlasts a change of encoder."""

from dataclasses import dataclass
from typing import Self

import numpy as np
import safetensors.numpy
from numpy.typing import NDArray

from moodloop.connections.atlas.grid import Cells
from moodloop.likeness.pool import Flags, Rows

FORMAT = 1


@dataclass(frozen=True)
class Layout:
    """Of the designs in a square, the one that comes first stands for the rest. Newcomers join at the end."""

    ids: NDArray[np.uint64]
    cells: Cells
    colors: NDArray[np.uint8]
    """N×3, in sRGB."""

    @classmethod
    def empty(cls) -> Self:
        return cls(np.empty(0, np.uint64), np.empty((0, 2), np.int32), np.empty((0, 3), np.uint8))

    @classmethod
    def from_bytes(cls, data: bytes) -> Self:
        arrays = safetensors.numpy.load(data)
        if (found := int(arrays.pop("format")[0])) != FORMAT:
            raise ValueError(f"The map has format {found}, and this moodloop reads {FORMAT}. Lay it out again.")
        return cls(**arrays)

    def to_bytes(self) -> bytes:
        arrays = {name: np.ascontiguousarray(array) for name, array in vars(self).items()}
        return safetensors.numpy.save(arrays | {"format": np.array([FORMAT])})

    def __len__(self) -> int:
        return len(self.ids)

    def __getitem__(self, chosen: Rows | Flags) -> "Layout":
        return Layout(self.ids[chosen], self.cells[chosen], self.colors[chosen])

    def __add__(self, more: "Layout") -> "Layout":
        return Layout(**{name: np.concatenate([array, vars(more)[name]]) for name, array in vars(self).items()})

    @property
    def size(self) -> Cells:
        """The number of columns and of rows."""
        return self.cells.max(axis=0, initial=-1) + 1
