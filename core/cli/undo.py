"""`saga undo`: take back a change, make it again, or list the recent ones."""

from dataclasses import asdict
from typing import Annotated

import typer

from core.cli import options
from core.cli.output import say, show_json
from core.cli.progress import TerminalProgress

commands = typer.Typer()


@commands.command()
def undo(
    context: typer.Context,
    change: Annotated[str | None, typer.Argument(metavar="[ID]", help="The change, if not the latest.")] = None,
    redo: Annotated[bool, typer.Option("--redo", help="Make an undone change again.")] = False,
    listing: Annotated[bool, typer.Option("--list", help="List the recent changes, and undo none.")] = False,
    json: options.Json = False,
) -> None:
    """Take back a deletion, replacement or other change, and keep what you have done since."""
    from core.operations import undo as history

    with options.open_book(context) as project:
        done = None if listing else history.undo(project, TerminalProgress(), change, redo=redo)
        changes = history.list_changes(project)
    if json:
        show_json(asdict(done) if done else [asdict(each) for each in changes])
    elif done:
        say(f"{'Undone' if done.undone else 'Redone'}: {done.label}.")
    elif not changes:
        say("There is no change to undo.")
    else:
        for each in changes:
            say(f"{each.id}  {each.label}{' (undone)' * each.undone}")
