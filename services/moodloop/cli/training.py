"""Commands that train networks and manage them."""

import typer

app = typer.Typer()
