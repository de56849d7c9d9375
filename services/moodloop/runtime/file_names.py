"""Finds the file that a table's cell names."""

import posixpath
import re
import unicodedata
from collections import defaultdict
from collections.abc import Callable, Sequence

from moodloop.runtime.errors import Invalid, quoted

_ELSEWHERE = re.compile(r"/|[A-Za-z]+:/")


def file_finder(folder: str, sources: Sequence[str]) -> Callable[[str], str]:
    """Find a file by its exact path, else in any letter case, else without its folder or extension."""
    spellings: list[Callable[[str], str]] = [
        lambda path: path,
        str.casefold,
        lambda path: posixpath.splitext(path)[0].casefold(),
        lambda path: posixpath.basename(path).casefold(),
        lambda path: posixpath.splitext(posixpath.basename(path))[0].casefold(),
    ]
    indexes: list[dict[str, list[str]]] = [defaultdict(list) for _ in spellings]
    prefix = f"{folder}/" if folder else ""
    for source in sources:
        if source.startswith(prefix):
            path = unicodedata.normalize("NFC", source[len(prefix) :])
            for spell, index in zip(spellings, indexes, strict=True):
                index[spell(path)].append(source)

    def find(name: str) -> str:
        path = posixpath.normpath(name.replace("\\", "/"))
        if _ELSEWHERE.match(path):
            path = posixpath.basename(path)
        matches = indexes[0].get(path) or next(filter(None, (i.get(path.casefold()) for i in indexes[1:])), [])
        if len(matches) == 1:
            return matches[0]
        if matches:
            raise Invalid("AMBIGUOUS_FILE", f"{len(matches)} files fit {quoted(name)}.")
        raise Invalid("NO_SUCH_FILE", f"No image is named {quoted(name)}.")

    return find
