"""Limits on an attribute or a score."""

import math
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from google.protobuf.struct_pb2 import ListValue
from numpy.typing import NDArray

from moodloop.runtime.database import Record
from moodloop.runtime.errors import Invalid, check_count, check_length, quoted
from moodloop.v1 import steering_pb2 as pb

_MOST = 20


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


def limits_from_proto(limits: Sequence[pb.Limit], check_scorer: Callable[[str], str]) -> tuple[Limit, ...]:
    check_count("The number of limits", len(limits), _MOST)
    check_count("The size of the limits in bytes", sum(limit.ByteSize() for limit in limits), 100_000)
    return tuple(_limit(limit, check_scorer) for limit in limits)


def limit_to_proto(limit: Limit) -> pb.Limit:
    values = ListValue()
    values.extend(limit.any_of)
    given: dict[str, Any] = {
        "attribute": limit.attribute or None,
        "scorer": limit.scorer or None,
        "min": limit.min,
        "max": limit.max,
    }
    return pb.Limit(any_of=values.values, **given)


def _limit(asked: pb.Limit, check_scorer: Callable[[str], str]) -> Limit:
    check_length("The attribute", asked.attribute, 500)
    check_count("The number of values", len(asked.any_of), 1000)
    subject = quoted(asked.attribute or check_scorer(asked.scorer))
    kinds = [value.WhichOneof("kind") for value in asked.any_of]
    is_plain = set(kinds) <= {"string_value", "number_value", "bool_value"} and not (kinds and asked.scorer)
    if not is_plain or not all(math.isfinite(value.number_value) for value in asked.any_of):
        raise Invalid("BAD_LIMIT", f"The limit on {subject} has values that it cannot take.")
    low, high = asked.min if asked.HasField("min") else -math.inf, asked.max if asked.HasField("max") else math.inf
    if not low <= high or math.inf in (low, -high):
        raise Invalid("BAD_LIMIT", f"The limit on {subject} runs from {low:g} to {high:g}, which nothing can meet.")
    values = tuple(getattr(value, str(kind)) for value, kind in zip(asked.any_of, kinds, strict=True))
    return Limit(asked.attribute, asked.scorer, values, *(end if math.isfinite(end) else None for end in (low, high)))
