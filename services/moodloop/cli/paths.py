"""Commands that search a catalog and connect its designs."""

import typer

app = typer.Typer()
