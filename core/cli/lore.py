"""`saga lore`: the author's notes on the world."""

import typer

commands = typer.Typer(help="Keep notes on the world, for scenes that touch on them.", no_args_is_help=True)
