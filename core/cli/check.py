"""`saga check`, `impact` and `dismiss`: list the book's findings, and mark those that are intended."""

from typing import Annotated

import typer

from core.cli import options
from core.cli.findings import (
    SEVERITY_STYLES,
    show_book_coverage,
    show_coverage,
    show_findings,
    show_impact,
    show_next_steps,
    warn_if_unsynced,
)
from core.cli.output import say, show_json
from core.cli.progress import confirm_estimate, interruptible_run, sweep_consent
from core.text.plural import counted

commands = typer.Typer()


@commands.command("check")
def check_command(
    context: typer.Context,
    chapter: Annotated[int | None, typer.Argument(metavar="[CH]", help="One chapter (all).")] = None,
    deep: Annotated[bool, typer.Option("--deep", help="Have a model read each chapter against all before it.")] = False,
    thorough: Annotated[
        bool, typer.Option("--thorough", help="As --deep, and leave nothing unread where the book outgrows the window.")
    ] = False,
    brief: Annotated[bool, typer.Option("--brief", help="Show only errors and warnings.")] = False,
    dismissed: Annotated[bool, typer.Option("--dismissed", help="List the dismissed findings instead.")] = False,
    model: options.Model = None,
    max_tokens: options.MaxTokens = None,
    max_cost: options.MaxCost = None,
    yes: options.Yes = False,
    json: options.Json = False,
) -> None:
    """List what is wrong in the book. Without --deep, no model is called."""
    from core.operations.check import check
    from core.operations.coverage import coverage

    with options.open_book(context) as project:
        if deep or thorough:
            with interruptible_run(show_prose=False, resume_command="The same command") as progress:
                from core.operations.deep_check import deep_check

                deep_check(
                    project,
                    progress,
                    chapter,
                    thorough=thorough,
                    confirm=confirm_estimate(yes),
                    consent=sweep_consent(yes),
                )
        findings, read = check(project, chapter, dismissed=dismissed), coverage(project, chapter)
        warn_if_unsynced(project)
    shown = [finding.report() for finding in findings if not brief or finding.severity != "info"]
    if json:
        show_json(shown)
    else:
        show_findings(shown)
        errors, warnings, notes = (
            sum(found.severity == severity for found in findings) for severity in SEVERITY_STYLES
        )
        say(f"{counted(errors, 'error')}, {counted(warnings, 'warning')}, {counted(notes, 'note')}.", style="bold")
        show_next_steps([finding.report() for finding in findings if not dismissed])
    show_coverage(read, stderr=json)
    raise typer.Exit(int(not dismissed and any(finding.severity == "error" for finding in findings)))


@commands.command("impact")
def impact_command(
    context: typer.Context,
    chapter: options.ChapterNumber,
    deep: Annotated[bool, typer.Option("--deep", help="First have a model check the book against your edits.")] = False,
    model: options.Model = None,
    max_tokens: options.MaxTokens = None,
    max_cost: options.MaxCost = None,
    yes: options.Yes = False,
    json: options.Json = False,
) -> None:
    """List the paragraphs that a chapter's changes put in conflict."""
    from core.operations.impact import impact

    with options.open_book(context) as project:
        project.chapters.version(project.chapters.by_number(chapter))
        if deep:
            with interruptible_run(show_prose=False, resume_command="The same command") as progress:
                from core.sync.check_edits import check_pending_edits

                check_pending_edits(project, progress, sweep_consent(yes))
        result = impact(project, chapter).report()
        warn_if_unsynced(project)
        if json:
            show_json(result["impact"] + result["findings"] * deep)
        else:
            show_impact(result)
        show_book_coverage(project, stderr=json)


@commands.command("dismiss")
def dismiss_command(
    context: typer.Context,
    ids: Annotated[list[str], typer.Argument(metavar="ID...", help="Of a finding or a cause, from `saga check`.")],
    undo: Annotated[
        bool, typer.Option("--undo", help="Bring these back. `saga check --dismissed` lists them.")
    ] = False,
    json: options.Json = False,
) -> None:
    """Mark findings as intended, so that they are not shown again."""
    from core.operations.dismiss import bring_back, dismiss

    with options.open_book(context) as project:
        marked = bring_back(project, ids) if undo else dismiss(project, ids)
    if json:
        show_json([finding.report() for finding in marked])
    elif undo:
        say(f"Brought back {counted(len(marked), 'finding')}.")
    elif marked:
        say(f"Dismissed {counted(len(marked), 'finding')}. `saga review undo` undoes that.")
    else:
        say("That was dismissed already, so nothing changed.")
