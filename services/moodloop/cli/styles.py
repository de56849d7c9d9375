"""Commands that restyle designs."""

import typer

app = typer.Typer()
