"""moodloop: a co-creative design system."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from moodloop.client import Client, MoodloopError

__all__ = ["Client", "MoodloopError"]


def __getattr__(name: str) -> Any:
    # Importing gRPC takes longer than all the rest of `moodloop --help`.
    if name not in __all__:
        raise AttributeError(name)
    from moodloop import client

    return getattr(client, name)
