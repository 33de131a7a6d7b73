"""`saga status` and `saga usage`: show where the book stands, and what it has cost."""

from typing import Any

import typer

from core.cli import options
from core.cli.conflicts import show_conflicts
from core.cli.findings import SWEEP_OWED
from core.cli.output import say, show_json, show_table, text
from core.cli.run_results import paused_message
from core.text.money import money
from core.text.plural import counted

commands = typer.Typer()


@commands.command("status")
def status_command(context: typer.Context, json: options.Json = False) -> None:
    """Show each chapter's state and length."""
    from core.operations.status import status

    with options.open_book(context, lists_conflicts=True) as project:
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
    show_conflicts(book["merge_conflicts"])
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
                "?" if row["unpriced"] == row["calls"] > 0 else money(row["known_cost"]) + "+" * bool(row["unpriced"]),
            )
            for row in [*used["models"], {**used, "role": text("total", "bold"), "model": ""}]
        ),
    )
    if used["cached_tokens"] or used["cache_write_tokens"]:
        say(_cache_summary(used))
    if used["thinking_tokens"]:
        say(f"Thinking took {used['thinking_tokens']:,} of the reply tokens.")
    if used["max_book_cost"] is not None:
        say(f"The book's cost is capped at {money(used['max_book_cost'])}.")
    if used["estimated"]:
        say(f"Tokens are estimated for {counted(used['estimated'], 'call')} that the server gave no count for.")
    if used["unpriced"]:
        say(
            f"The cost leaves out {counted(used['unpriced'], 'call')} of unknown price. To have that model's next "
            "calls priced, set input_price and output_price under [model] in saga.toml."
        )


def _cache_summary(used: dict[str, Any]) -> str:
    share, saving = used["cached_tokens"] / used["prompt_tokens"], used["cache_saving"]
    served = f"The server's cache supplied {share:.0%} of the prompt tokens"
    if saving < 0:
        return f"{served}. Writing to it has so far cost {money(-saving)} more than it saved."
    return f"{served}, which saved {money(saving)}." if saving else f"{served}."
