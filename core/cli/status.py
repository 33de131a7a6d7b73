"""`saga status` and `saga usage`: show where the book stands, and what it has cost."""

from typing import Any

import typer

from core.cli import options
from core.cli.findings import SWEEP_OWED
from core.cli.output import say, show_json, show_table, text
from core.cli.run_results import paused_message
from core.text.plural import counted

commands = typer.Typer()


@commands.command("status")
def status_command(context: typer.Context, json: options.Json = False) -> None:
    """Show each chapter's state and length."""
    from core.operations.status import status

    with options.open_book(context) as project:
        book = status(project)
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


@commands.command("usage")
def usage_command(context: typer.Context, json: options.Json = False) -> None:
    """Show the model calls, tokens and cost so far."""
    from core.operations.usage import usage

    with options.open_book(context) as project:
        used = usage(project)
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
