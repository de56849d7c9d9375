"""Between steering's messages and its records, checking what a caller asks for."""

import math
from collections.abc import Callable, Collection, Sequence
from typing import Any

from google.protobuf.struct_pb2 import ListValue
from msgspec.structs import replace

from moodloop.preference.briefs.store import get_brief
from moodloop.preference.color_names import parse_color
from moodloop.preference.library import Library
from moodloop.preference.scores import check_scorer
from moodloop.preference.steering import Limit, Steering, Tilt
from moodloop.runtime.callers import Caller
from moodloop.runtime.catalogs import Catalog
from moodloop.runtime.errors import Invalid, check_count, check_length, quoted
from moodloop.v1 import steering_pb2 as pb

FIELDS = Steering.__struct_fields__
_MOST = 20


def steered(
    library: Library, caller: Caller, catalog: Catalog, steering: Steering, asked: pb.Steering, paths: Collection[str]
) -> Steering:
    """Return the steering with these fields of `asked`."""
    check_count("The number of colors", len(asked.palette), 16)
    check_count("The number of tilts", len(asked.tilts), _MOST)
    check_count("The number of scorers", len(asked.shown_scorers), _MOST)
    if asked.color_of and asked.palette:
        raise Invalid("TWO_COLOR_LOCKS", "Lock the color to a design or to a palette, not to both.")

    def design(name: str) -> str:
        return name and library.references([name])[0]

    readers: dict[str, Callable[[Any], object]] = {
        **dict.fromkeys(("color_of", "shape_of", "more_like"), design),
        "palette": lambda colors: tuple(map(parse_color, colors)),
        "adventure": lambda value: (
            _within("Adventure", value, 0) if asked.HasField("adventure") else Steering().adventure
        ),
        "limits": lambda limits: _on_known_attributes(library, catalog, limits_from_proto(library, caller, limits)),
        "tilts": lambda tilts: tuple(
            Tilt(check_scorer(library, caller, t.scorer), _within("A tilt", t.weight, -1)) for t in tilts
        ),
        "brief": lambda name: name and get_brief(library.db, caller, name).uid,
        "shown_scorers": lambda names: tuple(check_scorer(library, caller, name) for name in names),
    }
    fields = {path: readers[path](getattr(asked, path)) for path in paths}
    if fields.get("color_of") or fields.get("palette"):
        fields = {"color_of": "", "palette": ()} | fields
    if fields.get("brief", steering.brief) != steering.brief:
        steering = _refitted(steering, fields["brief"] and f"briefs/{fields['brief']}/fit")
    return replace(steering, **fields)


def _refitted(steering: Steering, fit: Any) -> Steering:
    """Point whatever uses the fit to the old brief at this one instead, or drop it."""
    old = f"briefs/{steering.brief}/fit"

    def repointed(uses: Sequence[Any]) -> tuple[Any, ...]:
        return tuple(replace(use, scorer=fit) if use.scorer == old else use for use in uses if fit or use.scorer != old)

    shown = tuple(name for name in steering.shown_scorers if name != old)
    return replace(steering, limits=repointed(steering.limits), tilts=repointed(steering.tilts), shown_scorers=shown)


def steering_to_proto(library: Library, steering: Steering) -> pb.Steering:
    return pb.Steering(
        color_of=library.name(steering.color_of),
        palette=steering.palette,
        shape_of=library.name(steering.shape_of),
        more_like=library.name(steering.more_like),
        adventure=steering.adventure,
        limits=map(limit_to_proto, steering.limits),
        tilts=(pb.Tilt(scorer=tilt.scorer, weight=tilt.weight) for tilt in steering.tilts),
        brief=steering.brief and f"briefs/{steering.brief}",
        shown_scorers=steering.shown_scorers,
    )


def limits_from_proto(library: Library, caller: Caller, limits: Sequence[pb.Limit]) -> tuple[Limit, ...]:
    check_count("The number of limits", len(limits), _MOST)
    check_count("The size of the limits in bytes", sum(limit.ByteSize() for limit in limits), 100_000)
    return tuple(_limit(library, caller, limit) for limit in limits)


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


def _limit(library: Library, caller: Caller, asked: pb.Limit) -> Limit:
    check_length("The attribute", asked.attribute, 500)
    check_count("The number of values", len(asked.any_of), 1000)
    subject = quoted(asked.attribute or check_scorer(library, caller, asked.scorer))
    kinds = [value.WhichOneof("kind") for value in asked.any_of]
    is_plain = set(kinds) <= {"string_value", "number_value", "bool_value"} and not (kinds and asked.scorer)
    if not is_plain or not all(math.isfinite(value.number_value) for value in asked.any_of):
        raise Invalid("BAD_LIMIT", f"The limit on {subject} has values that it cannot take.")
    low, high = asked.min if asked.HasField("min") else -math.inf, asked.max if asked.HasField("max") else math.inf
    if not low <= high or math.inf in (low, -high):
        raise Invalid("BAD_LIMIT", f"The limit on {subject} runs from {low:g} to {high:g}, which nothing can meet.")
    values = tuple(getattr(value, str(kind)) for value, kind in zip(asked.any_of, kinds, strict=True))
    return Limit(asked.attribute, asked.scorer, values, *(end if math.isfinite(end) else None for end in (low, high)))


def _on_known_attributes(library: Library, catalog: Catalog, limits: tuple[Limit, ...]) -> tuple[Limit, ...]:
    for limit in limits:
        if limit.attribute and not len(library.view(catalog).columns.get(limit.attribute).cells):
            raise Invalid("UNKNOWN_ATTRIBUTE", f"No design in the catalog has the attribute {quoted(limit.attribute)}.")
    return limits


def _within(what: str, value: float, lowest: int) -> float:
    if not lowest <= value <= 1:
        raise Invalid("OUT_OF_RANGE", f"{what} is {value:g}, and must be from {lowest} to 1.")
    return value
