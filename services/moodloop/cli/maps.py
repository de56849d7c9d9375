"""The command that draws the map."""

from pathlib import Path
from typing import Annotated

import typer

from moodloop.cli.catalogs import Catalog
from moodloop.cli.curation import design_name
from moodloop.cli.output import connect, picture_file, progress_bar

app = typer.Typer()


@app.command("map")
def draw_map(
    catalog: Catalog,
    output: Annotated[
        Path, typer.Option("--output", "-o", callback=picture_file(), help="The picture to write.")
    ] = Path("map.png"),
    path: Annotated[
        tuple[str, str] | None,
        typer.Option(metavar="FIRST LAST", help="Draw the path between two designs, each by name, id, file or title."),
    ] = None,
    length: Annotated[int, typer.Option(help="The number of designs in the path.")] = 8,
    session: Annotated[str, typer.Option(help="Shade this session's taste.")] = "",
    width: Annotated[int, typer.Option(min=400, max=8000, help="In pixels. A wider picture has more designs.")] = 2400,
    again: Annotated[bool, typer.Option("--again", help="Lay the map out again, which moves every design.")] = False,
) -> None:
    """Draw a catalog's map, on which similar designs lie together."""
    from moodloop.cli.map_picture import map_picture
    from moodloop.client import MoodloopError

    client = connect()
    ends = [design_name(client, catalog, end) for end in path or ()]
    stops = client.path(ends[0], ends[1], length=length) if ends else []
    with progress_bar() as progress:
        whole = (client.lay_out_map if again else client.get_map)(catalog, progress=progress)
    if not whole.design_count:
        raise MoodloopError("FAILED_PRECONDITION", "EMPTY_MAP", f"{whole.catalog} has no designs to show. Add some.")
    shading = client.shade_map(catalog, session) if session else None
    map_picture(client, whole, width, client.locate(catalog, stops), shading).save(output)
    print(f"The map of {whole.design_count:,} design{'s' * (whole.design_count != 1)} is in {output}.")
