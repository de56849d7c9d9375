"""Tells from a file's name what an ingest does with it."""

import re
from enum import Enum, auto
from posixpath import basename, splitext

_IMAGES = {
    *(".jpg", ".jpeg", ".jpe", ".jfif", ".mpo", ".png", ".apng", ".webp", ".tif", ".tiff", ".gif"),
    *(".bmp", ".dib", ".avif", ".heic", ".heif", ".hif", ".psd"),
}
_OTHER_IMAGES = {
    *(".ai", ".eps", ".svg", ".psb", ".xcf", ".jxl", ".jp2", ".exr", ".tga"),
    *(".arw", ".cr2", ".cr3", ".dng", ".nef", ".orf", ".raf", ".rw2"),
}
_SYSTEM_FOLDERS = {"__MACOSX", "@eaDir"}


class Kind(Enum):
    IMAGE = auto()
    UNNAMED = auto()
    """It has no extension, so it is an image only if it decodes as one."""
    TABLE = auto()
    UNREADABLE_TABLE = auto()
    UNREADABLE_IMAGE = auto()
    HIDDEN = auto()
    OTHER = auto()


def kind_of(source: str) -> Kind:
    if any(part.startswith(".") or part in _SYSTEM_FOLDERS for part in source.split("/")):
        return Kind.HIDDEN
    stem, extension = splitext(basename(source).lower())
    if stem == "metadata" and extension in (".csv", ".tsv"):
        return Kind.TABLE
    if stem == "metadata" and extension in (".xlsx", ".xls", ".numbers", ".ods"):
        return Kind.UNREADABLE_TABLE
    if extension in _IMAGES:
        return Kind.IMAGE
    if extension in _OTHER_IMAGES:
        return Kind.UNREADABLE_IMAGE
    return Kind.OTHER if extension else Kind.UNNAMED


def stands_for(source: str) -> str:
    """Return the file that a placeholder of iCloud's stands for, or else the source itself."""
    return re.sub(r"(^|/)\.([^/]+)\.icloud$", r"\1\2", source)


def default_title(source: str) -> str:
    return splitext(basename(source))[0][:500]
