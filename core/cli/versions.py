"""`saga versions`, `diff` and `revert`: look through a chapter's history, and go back in it."""

from typing import Annotated

import typer

from core.cli import options
from core.cli.diff import show_version_diff
from core.cli.findings import show_impact
from core.cli.output import say, show_json, show_table, text
from core.cli.progress import TerminalProgress

commands = typer.Typer()


@commands.command()
def versions(context: typer.Context, chapter: options.ChapterNumber, json: options.Json = False) -> None:
    """List a chapter's versions."""
    from core.operations.versions import list_versions

    with options.open_book(context) as project:
        listed = list_versions(project, chapter)
    if json:
        show_json(listed)
    elif not listed:
        say(f"Chapter {chapter} is not written yet.")
    else:
        names = ("version", "origin", "length", "errors")
        rows = (
            (
                *(row[name] for name in names),
                row["saved_at"][:16].replace("T", " "),
                text("current" * row["current"], "green"),
            )
            for row in listed
        )
        show_table((">Version", "Origin", ">Length", ">Errors", "Saved (UTC)", ""), rows)


@commands.command("diff")
def diff_command(
    context: typer.Context,
    chapter: options.ChapterNumber,
    old: Annotated[int | None, typer.Argument(metavar="[V1]", help="The older version (current before V2).")] = None,
    new: Annotated[int | None, typer.Argument(metavar="[V2]", help="The newer version (the current one).")] = None,
    json: options.Json = False,
) -> None:
    """Compare two versions of a chapter, word by word."""
    from core.operations.versions import diff

    with options.open_book(context) as project:
        result = diff(project, chapter, old, new)
    (show_json if json else show_version_diff)(result)


@commands.command("revert")
def revert_command(
    context: typer.Context,
    chapter: options.ChapterNumber,
    version: Annotated[int, typer.Argument(metavar="V", help="The version to make current.")],
    json: options.Json = False,
) -> None:
    """Go back to a version of a chapter, with its facts."""
    from core.operations.revert import revert

    with options.open_book(context) as project:
        result = revert(project, chapter, version, TerminalProgress())
    if json:
        show_json(result)
    elif result["changed"]:
        say(f"Chapter {chapter} is now at version {version}. Version {result['from']} is kept.")
        show_impact(result)
    else:
        say(f"Chapter {chapter} is already at version {version}, so nothing changed.")
