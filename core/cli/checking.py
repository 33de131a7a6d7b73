"""Commands that find faults in the book, and deal with them."""

from itertools import groupby
from typing import TYPE_CHECKING, Annotated

import typer

from core.cli import options as o
from core.cli.output import counted, say, show_json, text
from core.cli.progress import running

if TYPE_CHECKING:
    from core.story.findings import Finding

commands = typer.Typer()

_STYLES = {"error": "bold red", "warning": "yellow", "info": "dim"}
_LONGEST_QUOTE = 320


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
        if deep:
            from core.operations.deep_check import consult_editor

            with running(show_prose=False, carry_on="The same command") as progress:
                consult_editor(project, progress, chapter)
        findings = run_checks(project, chapter)
    shown = [finding for finding in findings if not brief or finding.severity != "info"]
    if json:
        show_json([finding.report() for finding in shown])
    else:
        for number, found in groupby(shown, key=lambda finding: finding.location.chapter):
            say(f"Chapter {number}", style="bold underline")
            for finding in found:
                _show(finding)
        errors, warnings, notes = (sum(found.severity == severity for found in findings) for severity in _STYLES)
        say(f"{counted(errors, 'error')}, {counted(warnings, 'warning')}, {counted(notes, 'note')}.", style="bold")
        if errors or warnings:
            say("`saga revise CH` mends a chapter's errors. `saga dismiss ID` marks a finding as intended.")
    raise typer.Exit(int(any(finding.severity == "error" for finding in findings)))


def _show(finding: "Finding") -> None:
    place = (
        f"  {finding.check_type}  scene {finding.location.scene}, paragraph {finding.location.paragraph}  {finding.id}"
    )
    say(text(finding.severity, _STYLES[finding.severity]), text(place, "dim"), indent=2)
    say(finding.message, indent=2)
    for index, quote in enumerate(" ".join(quote.split()) for quote in finding.evidence):
        shown = quote if len(quote) <= _LONGEST_QUOTE else f"{quote[:_LONGEST_QUOTE]}…"
        say(text("elsewhere: " if index else "here: ", "dim"), text(shown, "italic"), indent=4)
    say()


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
