"""Commands that search a catalog and connect its designs."""

import itertools
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from moodloop.cli import curation
from moodloop.cli.catalogs import Catalog
from moodloop.cli.curation import DESIGN_HELP, MaybeCatalog, design_name
from moodloop.cli.output import Json, connect, picture_file, plain, print_json, printable
from moodloop.cli.sheets import Tile, contact_sheet, fetch_pictures, in_rows

if TYPE_CHECKING:
    from moodloop.v1 import paths_pb2

app = typer.Typer()
app.add_typer(curation.app, name="connections")

Sheet = Annotated[Path | None, typer.Option("--output", "-o", callback=picture_file(), help="Also write a picture.")]
By = Annotated[str, typer.Option(help="look, color, shape or texture, or a mix such as shape=2,color=1.")]
Where = Annotated[list[str] | None, typer.Option(help="A filter, such as material=glass or cost=10..25. Repeatable.")]
_GROUPS_DRAWN = 40


@app.command()
def path(
    first: Annotated[str, typer.Argument(help=f"{DESIGN_HELP} A random one by default.")] = "",
    last: Annotated[str, typer.Argument(help="By default, a random one that is far from the first.")] = "",
    catalog: MaybeCatalog = "",
    output: Annotated[
        Path | None,
        typer.Option("--output", "-o", callback=picture_file(), help="path.png by default, or none with --json."),
    ] = None,
    by: By = "look",
    length: Annotated[int, typer.Option(help="In designs, with both ends.")] = 8,
    via: Annotated[str, typer.Option(help='A design to go through, or "random".')] = "",
    method: Annotated[str, typer.Option(help="default, or the published linear or shortest.")] = "default",
    dimensions: Annotated[int, typer.Option(help="For linear: principal components. All by default.")] = 0,
    neighbors: Annotated[int, typer.Option(help="For shortest: of each design. 8 by default.")] = 0,
    where: Where = None,
    session: Annotated[str, typer.Option(help="Favor this session's taste.")] = "",
    seed: int | None = None,
    json: Json = False,
) -> None:
    """Turn one design into another through the catalog, and write the path as a picture."""
    client = connect()
    if not (catalog or first):
        raise typer.BadParameter("Give two designs, or --catalog for a path between random ones.")
    found = client.find_path(
        *(design_name(client, catalog, end) for end in (first, last)),
        catalog=catalog,
        length=length,
        via=via if via == "random" else design_name(client, catalog, via),
        method=method,
        dimensions=dimensions,
        neighbors=neighbors,
        by=_mix(by),
        where=_rules(where),
        session=session,
        seed=seed,
    )
    if output := output or (None if json else Path("path.png")):
        contact_sheet(in_rows(path_tiles(found))).save(output)
    if json:
        print_json(plain(found))
        return
    for hop, design in zip([None, *found.hops], found.designs, strict=True):
        print(f"{design.name}  {printable(design.title)}" + (f"  ({printable(_said(hop))})" if hop else ""))
    print(f"The picture is in {output}.")


@app.command()
def search(
    catalog: Catalog,
    words: Annotated[str, typer.Argument(help='Such as "deep blue, tall and slim".')] = "",
    like: Annotated[str, typer.Option(help="An image file, or a design's name, id or title.")] = "",
    color: Annotated[list[str] | None, typer.Option(help='"#rrggbb" or a name. Repeat it for a palette.')] = None,
    by: By = "",
    where: Where = None,
    count: Annotated[int, typer.Option("--count", "-n", min=1, max=1000)] = 18,
    output: Sheet = None,
    json: Json = False,
) -> None:
    """Find the designs that best fit words, colors, a design or an image, within any filters."""
    client = connect()
    is_file = bool(like) and Path(like).expanduser().is_file()
    example = Path(like) if is_file else design_name(client, catalog, like) or None
    colors = [one for given in color or () for one in given.split(",")]
    matches = client.search(catalog, example, by=_mix(by), colors=colors, words=words, where=_rules(where), count=count)
    for said in matches.notes:
        typer.echo(printable(said), err=True)
    if output:
        pictures = fetch_pictures([match.design for match in matches])
        tiles = [Tile(p, m.design.title, f"{m.distance:.2f}") for p, m in zip(pictures, matches, strict=True)]
        contact_sheet(in_rows(tiles, 6)).save(output)
    if json:
        print_json([plain(match) for match in matches])
        return
    for match in matches:
        note = "  (near-duplicate)" if match.near_duplicate else ""
        print(f"{match.distance:5.2f}  {match.design.name}  {printable(match.design.title)}{note}")
    print("" if matches else "No design fits.\n", end="")


@app.command()
def duplicates(catalog: Catalog, output: Sheet = None, json: Json = False) -> None:
    """List the groups of designs that are one photo saved again, or photos of one product."""
    groups = list(connect().near_duplicates(catalog))
    if output:
        rows = [
            list(map(Tile, fetch_pictures(group.designs[:8]), (design.title for design in group.designs)))
            for group in groups[:_GROUPS_DRAWN]
        ]
        contact_sheet(rows).save(output)
    if json:
        print_json([plain(group) for group in groups])
        return
    for group in groups:
        print(*(f"{design.name}  {printable(design.source or design.title)}" for design in group.designs), sep="\n")
        more = group.design_count - len(group.designs)
        print(f"and {more:,} more\n" if more else "")
    print(f"Groups of near-duplicates: {len(groups):,}.")


def path_tiles(found: "paths_pb2.Path") -> list[Tile]:
    """Below each design stands what it shares with the one before."""
    notes = ["", *map(_said, found.hops)]
    parts = fetch_pictures(found.designs), (design.title for design in found.designs), notes, found.colors
    return list(itertools.starmap(Tile, itertools.zip_longest(*parts, fillvalue="")))


def _said(hop: "paths_pb2.Hop") -> str:
    return f"Curated: {hop.caption}" if hop.curated else hop.caption


def _mix(text: str) -> dict[str, float]:
    parts = (part.partition("=") for part in text.split(",") if part.strip())
    return {name.strip(): _number(weight or "1", text) for name, _, weight in parts}


def _rules(filters: list[str] | None) -> dict[str, Any]:
    rules: dict[str, Any] = {}
    for text in filters or ():
        name, _, value = (part.strip() for part in text.partition("="))
        low, is_range, high = value.partition("..")
        if not value or (name in rules and (is_range or isinstance(rules[name], tuple))):
            raise typer.BadParameter(f"{text!r} should be NAME=VALUE, or NAME=MIN..MAX once for an attribute.")
        ends = (_number(end, text) if end else None for end in (low, high))
        rules[name] = tuple(ends) if is_range else [*rules.get(name, []), value]
    return rules


def _number(text: str, within: str) -> float:
    try:
        return float(text)
    except ValueError:
        raise typer.BadParameter(f"{text!r} in {within!r} is not a number.") from None
