"""`saga new`, `plan`, `write` and `resume`: start a book, and have the model write it."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, cast, get_args

import typer

from core.cli import options
from core.cli.output import say, show_json
from core.cli.progress import confirm_estimate, interruptible_run, sweep_consent
from core.cli.run_results import show_run_result
from core.errors import InputError
from core.text.plural import counted

if TYPE_CHECKING:
    from core.operations.new import Brief
    from core.progress import Progress
    from core.project import Project
    from core.story.run_options import Pauses

commands = typer.Typer()


@commands.command()
def new(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder for the book.")],
    premise: options.Premise = None,
    title: options.Title = None,
    chapters: options.Chapters = None,
    scenes: options.Scenes = None,
    words: options.Words = None,
    length: options.Length = None,
    language: options.Language = None,
    notes: options.Notes = None,
    after: Annotated[
        Path | None, typer.Option(metavar="BOOK", help="Start a sequel to the book in this folder.")
    ] = None,
    model: options.Model = None,
    json: options.Json = False,
) -> None:
    """Start a book, without calling a model."""
    from core.operations.new import new_book, new_sequel
    from core.story.language import length_unit

    root = context.obj / folder
    brief, flags = _brief(context.params), options.setting_overrides(context.params)
    story, taken = new_sequel(root, context.obj / after, brief, flags) if after else (new_book(root, brief, flags), {})
    total = sum(sum(chapter.scene_lengths) for chapter in story.chapters)
    if json:
        started = {"path": str(root.resolve()), "chapters": len(story.chapters), "target_length": total}
        show_json(started | ({"after": taken} if taken else {}))
        return
    size = f"{counted(len(story.chapters), 'chapter')}, {total:,} {length_unit(story.bible.language)}"
    say(f"Started a book in {root.resolve()}: {size}.")
    if taken:
        _show_inheritance(taken)
    if notes and not taken:
        outlined = sum(bool(chapter.synopsis or chapter.title) for chapter in story.chapters)
        say(f"Taken word for word: {counted(len(story.cast), 'character')} and {counted(outlined, 'chapter')}.")
    say("In that folder, `saga plan` fills in story/ for you to edit, and `saga write` writes the chapters.")


def _show_inheritance(taken: dict[str, Any]) -> None:
    titles = " and ".join(f"“{each['title']}”" for each in taken["books"])
    counts = f"{counted(taken['characters'], 'character sheet')}, {counted(taken['facts'], 'fact')}"
    say(f"It follows {titles}, and has that text, its voice, {counts} and its lore ({taken['lore']}).")
    if count := taken["facts_unconfirmed"]:
        say(f"Left behind: {counted(count, 'fact')} that `saga review` in the earlier book has not confirmed.")
    if not taken["facts"]:
        say("The earlier book has no confirmed facts, so no death is known. `saga canon add` states one.")
    if taken["lore_disabled"]:
        say(f"Switched off, since the earlier book never reached their chapters: {', '.join(taken['lore_disabled'])}.")
    if taken["threads"]:
        say(f"Still open, and kept back until story/threads.yaml gives them a reveal: {', '.join(taken['threads'])}.")
    if taken["prompts"]:
        say(f"It also has that book's own prompts, in story/prompts/: {', '.join(taken['prompts'])}.")


@commands.command()
def plan(
    context: typer.Context,
    premise: options.Premise = None,
    title: options.Title = None,
    chapters: options.Chapters = None,
    scenes: options.Scenes = None,
    words: options.Words = None,
    length: options.Length = None,
    language: options.Language = None,
    notes: options.Notes = None,
    model: options.Model = None,
    max_tokens: options.MaxTokens = None,
    max_cost: options.MaxCost = None,
    yes: options.Yes = False,
    json: options.Json = False,
) -> None:
    """Fill in the bible, cast and outline, and stop before any prose."""
    with interruptible_run(show_prose=False) as progress, _open_or_start_book(context, progress) as project:
        from core.operations import write

        outcome = write.plan(project, progress, confirm_estimate(yes))
        done = "The plan is ready." if outcome.planned else "Nothing in story/ is blank, so nothing was planned."
        show_run_result(project, outcome, json, f"{done} Edit the files in story/ as you like, then run `saga write`.")


@commands.command("write")
def write_command(
    context: typer.Context,
    count: Annotated[int | None, typer.Option(metavar="N", min=1, help="Stop after N chapters.")] = None,
    pause_at: Annotated[
        list[str] | None,
        typer.Option(
            metavar="outline|plan|chapter",
            help="Wait for you: at the book's outline, at each chapter's scene plan, or after each chapter. "
            "Repeat it for several.",
        ),
    ] = None,
    premise: options.Premise = None,
    title: options.Title = None,
    chapters: options.Chapters = None,
    scenes: options.Scenes = None,
    words: options.Words = None,
    length: options.Length = None,
    language: options.Language = None,
    notes: options.Notes = None,
    model: options.Model = None,
    max_tokens: options.MaxTokens = None,
    max_cost: options.MaxCost = None,
    length_tolerance: options.Tolerance = None,
    yes: options.Yes = False,
    json: options.Json = False,
) -> None:
    """Write to the end of the book. With --premise, start one here first."""
    pauses = _pauses(pause_at or [])
    with interruptible_run(show_prose=not json) as progress, _open_or_start_book(context, progress) as project:
        from core.operations import write

        outcome = write.write(project, progress, count, confirm_estimate(yes), pauses, sweep_consent(yes))
        nothing = "Every chapter is written already. To go on, give a larger number with --chapters."
        show_run_result(project, outcome, json, nothing, may_pause=True)


@commands.command()
def resume(
    context: typer.Context,
    model: options.Model = None,
    max_tokens: options.MaxTokens = None,
    max_cost: options.MaxCost = None,
    length_tolerance: options.Tolerance = None,
    yes: options.Yes = False,
    json: options.Json = False,
) -> None:
    """Finish the run that was stopped, or go on from a pause."""
    with (
        interruptible_run(show_prose=not json) as progress,
        options.open_book(context) as project,
    ):
        from core.operations import write

        outcome = write.resume(project, progress, confirm_estimate(yes), sweep_consent(yes))
        advice = " `saga write` goes on with the book." if project.chapters.next_unwritten() else ""
        nothing = f"There is nothing to resume.{advice}"
        show_run_result(project, outcome, json, "The plan is ready." if outcome.planned else nothing, may_pause=True)


def _pauses(given: list[str]) -> "Pauses":
    from core.story.run_options import PauseAt

    kinds = tuple(kind.strip() for each in given for kind in each.split(","))
    if unknown := [kind for kind in kinds if kind not in get_args(PauseAt)]:
        raise InputError(f"--pause-at takes outline, plan or chapter, and {unknown[0]!r} is none of them.")
    return cast("Pauses", kinds)


def _brief(given: dict[str, Any]) -> "Brief":
    from core.operations.new import Brief
    from core.story.book_size import BookSize

    shape = BookSize(given["chapters"], given["scenes"], given["words"], given["length"])
    return Brief(given["premise"], given["title"], given["language"], given["notes"] and Path(given["notes"]), shape)


@contextmanager
def _open_or_start_book(context: typer.Context, progress: "Progress") -> Iterator["Project"]:
    """Open the book, first starting it if the options describe one. `--chapters` alone resizes it."""
    from core.operations.directions import resize
    from core.operations.new import new_book

    brief, flags = _brief(context.params), options.setting_overrides(context.params)
    resizes = list(brief.given) == ["chapters"]
    if brief.given and not resizes:
        new_book(context.obj, brief, flags, again_ok=True)
    with options.open_book(context) as project:
        if resizes:
            resize(project, progress, brief.given["chapters"])
        yield project
