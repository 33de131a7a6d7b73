"""The command that opens the web workspace."""

import typer

commands = typer.Typer()
