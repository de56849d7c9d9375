"""Commands about scorers and simulated designers."""

from pathlib import Path
from typing import Annotated

import typer

from moodloop.cli.catalogs import Catalog
from moodloop.cli.output import Json, connect, plain, print_json, printable, progress_bar, show

app = typer.Typer()
scorers = typer.Typer(help="Train, list, apply and delete scorers.", no_args_is_help=True)
app.add_typer(scorers, name="scorer")


@scorers.command()
def train(
    attribute: Annotated[str, typer.Argument(help="A numeric attribute, such as cost.")],
    catalog: Catalog,
    name: Annotated[str, typer.Option(help="The attribute by default.")] = "",
    json: Json = False,
) -> None:
    """Learn to predict an attribute from the images."""
    with progress_bar() as progress:
        scorer = connect().train_scorer(catalog, attribute, name=name, progress=progress)
    if json:
        print_json(plain(scorer))
    else:
        print(f"{scorer.name} learned from {scorer.design_count:,} designs.")
        print(f"It is off by {scorer.error:.3g} on average, and guessing the mean by {scorer.error_of_mean:.3g}.")
        print(scorer.warning, end="\n" if scorer.warning else "")


@scorers.command("list")
def list_scorers(json: Json = False) -> None:
    """List trained and installed scorers."""
    show(connect().list_scorers(), ("name", "attribute", "error", "error_of_mean", "warning"), json)


@scorers.command()
def apply(
    scorer: Annotated[str, typer.Argument(help="A name, catalogs/NAME/novelty or briefs/ID/fit.")],
    catalog: Catalog,
    json: Json = False,
) -> None:
    """Score every design of a catalog, highest first."""
    client = connect()
    designs = [design for design in client.list_designs(catalog) if design.ready]
    scores = client.evaluate(scorer, [design.name for design in designs])
    ranked = sorted(zip(scores, designs, strict=True), key=lambda pair: -pair[0])
    if json:
        print_json([{"design": d.name, "id": d.id, "source": d.source, "score": score} for score, d in ranked])
    else:
        for score, design in ranked:
            print(f"{score:10.4g}  {design.name}  {printable(design.source)}")


@scorers.command()
def delete(name: str) -> None:
    """Delete a trained scorer."""
    connect().delete_scorer(name)


@app.command()
def simulate(
    catalog: Catalog,
    output: Annotated[Path, typer.Option("--output", "-o", help="The plot: PNG, SVG or PDF.")] = Path("simulation.png"),
    by: Annotated[
        str, typer.Option(help="An attribute whose values are the tastes. By default, colors and proportions.")
    ] = "",
    value: Annotated[list[str] | None, typer.Option(help="One of its values. By default, the 5 most common.")] = None,
    method: Annotated[list[str] | None, typer.Option(help="A method to compare. By default, all.")] = None,
    rounds: Annotated[int, typer.Option(min=1, max=100)] = 5,
    runs: Annotated[int, typer.Option(min=1, help="For each taste and method.")] = 3,
    careless: Annotated[bool, typer.Option("--careless", help="Overlook 20%, and like 2% by mistake.")] = False,
    json: Json = False,
) -> None:
    """Play simulated designers on a catalog, and plot likes and AUC by round for each method."""
    from moodloop.cli.simulation.command import simulate

    with progress_bar() as progress:
        results = simulate(connect(), catalog, output, by, value or [], method or [], rounds, runs, careless, progress)
    if json:
        print_json(results)
    else:
        for name, result in results.items():
            print(f"{name:11} {sum(result['likes']):5.1f} likes of {18 * rounds}, AUC {result['auc'][-1] or 0:.2f}")
        print(f"The plot is in {output}.")
