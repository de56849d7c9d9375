"""Commands that run moodloop on a laptop, and that open it."""

import sys
from typing import Annotated

import typer

from moodloop.cli.deployment import prepare_process
from moodloop.cli.output import Json, connect, print_json, progress_bar

app = typer.Typer()

NoBrowser = Annotated[bool, typer.Option("--no-browser", help="Only print the studio's link.")]


@app.command()
def up(
    port: Annotated[
        int, typer.Option(min=0, max=65534, help="For gRPC. The studio takes the next. 0 picks free ones.")
    ] = 7450,
    no_demo: Annotated[bool, typer.Option("--no-demo", help="Do not make the demo catalog.")] = False,
    no_browser: NoBrowser = False,
) -> None:
    """Run all of moodloop on this machine, until Ctrl-C."""
    prepare_process()
    from moodloop.cli.laptop.stack import run_stack

    run_stack(port, demo=not no_demo, browser=not no_browser)


@app.command()
def status(json: Json = False) -> None:
    """Exit with 0 if moodloop is ready."""
    from moodloop.client.local_stack import find_local_stack

    client = connect()
    caller = client.whoami()
    if (local := find_local_stack()) and local.address == client.address and not local.ready:
        sys.exit("moodloop is still starting.")
    catalogs = client.list_catalogs()
    if json:
        print_json({"address": client.address, "tenant": caller.tenant, "catalogs": len(catalogs)})
    else:
        print(f"moodloop is ready at {client.address}, for {caller.tenant}.")


@app.command()
def studio(
    user: Annotated[str, typer.Option(help="Whose sessions the link shows.")] = "designer",
    role: Annotated[
        str, typer.Option(help="designer, or visitor for someone who may not change catalogs.")
    ] = "designer",
    no_browser: NoBrowser = False,
) -> None:
    """Open the studio with a link that lasts for a day."""
    import webbrowser

    link = connect().browser_token(user, role, 24 * 3600).studio_url
    print(link)
    if not no_browser:
        webbrowser.open(link)


@app.command()
def check() -> None:
    """Ingest a few bottles, play two rounds and clear up. Exit with 0 if it all works."""
    from moodloop.cli.check import play_a_round

    print(play_a_round(connect()))


@app.command()
def demo(count: Annotated[int, typer.Option(min=1, max=100_000)] = 1000) -> None:
    """Render perfume bottles into the catalog "demo"."""
    from moodloop.cli.demo import load_demo

    with progress_bar() as progress:
        load_demo(connect(), count, progress)
