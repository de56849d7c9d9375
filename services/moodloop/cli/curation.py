"""Commands with which curators steer paths."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from moodloop.cli.catalogs import Catalog
from moodloop.cli.output import Json, connect, naming, plain, print_json, printable, show

if TYPE_CHECKING:
    from moodloop.client import Client

app = typer.Typer(help="Pin and ban hops, and withhold designs.", no_args_is_help=True)

DESIGN_HELP = "A design's name, or with --catalog its id, file or title."
Design = Annotated[str, typer.Argument(help=DESIGN_HELP)]
MaybeCatalog = Annotated[str, typer.Option(help="The catalog's name.")]


def design_name(client: "Client", catalog: str, design: str) -> str:
    if not design or design.startswith("catalogs/"):
        return design
    if not catalog:
        raise typer.BadParameter(f"{design!r} is not a design's name. Add --catalog to use an id, a file or a title.")
    return client.find_design(catalog, design).name


@app.command("import")
def import_table(
    table: Annotated[Path, typer.Argument(help="CSV with the columns from and to, and perhaps caption and kind.")],
    catalog: Catalog,
    json: Json = False,
) -> None:
    """Pin and ban the hops that a table lists."""
    with naming(table):
        report = connect().import_connections(catalog, table)
    if json:
        print_json(plain(report))
    else:
        print(f"Pinned {report.pinned_count:,} and banned {report.banned_count:,}.")
        for note in report.notes:
            print(f"{printable(table)}: {printable(note)}")
        if more := report.note_count - len(report.notes):
            print(f"There are {more:,} more notes.")
    if report.note_count and not report.pinned_count + report.banned_count:
        raise typer.Exit(1)


@app.command("list")
def list_connections(catalog: Catalog, json: Json = False) -> None:
    """List the pins and bans."""
    show(connect().list_connections(catalog), ("first", "second", "banned", "caption"), json)


@app.command()
def pin(first: Design, second: Design, catalog: MaybeCatalog = "", caption: str = "") -> None:
    """Have paths prefer the hop between two designs."""
    client = connect()
    client.pin(design_name(client, catalog, first), design_name(client, catalog, second), caption)


@app.command()
def ban(first: Design, second: Design, catalog: MaybeCatalog = "") -> None:
    """Keep paths from the hop between two designs."""
    client = connect()
    client.ban(*(design_name(client, catalog, design) for design in (first, second)))


@app.command()
def delete(first: Design, second: Design, catalog: MaybeCatalog = "") -> None:
    """Take back a pin or a ban."""
    client = connect()
    client.delete_connection(*(design_name(client, catalog, design) for design in (first, second)))


@app.command()
def withhold(
    design: Design,
    catalog: MaybeCatalog = "",
    undo: Annotated[bool, typer.Option("--undo", help="Let it back in.")] = False,
) -> None:
    """Keep a design out of every search, path and map."""
    client = connect()
    client.withhold(design_name(client, catalog, design), not undo)


@app.command()
def withheld(catalog: Catalog, json: Json = False) -> None:
    """List the designs that are withheld."""
    show(connect().list_withheld(catalog), ("name", "id", "title"), json)
