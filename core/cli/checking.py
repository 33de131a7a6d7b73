"""Commands that find faults in the book, and deal with them."""

from typing import Annotated

import typer

from core.cli import options as o
from core.cli.findings import (
    STYLES,
    show_coverage,
    show_findings,
    show_impact,
    show_ways_out,
    tell_coverage,
    tell_if_unsynced,
)
from core.cli.output import counted, say, show_json
from core.cli.progress import confirmer, running, sweep_consent

commands = typer.Typer()


@commands.command()
def check(
    context: typer.Context,
    chapter: Annotated[int | None, typer.Argument(metavar="[CH]", help="One chapter (all).")] = None,
    deep: Annotated[bool, typer.Option("--deep", help="Have a model read each chapter against all before it.")] = False,
    thorough: Annotated[
        bool, typer.Option("--thorough", help="As --deep, and leave nothing unread where the book outgrows the window.")
    ] = False,
    brief: Annotated[bool, typer.Option("--brief", help="Show only errors and warnings.")] = False,
    model: o.Model = None,
    max_tokens: o.MaxTokens = None,
    max_cost: o.MaxCost = None,
    yes: o.Yes = False,
    json: o.Json = False,
) -> None:
    """List what is wrong in the book. Without --deep, no model is called."""
    from core.operations.check import check as run_checks
    from core.operations.coverage import coverage

    with o.book(context, o.flags(context.params)) as project:
        if deep or thorough:
            with running(show_prose=False, carry_on="The same command") as progress:
                from core.operations.deep_check import deep_check

                deep_check(
                    project, progress, chapter, thorough=thorough, confirm=confirmer(yes), consent=sweep_consent(yes)
                )
        findings, read = run_checks(project, chapter), coverage(project, chapter)
        tell_if_unsynced(project)
    shown = [finding.report() for finding in findings if not brief or finding.severity != "info"]
    if json:
        show_json(shown)
    else:
        show_findings(shown)
        errors, warnings, notes = (sum(found.severity == severity for found in findings) for severity in STYLES)
        say(f"{counted(errors, 'error')}, {counted(warnings, 'warning')}, {counted(notes, 'note')}.", style="bold")
        show_ways_out([finding.report() for finding in findings])
    tell_coverage(read, stderr=json)
    raise typer.Exit(int(any(finding.severity == "error" for finding in findings)))


@commands.command()
def impact(
    context: typer.Context,
    chapter: o.ChapterNumber,
    deep: Annotated[bool, typer.Option("--deep", help="First have a model run the sweep that is owed.")] = False,
    model: o.Model = None,
    max_tokens: o.MaxTokens = None,
    max_cost: o.MaxCost = None,
    yes: o.Yes = False,
    json: o.Json = False,
) -> None:
    """List the paragraphs that a chapter's changes put in conflict."""
    from core.operations.check import impact as find

    with o.book(context, o.flags(context.params)) as project:
        project.chapters.version(project.chapters.by_number(chapter))
        if deep:
            with running(show_prose=False, carry_on="The same command") as progress:
                from core.sync.check_edits import check_pending_edits

                check_pending_edits(project, progress, sweep_consent(yes))
        result = find(project, chapter).report()
        tell_if_unsynced(project)
        if json:
            show_json(result["impact"] + result["findings"] * deep)
        else:
            show_impact(result)
        show_coverage(project, stderr=json)


@commands.command()
def dismiss(
    context: typer.Context,
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="Of a finding or a cause, from `saga check`.")],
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
