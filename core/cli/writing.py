"""Commands that start a book or call a model."""

from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from core.cli import options as o
from core.cli.output import counted, say, show_json, text
from core.cli.progress import TerminalProgress, confirmer, running

if TYPE_CHECKING:
    from core.operations.new import Brief
    from core.operations.write import Outcome, Revision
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
    say(f"Started a book in {root}: {size}.")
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
    with running(show_prose=False) as progress:
        _start_in_place(context)
        with o.book(context, o.flags(context.params)) as project:
            from core.operations import write as operation

            outcome = operation.plan(project, progress, confirmer(yes))
            done = "The plan is ready." if outcome.planned else "Nothing in story/ is blank, so nothing was planned."
            _report(project, outcome, json, f"{done} Edit the files in story/ as you like, then run `saga write`.")


@commands.command()
def write(
    context: typer.Context,
    count: Annotated[int | None, typer.Option(metavar="N", min=1, help="Stop after N chapters.")] = None,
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
    with running(show_prose=not json) as progress:
        _start_in_place(context)
        with o.book(context, o.flags(context.params)) as project:
            from core.operations import write as operation

            outcome = operation.write(project, progress, count, confirmer(yes))
            _report(
                project, outcome, json, "Every chapter is written already. To go on, add some to story/outline.yaml."
            )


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
    """Finish the run that was stopped."""
    with running(show_prose=not json) as progress, o.book(context, o.flags(context.params)) as project:
        from core.operations import write as operation

        outcome = operation.resume(project, progress, confirmer(yes))
        _report(
            project,
            outcome,
            json,
            "The plan is ready."
            if outcome.planned
            else "There is nothing to resume. `saga write` goes on with the book.",
        )


@commands.command()
def revise(
    context: typer.Context,
    chapter: o.ChapterNumber,
    model: o.Model = None,
    max_tokens: o.MaxTokens = None,
    max_cost: o.MaxCost = None,
    json: o.Json = False,
) -> None:
    """Rewrite the paragraphs of a chapter that have errors."""
    with running(show_prose=not json) as progress, o.book(context, o.flags(context.params)) as project:
        from core.operations import write as operation

        _report(project, operation.revise(project, progress, chapter), json, "")


@commands.command()
def doctor(context: typer.Context, model: o.Model = None, json: o.Json = False) -> None:
    """Test the settings and each model, and say what to fix."""
    from core.operations.doctor import doctor as diagnose

    found = diagnose(context.obj, o.flags(context.params), TerminalProgress(show_prose=False))
    healthy = all(diagnosis.ok for diagnosis in found)
    if json:
        show_json({"ok": healthy, "checks": found})
    else:
        marks = {True: text("ok", "green"), False: text("fix", "bold red")}
        for diagnosis in found:
            say(marks[diagnosis.ok], text(f" {diagnosis.subject}: ", "bold"), diagnosis.detail)
    raise typer.Exit(0 if healthy else 2)


def _brief(given: dict[str, Any]) -> "Brief":
    from core.operations.new import Brief
    from core.story.shape import Shape

    shape = Shape(given["chapters"], given["scenes"], given["words"], given["length"])
    return Brief(given["premise"], given["title"], given["language"], given["notes"] and Path(given["notes"]), shape)


def _start_in_place(context: typer.Context) -> None:
    from core.operations.new import new_book

    if (brief := _brief(context.params)).given:
        new_book(context.obj, brief, o.flags(context.params), again_ok=True)


def _report(project: "Project", outcome: "Outcome", json: bool, if_no_chapters: str) -> None:
    from core.operations.status import status

    book = status(project)
    if json:
        show_json({**asdict(outcome), **book})
    elif outcome.revision:
        say(_revised(outcome.revision))
    elif outcome.written:
        done = sum(chapter["status"] == "accepted" for chapter in book["chapters"])
        say(
            f"Wrote {counted(len(outcome.written), 'chapter')} to {project.root / 'chapters'}. The book has {done} of "
            f"{len(book['chapters'])}, and {book['length']:,} {book['unit']}."
        )
    else:
        say(if_no_chapters)


def _revised(revision: "Revision") -> str:
    if not revision.errors_before:
        return f"Chapter {revision.chapter} has no errors, so nothing was revised."
    left = counted(revision.errors, "error")
    if revision.version == revision.was:
        return f"Chapter {revision.chapter} is unchanged: no revision was better. It still has {left}."
    return (
        f"Chapter {revision.chapter} is now at version {revision.version}, with {left} left. "
        f"`saga diff {revision.chapter}` shows what changed."
    )
