"""`saga rename`: preview, make or undo a change of name."""

from typing import Annotated, Any

import typer

from core.cli import options
from core.cli.output import say, show_json, show_table, text
from core.cli.progress import TerminalProgress, can_ask
from core.errors import InputError
from core.text.plural import counted

commands = typer.Typer()

_EXAMPLES = 3
_MOST_UNCLEAR = 200


@commands.command("rename")
def rename_command(
    context: typer.Context,
    old: Annotated[str | None, typer.Argument(metavar="[OLD]", help="A person, place or thing.")] = None,
    new: Annotated[str | None, typer.Argument(metavar="[NEW]", help="Its new name.")] = None,
    include: Annotated[
        list[str] | None, typer.Option(metavar="LOCATION", help="Change the unclear mentions here too, or `all`.")
    ] = None,
    yes: Annotated[bool, typer.Option("--yes", "-y", help="Make the change. Without it, there is a preview.")] = False,
    undo: Annotated[bool, typer.Option("--undo", help="Undo the latest rename.")] = False,
    json: options.Json = False,
) -> None:
    """Change a name in the prose, story files, lore and canon together."""
    from core.operations import rename

    if bool(old and new) == undo or (undo and old):
        raise InputError('Give both names, as in `saga rename "Tom Hale" "Ben Hale"`, or --undo alone.')
    progress = TerminalProgress()
    with options.open_book(context) as project:
        if not (old and new):
            report = rename.undo_rename(project, progress)
            show_json(report) if json else say(f"{report['new']} is {report['old']} again.")
            return
        report = rename.rename(project, progress, old, new, include=include or (), apply=yes)
        if json:
            show_json(report)
            return
        _show(report)
        asks = not yes and can_ask()
        if asks and typer.confirm("Rename?", err=True):
            report = rename.rename(project, progress, old, new, include=include or (), apply=True)
    if report["applied"]:
        say(f"{old} is now {new}. `saga rename --undo` undoes that.", style="bold")
    else:
        say(f"Nothing was changed.{' Add --yes to rename.' * (not yes and not asks)}", style="bold")


def _show(report: dict[str, Any]) -> None:
    changes = report["changes"]
    say(f"{counted(len(changes), 'mention')} in {counted(report['chapters'], 'chapter')}:", style="bold")
    for form in report["forms"]:
        say(f"{form['old']} → {form['new']}, {counted(form['count'], 'time')}", indent=2)
        for change in [change for change in changes if change["old"] == form["old"]][:_EXAMPLES]:
            say(text(change["quote"], "dim italic"), indent=4)
    if others := [*report["story"], *(f"the lore entry {title}" for title in report["lore"])]:
        say(f"Also in {', '.join(others)}.")
    if report["unclear"]:
        _show_unclear(report["unclear"])
    locked = [
        *(f"chapter {number}" for number in report["locked"]),
        *(f"the bible's {name}" for name in report["locked_fields"]),
    ]
    if locked:
        say(f"Locked, and left as written: {', '.join(locked)}.", style="yellow")
    if report["other_names"]:
        say(f"Other names that stay: {', '.join(report['other_names'])}.")


def _show_unclear(unclear: list[dict[str, str]]) -> None:
    say(f"\n{counted(len(unclear), 'unclear mention')}, left as written:", style="bold yellow")
    rows = ((each["location"], text(each["quote"], "italic")) for each in unclear[:_MOST_UNCLEAR])
    show_table(("Location", "Text"), rows)
    if len(unclear) > _MOST_UNCLEAR:
        say(f"Those are the first {_MOST_UNCLEAR}. --json lists them all.")
    in_chapters = [each["location"].startswith("chapter_") for each in unclear]
    if any(in_chapters):
        say("--include LOCATION changes those in a paragraph too, and --include all every one in the chapters.")
    if not all(in_chapters):
        say("Those in story/ and in the lore are yours to change by hand.")
