"""The command that takes the book out of SAGA."""

import typer

commands = typer.Typer()
