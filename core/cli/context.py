"""`saga context` and `saga search`: show what a model is given, and find passages."""

import re
from typing import Annotated, Any

import typer

from core.cli import options
from core.cli.output import say, show_json, show_table, text
from core.cli.progress import TerminalProgress
from core.story.position import Position
from core.text.paragraphs import one_line

commands = typer.Typer()

_BAR = 30


@commands.command("context")
def show_context(
    context: typer.Context,
    place: Annotated[str, typer.Argument(metavar="CH[:SCENE]", help="A scene, or a chapter for its first.")],
    brief: Annotated[bool, typer.Option("--brief", help="Leave out the prompt itself.")] = False,
    json: options.Json = False,
) -> None:
    """Show what the model is given for a scene, and what was left out."""
    from core.operations.context import scene_context

    with options.open_book(context) as project:
        shown = scene_context(project, Position.parse(place, scene=1), TerminalProgress())
    if json:
        show_json(shown)
        return
    for message in () if brief else shown["messages"]:
        say(f"── {message['role']} ──", style="cyan")
        say(f"{message['content']}\n")
    _show_budget(shown)


def _show_budget(shown: dict[str, Any]) -> None:
    sizes = f": {shown['tokens']:,} of {shown['budget']:,} tokens, in a window of {shown['window']:,}"
    say(text(f"Chapter {shown['chapter']}, scene {shown['scene']}", "bold"), sizes)
    if shown["provisional"]:
        say("The chapter is not written yet, so its synopsis is used in place of the scene's card.", style="yellow")
    rows = (
        (name, layer["tokens"], text("█" * -(-_BAR * layer["tokens"] // max(1, shown["budget"])), "cyan"))
        for name, layer in shown["layers"].items()
    )
    show_table(("Layer", ">Tokens", ""), rows)
    say("\nDropped" if shown["dropped"] else "\nNothing was dropped.", style="bold")
    if shown["dropped"]:
        rows_dropped = ((row["label"], row["layer"], row["tokens"] or None, row["reason"]) for row in shown["dropped"])
        show_table(("What", "Layer", ">Tokens", "Why"), rows_dropped)


@commands.command("search")
def search_command(
    context: typer.Context,
    query: Annotated[str, typer.Argument(metavar="TEXT", help="Words, or a description of the passage.")],
    limit: Annotated[int, typer.Option(metavar="N", min=1, max=1_000, help="How many passages.")] = 8,
    json: options.Json = False,
) -> None:
    """Find passages by keyword and by meaning."""
    from core.operations.context import search

    with options.open_book(context) as project:
        found = search(project, query, limit, TerminalProgress())
    if json:
        show_json(found)
        return
    for passage in found:
        say(f"Chapter {passage['chapter']}, scene {passage['scene']}, paragraph {passage['paragraph']}", style="bold")
        line = text(one_line(passage["text"]))
        line.highlight_words(
            [word for word in re.findall(r"\w+", query) if len(word.encode()) > 3], "yellow", case_sensitive=False
        )
        say(line, "\n", indent=2)
    if not found:
        say("No passage matches.")
