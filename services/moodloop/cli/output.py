"""How commands reach the server and show their results."""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

if TYPE_CHECKING:
    from moodloop.client import Client, Progress

Json = Annotated[bool, typer.Option("--json", help="Print JSON.")]


def connect() -> "Client":
    from moodloop.client import Client

    return Client()


def picture_file(*suffixes: str) -> Callable[[Path | None], Path | None]:
    """Return an option's callback, which refuses a place to write before the work is done and not after."""
    suffixes = suffixes or (".png", ".jpg", ".jpeg", ".webp")

    def check(path: Path | None) -> Path | None:
        if path and path.suffix.lower() not in suffixes:
            raise typer.BadParameter(f"{printable(path)} must end in {' or '.join(suffixes)}.")
        if path and (path.is_dir() or not path.parent.is_dir()):
            raise typer.BadParameter(f"{printable(path)} must be a file in a folder that exists.")
        return path

    return check


def plain(message: Any) -> dict[str, Any]:
    from google.protobuf.json_format import MessageToDict

    found = MessageToDict(message, preserving_proto_field_name=True, always_print_fields_with_no_presence=True)
    # Protobuf's JSON has 64-bit integers as text, which no script expects.
    return found | {
        name: number for name in found if type(number := getattr(message, name)) is int and str(number) == found[name]
    }


def print_json(value: object) -> None:
    print(json.dumps(value, indent=2))


def printable(text: object) -> str:
    """Keep a title or a file's name from giving the terminal commands."""
    return "".join(c if c.isprintable() else repr(c)[1:-1] for c in str(text))


def show(messages: Iterable[Any], columns: Sequence[str], as_json: bool) -> None:
    records = [plain(message) for message in messages]
    if as_json:
        print_json(records)
        return
    rows = [[column.upper() for column in columns], *([printable(r[column]) for column in columns] for r in records)]
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    for row in rows:
        print("  ".join(map(str.ljust, row, widths)).rstrip())


@contextmanager
def naming(file: object) -> Iterator[None]:
    """Put a file's name before what the server finds wrong with its contents."""
    from moodloop.client import MoodloopError

    try:
        yield
    except MoodloopError as error:
        if error.code != "INVALID_ARGUMENT":
            raise
        raise MoodloopError(error.code, error.reason, f"{printable(file)}: {error}") from None


@contextmanager
def progress_bar() -> Iterator["Progress"]:
    from rich import progress
    from rich.console import Console

    console = Console(stderr=True)
    columns = (
        progress.TextColumn("{task.description}", markup=False),
        progress.BarColumn(),
        progress.MofNCompleteColumn(),
        progress.TimeRemainingColumn(),
    )
    with progress.Progress(*columns, console=console, transient=True, disable=not console.is_terminal) as bar:
        task = bar.add_task("", total=None)
        yield lambda step, done, total: bar.update(task, description=step, completed=done, total=total or None)
