"""Commands that find faults in the book, and deal with them."""

from typing import Annotated

import typer

from core.cli import options as o
from core.cli.findings import STYLES, show_findings, show_impact, show_ways_out, tell_if_unsynced
from core.cli.output import counted, say, show_json

commands = typer.Typer()


@commands.command()
def check(
    context: typer.Context,
    chapter: Annotated[int | None, typer.Argument(metavar="[CH]", help="One chapter (all).")] = None,
    deep: Annotated[bool, typer.Option("--deep", help="Have a model read each scene as its editor too.")] = False,
    brief: Annotated[bool, typer.Option("--brief", help="Show only errors and warnings.")] = False,
    model: o.Model = None,
    max_tokens: o.MaxTokens = None,
    max_cost: o.MaxCost = None,
    json: o.Json = False,
) -> None:
    """Look for continuity errors. Without --deep, no model is called."""
    from core.operations.check import check as run_checks

    with o.book(context, o.flags(context.params)) as project:
        findings = run_checks(project, chapter)
        tell_if_unsynced(project)
    shown = [finding.report() for finding in findings if not brief or finding.severity != "info"]
    if json:
        show_json(shown)
    else:
        show_findings(shown)
        errors, warnings, notes = (sum(found.severity == severity for found in findings) for severity in STYLES)
        say(f"{counted(errors, 'error')}, {counted(warnings, 'warning')}, {counted(notes, 'note')}.", style="bold")
        show_ways_out([finding for finding in findings if finding.severity != "info"])
    raise typer.Exit(int(any(finding.severity == "error" for finding in findings)))


@commands.command()
def impact(context: typer.Context, chapter: o.ChapterNumber, json: o.Json = False) -> None:
    """List the later paragraphs that a chapter's latest change put in conflict."""
    from core.operations.impact import impact as find

    with o.book(context) as project:
        findings = [finding.report() for finding in find(project, chapter)]
        tell_if_unsynced(project)
    (show_json if json else show_impact)(findings)


@commands.command()
def dismiss(
    context: typer.Context,
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="From `saga check`.")],
    json: o.Json = False,
) -> None:
    """Mark findings as intended, for good."""
    from core.operations.check import dismiss as mark

    with o.book(context) as project:
        marked = mark(project, ids)
    if json:
        show_json([finding.report() for finding in marked])
    elif marked:
        say(f"Dismissed {counted(len(marked), 'finding')}. `saga review undo` takes that back.")
    else:
        say("That was dismissed already, so nothing changed.")
