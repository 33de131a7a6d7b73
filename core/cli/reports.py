"""Commands that look at a book, or go back in it, without a model."""

from typing import Annotated, Any

import typer

from core.cli import options as o
from core.cli.diff import show_diff
from core.cli.findings import SWEEP_OWED, show_impact
from core.cli.outcomes import paused_message
from core.cli.output import counted, say, show_json, show_table, text
from core.cli.progress import TerminalProgress

commands = typer.Typer()


@commands.command()
def status(context: typer.Context, json: o.Json = False) -> None:
    """Show each chapter's state and length."""
    from core.operations.status import status as read_status

    with o.book(context) as project:
        book = read_status(project)
    if json:
        show_json(book)
        return
    done = sum(chapter["status"] == "accepted" for chapter in book["chapters"])
    totals = f": {done} of {counted(len(book['chapters']), 'chapter')}, {book['length']:,} {book['unit']}\n"
    say(text(book["title"] or "Untitled", "bold"), totals)
    show_table(
        (">#", "Title", "Status", ">Length", ">Target", ">Version", "Read", "Notes"), map(_status_row, book["chapters"])
    )
    for path in book["edited"]:
        say(f"You changed {path}, and it is not synced. Run `saga sync`.", style="yellow")
    for path in book["missing"]:
        say(f"{path} is missing. `saga sync` restores it, or follows it if you renamed it.", style="yellow")
    if book["sweep_owed"]:
        say(SWEEP_OWED, style="yellow")
    elif any(chapter["version"] and chapter["read"] == "no" for chapter in book["chapters"]):
        say("`saga check --deep` has a model read the unread chapters for continuity.")
    if book["paused"]:
        say(paused_message(book["paused"]), style="cyan")


def _status_row(chapter: dict[str, Any]) -> tuple[object, ...]:
    notes = [counted(chapter["errors"], "open error")] if chapter["errors"] else []
    if chapter["length_misses"]:
        notes.append(f"{counted(len(chapter['length_misses']), 'scene')} off length")
    if chapter["stale"]:
        notes.append("facts not read yet")
    if chapter["locked"]:
        notes.append("locked")
    state = text(chapter["status"].replace("_", " "), "green" if chapter["version"] else "dim")
    figures = (chapter["length"] or None, chapter["target_length"], chapter["version"])
    return (
        chapter["number"],
        chapter["title"],
        state,
        *figures,
        chapter["read"] if chapter["version"] else "",
        text(", ".join(notes), "yellow"),
    )


@commands.command()
def usage(context: typer.Context, json: o.Json = False) -> None:
    """Show the model calls, tokens and cost so far."""
    from core.operations.usage import usage as read_usage

    with o.book(context) as project:
        used = read_usage(project)
    if json:
        show_json(used)
        return
    figures = ("calls", "failed", "prompt_tokens", "cached_tokens", "reply_tokens")
    show_table(
        ("Role", "Model", ">Calls", ">Failed", ">Prompt", ">Cached", ">Reply", ">Cost"),
        (
            (
                row["role"],
                row["model"],
                *(row[name] for name in figures),
                "?" if row["cost"] is None else f"{row['cost']:.2f}",
            )
            for row in [*used["models"], {**used, "role": text("total", "bold"), "model": ""}]
        ),
    )
    if used["estimated"]:
        say(f"Tokens are estimated for {counted(used['estimated'], 'call')} that the server gave no count for.")
    if used["cost"] is None:
        say("To see costs, set input_price and output_price under [model] in saga.toml.")


@commands.command()
def versions(context: typer.Context, chapter: o.ChapterNumber, json: o.Json = False) -> None:
    """List a chapter's versions."""
    from core.operations.versions import list_versions

    with o.book(context) as project:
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


@commands.command()
def diff(
    context: typer.Context,
    chapter: o.ChapterNumber,
    old: Annotated[int | None, typer.Argument(metavar="[V1]", help="The older version (the one before V2).")] = None,
    new: Annotated[int | None, typer.Argument(metavar="[V2]", help="The newer version (the current one).")] = None,
    json: o.Json = False,
) -> None:
    """Compare two versions of a chapter, word by word."""
    from core.operations.versions import diff as compare

    with o.book(context) as project:
        result = compare(project, chapter, old, new)
    (show_json if json else show_diff)(result)


@commands.command()
def revert(
    context: typer.Context,
    chapter: o.ChapterNumber,
    version: Annotated[int, typer.Argument(metavar="V", help="The version to make current.")],
    json: o.Json = False,
) -> None:
    """Go back to a version of a chapter, with its facts."""
    from core.operations.versions import revert as go_back

    with o.book(context) as project:
        result = go_back(project, chapter, version, TerminalProgress(show_prose=False))
    if json:
        show_json(result)
    elif result["changed"]:
        say(f"Chapter {chapter} is now at version {version}. Version {result['from']} is kept.")
        show_impact(result)
    else:
        say(f"Chapter {chapter} is already at version {version}, so nothing changed.")
