"""Scorers that an operator installs, as entry points in the group "moodloop.scorers"."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points


@cache
def installed_scorers() -> dict[str, EntryPoint]:
    """Return them by resource name. Each loads as a `Scorer`."""
    return {f"scorers/{entry.name}": entry for entry in entry_points(group="moodloop.scorers")}
