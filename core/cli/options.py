"""Options that several commands share, and opening the book that they name."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Context, Option

from core.cli.progress import TerminalProgress

if TYPE_CHECKING:
    from core.project import Project

Json = Annotated[bool, Option("--json", help="Print the result as JSON.")]
ChapterNumber = Annotated[int, Argument(metavar="CH", help="The chapter's number.")]
At = Annotated[str | None, Option(metavar="CH[:SCENE]", help="As it stood at the end of this chapter or scene.")]
Force = Annotated[bool, Option("--force", help="Replace FILE, whatever it holds.")]

Premise = Annotated[str | None, Option(metavar="TEXT", help="What the book is about.")]
Title = Annotated[str | None, Option(metavar="T", help="The book's title.")]
Chapters = Annotated[int | None, Option(metavar="N", help="Chapters in the book (12). Alone, it resizes a begun book.")]
Scenes = Annotated[int | None, Option(metavar="N", help="Scenes in a chapter (3).")]
Words = Annotated[int | None, Option(metavar="N", help="Length of a scene (1000).")]
Length = Annotated[int | None, Option(metavar="N", help="Length of the whole book, shared among varied scenes.")]
Language = Annotated[str | None, Option(metavar="L", help="A name or code, such as Chinese or zh.")]
Notes = Annotated[Path | None, Option("--from", metavar="NOTES", help="A file with your own outline and cast.")]

Model = Annotated[str | None, Option(metavar="NAME", help="The model, such as ollama:qwen3 or local:FILE.gguf.")]
MaxTokens = Annotated[int | None, Option(metavar="N", help="Stop before this run passes N tokens.")]
MaxCost = Annotated[float | None, Option(metavar="COST", help="Stop before this run costs more.")]
Tolerance = Annotated[str | None, Option(metavar="SHARE", help="How far a scene may miss its length (0.1), or off.")]
Yes = Annotated[bool, Option("--yes", "-y", help="Do not ask before a long paid run.")]


@contextmanager
def open_book(context: Context, *, lists_conflicts: bool = False) -> Iterator["Project"]:
    """Open the book in the folder that -C names, with the settings among the command's options over its own.

    The conflicts of a merge that has just arrived are told, unless the command `lists_conflicts` itself.
    """
    from core.operations.open_book import open_book

    with open_book(context.obj, setting_overrides(context.params)) as project:
        notices = list(project.notices)
        if project.journal.just_merged and not lists_conflicts:
            from core.operations.conflicts import list_conflicts

            notices += [conflict["message"] for conflict in list_conflicts(project)]
        for notice in notices:
            TerminalProgress().notice(notice)
        yield project


def setting_overrides(given: Mapping[str, Any]) -> dict[str, object]:
    """Return the settings among a command's options, by dotted name."""
    model = given.get("model")
    if model and model.startswith("local:") and Path(model[6:]).expanduser().is_file():
        model = f"local:{Path(model[6:]).expanduser().absolute()}"
    return {
        "model.name": model,
        "run.max_tokens": given.get("max_tokens"),
        "run.max_cost": given.get("max_cost"),
        "writing.length_tolerance": given.get("length_tolerance"),
        "store.keep_days": given.get("keep_days"),
        "store.grace_minutes": given.get("grace_minutes"),
        "store.compress": given.get("compress") or None,
    }
