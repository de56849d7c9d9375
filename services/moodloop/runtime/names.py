"""Resource names and ids."""

import hashlib
import re
import secrets

from moodloop.runtime.errors import Invalid, NotFound, check_length, quoted

_ID = re.compile(r"[0-9a-f]{16}")
_SHA256 = re.compile(r"[0-9a-f]{64}")


def digest(*parts: str) -> str:
    """Return an id that depends only on the parts."""
    return hashlib.sha256(ascii(parts).encode()).hexdigest()[:16]


def new_id(request_id: str = "", *scope: str) -> str:
    """Return a fresh id, or the same one again for a retry of the same request."""
    check_length("The request id", request_id, 500)
    return digest(request_id, *scope) if request_id else secrets.token_hex(8)


def is_id(text: str) -> bool:
    return _ID.fullmatch(text) is not None


def not_found(kind: str, name: str) -> NotFound:
    return NotFound(f"{kind.upper()}_NOT_FOUND", f"There is no {kind} {quoted(name)}.")


def last_part(kind: str, name: str) -> str:
    """Return "spring" for the catalog name "catalogs/spring"."""
    collection, _, rest = name.partition("/")
    if collection != f"{kind}s" or not rest:
        raise Invalid("BAD_NAME", f'{quoted(name)} is not a {kind}\'s name, which begins "{kind}s/".')
    return rest


def id_in(kind: str, name: str) -> str:
    """Return the id in the name of a resource that moodloop named itself."""
    if not is_id(part := last_part(kind, name)):
        raise not_found(kind, name)
    return part


def check_chosen_name(kind: str, name: str) -> None:
    if not 0 < len(name) <= 63 or "/" in name or not name.isprintable() or name != name.strip():
        rule = 'Use 1 to 63 printable characters, with no "/" and no space at either end.'
        raise Invalid("BAD_NAME", f"{quoted(name)} cannot name a {kind}. {rule}")


def check_sha256(text: str) -> None:
    if not _SHA256.fullmatch(text):
        raise Invalid("BAD_SHA256", f"{quoted(text)} is not a SHA-256 in lowercase hex.")
