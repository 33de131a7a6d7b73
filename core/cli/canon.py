"""`saga canon`: what is true in the story."""

import typer

from core.cli import options as o
from core.cli.output import show_json, show_table, text
from core.story.position import END, Position

commands = typer.Typer(help="Look at what is true in the story.", no_args_is_help=True)


@commands.command()
def entities(context: typer.Context, at: o.At = None, json: o.Json = False) -> None:
    """List the people, places and things, with their aliases."""
    from core.operations import canon

    with o.book(context) as project:
        listed = canon.entities(project, Position.parse(at) if at else END)
    if json:
        show_json(listed)
    else:
        show_table(
            ("Name", "Type", "Aliases"), ((row["name"], row["type"], ", ".join(row["aliases"])) for row in listed)
        )


@commands.command()
def facts(context: typer.Context, at: o.At = None, json: o.Json = False) -> None:
    """List the facts that hold, each with its quote."""
    from core.operations import canon

    with o.book(context) as project:
        listed = canon.facts(project, Position.parse(at) if at else END)
    if json:
        show_json(listed)
    else:
        rows = (
            (
                row["id"],
                f"{row['chapter']}:{row['scene']}",
                row["text"],
                row["authority"],
                text(row["evidence_quote"], "italic"),
            )
            for row in listed
        )
        show_table(("Id", "From", "Fact", "Standing", "Quote"), rows)
