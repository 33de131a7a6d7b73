"""Commands that start a book or call a model."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, Literal

import typer

from core.cli import options as o
from core.cli.outcomes import report
from core.cli.output import counted, say, show_json, text
from core.cli.progress import TerminalProgress, confirmer, running, sweep_consent

if TYPE_CHECKING:
    from core.operations.new import Brief
    from core.progress import Progress
    from core.project import Project

commands = typer.Typer()


@commands.command()
def new(
    context: typer.Context,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="A folder for the book.")],
    premise: o.Premise = None,
    title: o.Title = None,
    chapters: o.Chapters = None,
    scenes: o.Scenes = None,
    words: o.Words = None,
    length: o.Length = None,
    language: o.Language = None,
    notes: o.Notes = None,
    model: o.Model = None,
    json: o.Json = False,
) -> None:
    """Start a book, without calling a model."""
    from core.operations.new import new_book
    from core.story.language import length_unit

    root = context.obj / folder
    story = new_book(root, _brief(context.params), o.flags(context.params))
    total = sum(sum(chapter.scene_lengths) for chapter in story.chapters)
    if json:
        show_json({"path": str(root.resolve()), "chapters": len(story.chapters), "target_length": total})
        return
    size = f"{counted(len(story.chapters), 'chapter')}, {total:,} {length_unit(story.bible.language)}"
    say(f"Started a book in {root.resolve()}: {size}.")
    if notes:
        outlined = sum(bool(chapter.synopsis or chapter.title) for chapter in story.chapters)
        say(f"Taken word for word: {counted(len(story.cast), 'character')} and {counted(outlined, 'chapter')}.")
    say("In that folder, `saga plan` fills in story/ for you to edit, and `saga write` writes the chapters.")


@commands.command()
def plan(
    context: typer.Context,
    premise: o.Premise = None,
    title: o.Title = None,
    chapters: o.Chapters = None,
    scenes: o.Scenes = None,
    words: o.Words = None,
    length: o.Length = None,
    language: o.Language = None,
    notes: o.Notes = None,
    model: o.Model = None,
    max_tokens: o.MaxTokens = None,
    max_cost: o.MaxCost = None,
    yes: o.Yes = False,
    json: o.Json = False,
) -> None:
    """Fill in the bible, cast and outline, and stop before any prose."""
    with running(show_prose=False) as progress, _book(context, progress) as project:
        from core.operations import write as operation

        outcome = operation.plan(project, progress, confirmer(yes))
        done = "The plan is ready." if outcome.planned else "Nothing in story/ is blank, so nothing was planned."
        report(project, outcome, json, f"{done} Edit the files in story/ as you like, then run `saga write`.")


@commands.command()
def write(
    context: typer.Context,
    count: Annotated[int | None, typer.Option(metavar="N", min=1, help="Stop after N chapters.")] = None,
    pause_at: Annotated[
        Literal["outline", "plan", "chapter"] | None,
        typer.Option(
            metavar="outline|plan|chapter",
            help="Wait for you: at the book's outline, at each chapter's scene plan, or after each chapter.",
        ),
    ] = None,
    premise: o.Premise = None,
    title: o.Title = None,
    chapters: o.Chapters = None,
    scenes: o.Scenes = None,
    words: o.Words = None,
    length: o.Length = None,
    language: o.Language = None,
    notes: o.Notes = None,
    model: o.Model = None,
    max_tokens: o.MaxTokens = None,
    max_cost: o.MaxCost = None,
    length_tolerance: o.Tolerance = None,
    yes: o.Yes = False,
    json: o.Json = False,
) -> None:
    """Write to the end of the book. With --premise, start one here first."""
    with running(show_prose=not json) as progress, _book(context, progress) as project:
        from core.operations import write as operation

        outcome = operation.write(project, progress, count, confirmer(yes), pause_at, sweep_consent(yes))
        nothing = "Every chapter is written already. To go on, give a larger number with --chapters."
        report(project, outcome, json, nothing, may_pause=True)


@commands.command()
def resume(
    context: typer.Context,
    model: o.Model = None,
    max_tokens: o.MaxTokens = None,
    max_cost: o.MaxCost = None,
    length_tolerance: o.Tolerance = None,
    yes: o.Yes = False,
    json: o.Json = False,
) -> None:
    """Finish the run that was stopped, or go on from a pause."""
    with running(show_prose=not json) as progress, o.book(context, o.flags(context.params)) as project:
        from core.operations import write as operation

        outcome = operation.resume(project, progress, confirmer(yes), sweep_consent(yes))
        advice = " `saga write` goes on with the book." if project.chapters.next_unwritten() else ""
        nothing = f"There is nothing to resume.{advice}"
        report(project, outcome, json, "The plan is ready." if outcome.planned else nothing, may_pause=True)


@commands.command()
def doctor(context: typer.Context, model: o.Model = None, json: o.Json = False) -> None:
    """Test the settings, each model and how well it reads continuity, and say what to fix."""
    from core.operations.doctor import doctor as diagnose

    found = diagnose(context.obj, o.flags(context.params), TerminalProgress(show_prose=False))
    healthy = all(diagnosis.ok for diagnosis in found)
    if json:
        show_json({"ok": healthy, "checks": found})
    else:
        marks = {True: text("ok", "green"), False: text("fix", "bold red")}
        for diagnosis in found:
            mark = marks[diagnosis.ok] if diagnosis.advisable else text("weak", "yellow")
            say(mark, text(f" {diagnosis.subject}: ", "bold"), diagnosis.detail)
    raise typer.Exit(0 if healthy else 2)


def _brief(given: dict[str, Any]) -> "Brief":
    from core.operations.new import Brief
    from core.story.book_size import BookSize

    shape = BookSize(given["chapters"], given["scenes"], given["words"], given["length"])
    return Brief(given["premise"], given["title"], given["language"], given["notes"] and Path(given["notes"]), shape)


@contextmanager
def _book(context: typer.Context, progress: "Progress") -> Iterator["Project"]:
    """Started in place if the options say how. `--chapters` alone makes a book that is there longer or shorter."""
    from core.operations.directions import resize
    from core.operations.new import new_book

    brief, flags = _brief(context.params), o.flags(context.params)
    resizes = list(brief.given) == ["chapters"]
    if brief.given and not resizes:
        new_book(context.obj, brief, flags, again_ok=True)
    with o.book(context, flags) as project:
        if resizes:
            resize(project, progress, brief.given["chapters"])
        yield project
