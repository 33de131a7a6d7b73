"""`saga lock` and `saga unlock`: protect chapters and bible fields from automatic changes."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Any

import typer

from core.cli import options
from core.cli.output import say, show_json
from core.cli.progress import TerminalProgress
from core.text.plural import numbered

commands = typer.Typer()

_TARGETS = "A chapter, a range such as 1-10, or a field of the bible such as style."


@commands.command()
def lock(
    context: typer.Context,
    targets: Annotated[list[str] | None, typer.Argument(metavar="[WHAT]...", help=_TARGETS)] = None,
    json: options.Json = False,
) -> None:
    """Keep anything automatic from changing chapters or bible fields. Alone, it lists the locks."""
    _set_locks(context, targets or [], json, locked=True)


@commands.command()
def unlock(
    context: typer.Context,
    targets: Annotated[list[str], typer.Argument(metavar="WHAT...", help=_TARGETS)],
    json: options.Json = False,
) -> None:
    """Unlock chapters or bible fields."""
    _set_locks(context, targets, json, locked=False)


def _set_locks(context: typer.Context, targets: Sequence[str], json: bool, *, locked: bool) -> None:
    from core.operations.locks import locks, set_locks

    with options.open_book(context) as project:
        changed = set_locks(project, TerminalProgress(), targets, locked=locked) if targets else {}
        held = locks(project)
    if json:
        show_json(held)
    elif not targets:
        say(f"Locked: {_describe_locks(held) or 'nothing'}.")
    else:
        verb = "Locked" if locked else "Unlocked"
        say(
            f"{verb} {_describe_locks(changed)}."
            if _describe_locks(changed)
            else f"That was {verb.lower()} already, so nothing changed."
        )


def _describe_locks(locks: Mapping[str, Any]) -> str:
    chapters = [numbered("chapter", locks["chapters"])] if locks["chapters"] else []
    return "; ".join([*chapters, *(f"the bible's {name}" for name in locks["fields"])])
