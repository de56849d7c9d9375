"""Commands about catalogs, designs and images."""

from collections import Counter
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from moodloop.cli.output import Json, connect, naming, plain, print_json, printable, progress_bar, show

if TYPE_CHECKING:
    from moodloop.client import IngestReport

app = typer.Typer()
catalogs = typer.Typer(help="List, create, change and delete catalogs.", no_args_is_help=True)
designs = typer.Typer(help="List, find and delete designs.", no_args_is_help=True)
app.add_typer(catalogs, name="catalog")
app.add_typer(designs, name="design")

Catalog = Annotated[str, typer.Option(help="The catalog's name.")]
_TEXT_HELP = "Let words work in searches and briefs. The first use downloads a model of 800 MB."
_REPEATS_SHOWN = 3
_CATALOG_COLUMNS = ("name", "design_count", "title")


@app.command()
def ingest(
    folder: Path,
    catalog: Catalog,
    sync: Annotated[
        bool, typer.Option("--sync", help="Also apply changes, and delete designs that the folder lacks.")
    ] = False,
    text: Annotated[bool, typer.Option("--text", help=_TEXT_HELP)] = False,
    verbose: Annotated[bool, typer.Option("--verbose", "-v", help="Print every file's status.")] = False,
    json: Json = False,
) -> None:
    """Add a folder of images to a catalog. Run it again to resume, or to add new files."""
    client = connect()
    existing = {found.name for found in client.list_catalogs()}
    with progress_bar() as progress:
        report = client.ingest(folder, catalog, sync=sync, text=text, progress=progress)
    if json:
        print_json(asdict(report) | {"counts": report.counts})
    else:
        _show_report(report, verbose)
    if not any(file.design for file in report.files):
        if report.catalog not in existing and not client.get_catalog(catalog).design_count:
            client.delete_catalog(catalog)
        typer.echo(f"No image in {folder} could be used.", err=True)
        raise typer.Exit(1)


@app.command()
def describe(
    image: Annotated[str, typer.Argument(help="A file, or a design's name.")],
    colors: Annotated[int | None, typer.Option("--colors", "-k", min=1, help="Colors in the palette.")] = None,
    json: Json = False,
) -> None:
    """Print the proportions and the palette of the object in an image."""
    with naming(image):
        found = connect().describe(image, colors=colors or 0)
    if json:
        print_json({"aspect_ratio": found.aspect_ratio, "palette": [plain(swatch) for swatch in found.palette]})
    else:
        print(f"Width to height: {found.aspect_ratio:.2f}")
        for swatch in found.palette:
            print(f"{swatch.color}  {swatch.share:4.0%}")


@catalogs.command("list")
def list_catalogs(json: Json = False) -> None:
    """List catalogs."""
    show(connect().list_catalogs(), _CATALOG_COLUMNS, json)


@catalogs.command("create")
def create_catalog(
    name: str,
    title: str = "",
    description: str = "",
    text: Annotated[bool, typer.Option("--text", help=_TEXT_HELP)] = False,
    json: Json = False,
) -> None:
    """Create an empty catalog."""
    show([connect().create_catalog(name, title, description, text=text)], _CATALOG_COLUMNS, json)


@catalogs.command("update")
def update_catalog(
    name: str,
    title: str | None = None,
    description: str | None = None,
    text: Annotated[bool | None, typer.Option("--text/--no-text", help=_TEXT_HELP)] = None,
    json: Json = False,
) -> None:
    """Change a catalog's title or description, or switch its words on or off. With --text, wait until they work."""
    client = connect()
    changed = client.update_catalog(name, title=title, description=description, text=text)
    if text:
        with progress_bar() as progress:
            client.wait_for_words(name, progress)
    show([changed], _CATALOG_COLUMNS, json)


@catalogs.command()
def attributes(
    name: str,
    table: Annotated[Path | None, typer.Argument(help='A CSV file with an "id" or a "file" column.')] = None,
    json: Json = False,
) -> None:
    """List a catalog's attributes, or set them from a table."""
    if not table:
        found = connect().list_attributes(name)
        if json:
            print_json([plain(attribute) for attribute in found])
        for attribute in () if json else found:
            numbers = [f"{attribute.min:g} to {attribute.max:g}"] if attribute.HasField("min") else []
            print(printable(f"{attribute.name}: {', '.join(map(str, numbers + plain(attribute)['values'][:8]))}"))
        return
    with naming(table):
        imported = connect().import_attributes(name, table)
    if json:
        print_json(plain(imported))
    else:
        print(
            *map(printable, imported.notes), f"{imported.design_count:,} designs have the table's attributes.", sep="\n"
        )
    if not imported.design_count:
        raise typer.Exit(1)


@catalogs.command("delete")
def delete_catalog(name: str, yes: Annotated[bool, typer.Option("--yes", help="Do not ask.")] = False) -> None:
    """Delete a catalog with its designs and sessions."""
    client = connect()
    found = client.get_catalog(name)
    if yes or typer.confirm(f"Delete {found.name}, its {found.design_count:,} designs and its sessions?", abort=True):
        client.delete_catalog(name)


@designs.command("list")
def list_designs(
    catalog: Catalog,
    id: Annotated[str | None, typer.Option(help="Only the design with this id of yours.")] = None,
    title: Annotated[str | None, typer.Option(help="Only designs with this title.")] = None,
    json: Json = False,
) -> None:
    """List a catalog's designs, or find them by id or title."""
    show(connect().list_designs(catalog, id=id, title=title), ("name", "id", "source", "title"), json)


@designs.command("delete")
def delete_design(name: str) -> None:
    """Delete a design."""
    connect().delete_design(name)


def _show_report(report: "IngestReport", verbose: bool) -> None:
    repeats = Counter[str]()
    for file in (*report.files, *report.removed):
        repeats[file.reason] += file.notable and file.status != "refused"
        if verbose:
            print(printable(f"{file.status:9}  {file.source}  {file.reason}").rstrip())
        elif file.notable and repeats[file.reason] <= _REPEATS_SHOWN:
            print(printable(f"{file.source}: {file.reason}"))
    for reason, count in repeats.items():
        if count > _REPEATS_SHOWN and not verbose:
            print(printable(f"{count - _REPEATS_SHOWN:,} more: {reason}"))
    counts = ", ".join(f"{count:,} {status}" for status, count in sorted(report.counts.items()))
    print(f"{report.catalog}: {counts or 'no files'}")
