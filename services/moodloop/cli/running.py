"""Commands that run moodloop, and that open it."""

import os
import signal
import sys
import threading
from typing import TYPE_CHECKING, Annotated

import typer

from moodloop.cli.output import Json, connect, print_json, progress_bar

if TYPE_CHECKING:
    from moodloop.runtime.context import Runtime

app = typer.Typer()
models = typer.Typer(help="Prepare the pretrained models.", no_args_is_help=True)
app.add_typer(models, name="models")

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
    _one_thread_a_call()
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
def demo(count: Annotated[int, typer.Option(min=1, max=100_000)] = 1000) -> None:
    """Render perfume bottles into the catalog "demo"."""
    from moodloop.cli.demo import load_demo

    with progress_bar() as progress:
        load_demo(connect(), count, progress)


@app.command()
def serve(
    services: Annotated[list[str], typer.Argument(help="gateway, tenants, catalog, embedding, preference.")],
) -> None:
    """Host some of the services, until SIGTERM."""
    runtime = _runtime()
    from moodloop.app import SERVICES, hosting

    _check_choices("service", services, SERVICES)
    stopped = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stopped.set())
    with hosting(runtime, services):
        stopped.wait()


@app.command()
def worker(queues: Annotated[list[str], typer.Argument(help="short, long.")]) -> None:
    """Do the jobs in some of the queues, one at a time, until SIGTERM."""
    runtime = _runtime()
    from moodloop.app import work
    from moodloop.runtime.jobs import QUEUES

    _check_choices("queue", queues, QUEUES)
    work(runtime, queues)


@models.command()
def fetch() -> None:
    """Download the encoder and export it, unless that has been done, and print the bundle's folder."""
    from moodloop.embedding.encoders import fetch_bundle
    from moodloop.runtime.settings import ModelSettings, read_settings

    print(fetch_bundle(read_settings(ModelSettings)))


def _runtime() -> "Runtime":
    _one_thread_a_call()
    from moodloop.runtime.context import Runtime
    from moodloop.runtime.logs import configure_logs
    from moodloop.runtime.settings import Settings, read_settings

    settings = read_settings(Settings)
    configure_logs(settings.log_level)
    return Runtime(settings)


def _one_thread_a_call() -> None:
    """Calls and jobs already run side by side, and libraries' own thread pools only get in their way."""
    for library in (
        "OMP_NUM_THREADS",
        "OPENBLAS_NUM_THREADS",
        "VECLIB_MAXIMUM_THREADS",
        "OPENCV_FOR_THREADS_NUM",
    ):
        os.environ.setdefault(library, "1")


def _check_choices(kind: str, given: list[str], known: tuple[str, ...]) -> None:
    if unknown := [name for name in given if name not in known]:
        sys.exit(f"There is no {kind} {unknown[0]!r}. Choose from {', '.join(known)}.")
