"""`saga conflicts`: list and settle what two copies of a book changed in different ways."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import typer

from core.cli import options
from core.cli.output import say, show_json, text
from core.cli.progress import TerminalProgress
from core.errors import InputError

commands = typer.Typer()


@commands.command()
def conflicts(
    context: typer.Context,
    conflict: Annotated[str | None, typer.Argument(metavar="[ID]", help="The conflict to settle.")] = None,
    keep: Annotated[int | None, typer.Option(metavar="SIDE", help="The side to keep: 1 or 2.")] = None,
    json: options.Json = False,
) -> None:
    """List what two merged copies of the book changed in different ways, or keep one side."""
    from core.operations.conflicts import keep_side, list_conflicts

    if (conflict is None) != (keep is None):
        raise InputError("Give a conflict's id together with --keep 1 or --keep 2. `saga conflicts` lists them.")
    with options.open_book(context, lists_conflicts=True) as project:
        kept = keep_side(project, TerminalProgress(), conflict, keep) if conflict and keep is not None else None
        left = list_conflicts(project)
    if json:
        show_json(left)
        return
    if kept:
        say(f"Kept {kept}.")
    show_conflicts(left)
    if not left:
        say("No merge conflict is open.")


def show_conflicts(found: Sequence[Mapping[str, Any]]) -> None:
    """Print each conflict, with the commands that settle it."""
    for conflict in found:
        say(text("Merge conflict: ", "yellow"), conflict["about"])
        for number, side in enumerate(conflict["sides"], 1):
            say(f"`saga conflicts {conflict['id']} --keep {number}` keeps {side}.", indent=2)
