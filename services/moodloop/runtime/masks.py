"""Update masks (AIP-134)."""

from collections.abc import Collection

from google.protobuf.field_mask_pb2 import FieldMask
from google.protobuf.message import Message

from moodloop.runtime.errors import Invalid, quoted


def updated_paths(message: Message, mask: FieldMask, allowed: Collection[str]) -> list[str]:
    """Return the fields that an update changes: by default, those that are set."""
    paths = list(mask.paths) or [field.name for field, _ in message.ListFields() if field.name in allowed]
    paths = list(allowed) if paths == ["*"] else paths
    if wrong := [path for path in paths if path not in allowed]:
        raise Invalid("BAD_UPDATE_MASK", f"{quoted(wrong[0])} cannot be changed, only {', '.join(allowed)}.")
    return paths
