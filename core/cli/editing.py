"""Commands that change what is written."""

import re
from typing import Annotated

import typer

from core.cli import options as o
from core.cli.findings import show_coverage, show_impact
from core.cli.outcomes import report
from core.cli.output import say, show_json
from core.cli.progress import running, sweep_consent
from core.cli.revising import offer_plan_update
from core.errors import InputError

commands = typer.Typer()


@commands.command()
def sync(
    context: typer.Context,
    no_model: Annotated[bool, typer.Option("--no-model", help="Store the edits, and leave their sweep owed.")] = False,
    model: o.Model = None,
    max_tokens: o.MaxTokens = None,
    max_cost: o.MaxCost = None,
    yes: o.Yes = False,
    json: o.Json = False,
) -> None:
    """Take up your edits to chapters/ and story/, and show what they put in conflict."""
    with (
        running(show_prose=False, carry_on="`saga sync`") as progress,
        o.book(context, o.flags(context.params)) as project,
    ):
        from core.operations.sync import sync as take_up

        synced = take_up(project, progress, model=not no_model, consent=sweep_consent(yes))
        result = synced.report()
        is_news = synced.read or synced.swept or synced.impact.story_changes
        if json:
            show_json(result)
        elif is_news or any(change.kind != "restored" for change in synced.changes):
            show_impact(result)
        elif not synced.changes:
            say("No file has changed since the last sync.")
        show_coverage(project, stderr=json)
        if result["stale_plan"] and not json:
            offer_plan_update(project, progress)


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
    yes: o.Yes = False,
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
        report(project, operation.rewrite(project, progress, request, sweep_consent(yes)), json)


def _span(given: str) -> tuple[int, int]:
    if not (span := re.fullmatch(r"([0-9]{1,5})(?:(?:-|–|\.\.)([0-9]{1,5}))?", given.strip())):
        raise InputError(f"{given!r} is not a range of paragraphs. Give one, like 4, or several, like 4-6.")
    return int(span[1]), int(span[2] or span[1])
