"""`saga rewrite`: have the model write a chapter, scene or passage again."""

from typing import Annotated

import typer

from core.cli import options
from core.cli.progress import confirm_estimate, interruptible_run, sweep_consent
from core.cli.run_results import show_run_result
from core.errors import InputError
from core.text.numbers import read_range

commands = typer.Typer()


@commands.command("rewrite")
def rewrite_command(
    context: typer.Context,
    place: Annotated[str, typer.Argument(metavar="CH[:SCENE]", help="A chapter, or one of its scenes.")],
    note: Annotated[str, typer.Option(metavar="TEXT", help="What should be different.", show_default=False)] = "",
    paragraphs: Annotated[str | None, typer.Option(metavar="N[-M]", help="Only these paragraphs of the scene.")] = None,
    continues: Annotated[
        bool, typer.Option("--continue", help="Replace nothing: go on from its end, or from paragraph N.")
    ] = False,
    words: Annotated[int | None, typer.Option(metavar="N", help="The length to write, for each scene.")] = None,
    takes: Annotated[int, typer.Option(metavar="N", help="Write N alternatives, for you to choose from.")] = 1,
    model: options.Model = None,
    max_tokens: options.MaxTokens = None,
    max_cost: options.MaxCost = None,
    length_tolerance: options.Tolerance = None,
    yes: options.Yes = False,
    json: options.Json = False,
) -> None:
    """Write a chapter, scene or passage again, from the canon as it stood there."""
    with (
        interruptible_run(show_prose=not json) as progress,
        options.open_book(context) as project,
    ):
        from core.operations import rewrite
        from core.story.position import Position

        at = Position.parse(place)
        request = rewrite.Rewrite(
            chapter=at.chapter,
            scene=at.scene if ":" in place else None,
            paragraphs=_parse_paragraph_range(paragraphs) if paragraphs is not None else None,
            note=note.encode(errors="replace").decode(),
            continues=continues,
            words=words,
            takes=takes,
        )
        outcome = rewrite.rewrite(project, progress, request, sweep_consent(yes), confirm_estimate(yes))
        show_run_result(project, outcome, json)


def _parse_paragraph_range(given: str) -> tuple[int, int]:
    if not (span := read_range(given)):
        raise InputError(f"{given!r} is not a range of paragraphs. Give one, like 4, or several, like 4-6.")
    return span
