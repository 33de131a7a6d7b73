"""Commands that change what is written."""

import re
from typing import Annotated

import typer

from core.cli import options as o
from core.cli.findings import show_impact
from core.cli.outcomes import report
from core.cli.output import counted, say, show_json
from core.cli.progress import running
from core.errors import InputError

commands = typer.Typer()


@commands.command()
def sync(
    context: typer.Context,
    no_model: Annotated[
        bool, typer.Option("--no-model", help="Do what rules can, and mark the rest as stale.")
    ] = False,
    model: o.Model = None,
    max_tokens: o.MaxTokens = None,
    max_cost: o.MaxCost = None,
    json: o.Json = False,
) -> None:
    """Take up your edits to chapters/ and story/, and show what they put in conflict."""
    with (
        running(show_prose=False, carry_on="`saga sync`") as progress,
        o.book(context, o.flags(context.params)) as project,
    ):
        from core.operations.sync import sync as take_up

        synced = take_up(project, progress, model=not no_model)
    result = synced.report()
    if json:
        show_json(result)
        return
    if synced.read or any(change.kind != "restored" for change in synced.changes):
        show_impact(result["impact"], result["findings"])
    elif not synced.changes:
        say("No file has changed since the last sync.")
    if synced.stale:
        say(
            f"Stale until a model reads the edits: {counted(len(synced.stale), 'chapter')}. "
            "`saga sync` or `saga write` does that."
        )


@commands.command()
def rewrite(
    context: typer.Context,
    place: Annotated[str, typer.Argument(metavar="CH[:SCENE]", help="A chapter, or one of its scenes.")],
    note: Annotated[str, typer.Option(metavar="TEXT", help="What should be different.", show_default=False)] = "",
    paragraphs: Annotated[str | None, typer.Option(metavar="N[-M]", help="Only these paragraphs of the scene.")] = None,
    continues: Annotated[
        bool, typer.Option("--continue", help="Replace nothing: go on from its end, or from paragraph N.")
    ] = False,
    words: Annotated[int | None, typer.Option(metavar="N", help="The length to write, for each scene.")] = None,
    takes: Annotated[int, typer.Option(metavar="N", help="Write N alternatives, for you to choose from.")] = 1,
    model: o.Model = None,
    max_tokens: o.MaxTokens = None,
    max_cost: o.MaxCost = None,
    length_tolerance: o.Tolerance = None,
    json: o.Json = False,
) -> None:
    """Write a chapter, scene or passage anew, from the canon as it stood there."""
    with running(show_prose=not json) as progress, o.book(context, o.flags(context.params)) as project:
        from core.operations import rewrite as operation
        from core.story.position import Position

        at = Position.parse(place)
        request = operation.Rewrite(
            chapter=at.chapter,
            scene=at.scene if ":" in place else None,
            paragraphs=_span(paragraphs) if paragraphs is not None else None,
            note=note.encode(errors="replace").decode(),
            continues=continues,
            words=words,
            takes=takes,
        )
        report(project, operation.rewrite(project, progress, request), json)


@commands.command()
def revise(
    context: typer.Context,
    chapter: o.ChapterNumber,
    findings: Annotated[
        list[str] | None, typer.Option("--finding", metavar="ID", help="Mend just this finding. It may be repeated.")
    ] = None,
    model: o.Model = None,
    max_tokens: o.MaxTokens = None,
    max_cost: o.MaxCost = None,
    json: o.Json = False,
) -> None:
    """Rewrite the paragraphs of a chapter that have errors."""
    with running(show_prose=not json) as progress, o.book(context, o.flags(context.params)) as project:
        from core.operations import rewrite as operation

        report(project, operation.revise(project, progress, chapter, findings or ()), json)


def _span(given: str) -> tuple[int, int]:
    if not (span := re.fullmatch(r"([0-9]{1,5})(?:(?:-|–|\.\.)([0-9]{1,5}))?", given.strip())):
        raise InputError(f"{given!r} is not a range of paragraphs. Give one, like 4, or several, like 4-6.")
    return int(span[1]), int(span[2] or span[1])
