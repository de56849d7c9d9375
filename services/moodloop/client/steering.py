"""Limits and scorers as Python users write them."""

from collections.abc import Iterable, Mapping
from typing import Any

from google.protobuf.struct_pb2 import ListValue

from moodloop.client.errors import MoodloopError
from moodloop.v1 import steering_pb2 as pb

Rules = Mapping[str, Any]
"""By attribute or scorer: one value, a list of allowed values, or a (min, max) tuple with None for open."""


def scorer_name(scorer: str, catalog: str = "", brief: str = "") -> str:
    """Spell out "novelty" for a catalog, "fit" for a brief, or a trained or installed scorer's bare name."""
    if scorer == "novelty" and catalog:
        return f"{catalog}/novelty"
    if scorer == "fit" and brief:
        return f"{brief}/fit"
    return scorer if "/" in scorer else f"scorers/{scorer}"


def limits(subject: str, rules: Rules) -> list[pb.Limit]:
    """`subject` is "attribute" or "scorer"."""
    made = []
    for name, rule in rules.items():
        given: dict[str, Any] = {subject: name}
        if isinstance(rule, tuple) and len(rule) == 2 and not any(isinstance(end, str) for end in rule):
            given |= {"min": rule[0], "max": rule[1]}
        else:
            values = ListValue()
            values.extend(map(plain, listed(rule)))
            if not values.values:
                raise MoodloopError("INVALID_ARGUMENT", "BAD_LIMIT", f"The limit on {name!r} allows no value.")
            given["any_of"] = values.values
        made.append(pb.Limit(**given))
    return made


def plain(value: Any) -> Any:
    """NumPy's and pandas' numbers are not Python's."""
    return value.item() if hasattr(value, "item") else value


def listed(values: Any) -> list[Any]:
    """Take one name or value as a list of one, and not as its letters."""
    return list(values) if isinstance(values, Iterable) and not isinstance(values, str | bytes) else [values]
