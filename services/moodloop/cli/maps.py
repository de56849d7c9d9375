"""The command that draws the map."""

import typer

app = typer.Typer()
