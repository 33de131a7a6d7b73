"""`saga sync`: save the author's edits, and show what they contradict."""

from typing import Annotated

import typer

from core.cli import options
from core.cli.findings import show_book_coverage, show_impact
from core.cli.output import say, show_json
from core.cli.progress import interruptible_run, sweep_consent
from core.cli.revise import offer_plan_update

commands = typer.Typer()


@commands.command("sync")
def sync_command(
    context: typer.Context,
    no_model: Annotated[
        bool, typer.Option("--no-model", help="Only save the edits. A later sync checks them.")
    ] = False,
    encoding: Annotated[
        str | None,
        typer.Option(metavar="NAME", help="The encoding of files that are not Unicode, such as windows-1252."),
    ] = None,
    model: options.Model = None,
    max_tokens: options.MaxTokens = None,
    max_cost: options.MaxCost = None,
    yes: options.Yes = False,
    json: options.Json = False,
) -> None:
    """Save your edits to chapters/ and story/, and show what they contradict."""
    with (
        interruptible_run(show_prose=False, resume_command="`saga sync`") as progress,
        options.open_book(context, lists_conflicts=True) as project,
    ):
        from core.operations.sync import sync

        synced = sync(project, progress, model=not no_model, consent=sweep_consent(yes), encoding=encoding)
        result = synced.report()
        is_news = synced.read or synced.swept or synced.impact.story_changes
        if json:
            show_json(result)
        elif is_news or any(change.kind != "restored" for change in synced.changes):
            show_impact(result)
        elif not synced.changes:
            say("No file has changed since the last sync.")
        show_book_coverage(project, stderr=json)
        if result["stale_plan"] and not json:
            offer_plan_update(project, progress)
