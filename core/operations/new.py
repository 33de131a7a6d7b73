"""Start a book. No model is called: the story files are written with blanks for planning to fill."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, get_args

import orjson

from core.advice import advice
from core.config import SETTINGS_FILE, load_settings
from core.errors import InputError
from core.project import Project, open_project
from core.storage.database import DATABASE
from core.storage.files import make_folder, read_outside_text, write_atomically
from core.storage.links import require_contained
from core.storage.locks import lock_book
from core.story.book_size import BookSize, blank_outline
from core.story.language import guess_language, language_name
from core.story.plan import Act, Bible, BibleField, Story
from core.text.printable import printable

if TYPE_CHECKING:  # These are slow to import, and importing a manuscript needs neither.
    from core.formats.planning_notes import Notes
    from core.operations.sequel import Inheritance

MAX_PREMISE = 10_000

_SETTINGS = """\
# Settings for this book. Keys never go here: `saga key set` stores one.

[model]
{model}
# base_url = "http://localhost:11434/v1"
# context_window = 32000

[run]
# max_tokens = 2000000

[writing]
# length_tolerance = 0.1
"""


@dataclass(frozen=True)
class Brief:
    """What the author starts from: a premise, notes, or both. One who will write `by_hand` needs neither."""

    premise: str | None = None
    title: str | None = None
    language: str | None = None
    notes: Path | None = None
    shape: BookSize = field(default_factory=BookSize)
    by_hand: bool = False

    @property
    def given(self) -> dict[str, Any]:
        texts = {"premise": self.premise, "title": self.title, "language": self.language}
        texts["from"] = self.notes.name if self.notes else None
        options = {name: printable(text) for name, text in texts.items() if text is not None} | asdict(self.shape)
        return {name: value for name, value in options.items() if value is not None}


def new_book(root: Path, brief: Brief, flags: Mapping[str, object] | None = None, *, again_ok: bool = False) -> Story:
    """Start a book from a premise or notes.

    With `again_ok`, a book that was started with these same options is left as it is, and returned.
    """
    story = None if (root / DATABASE).exists() else _blank_story(brief)
    with create_project(root, brief.given, flags, again_ok=again_ok) as project:
        if not project.story.exists():
            project.story.start(story or _blank_story(brief), brief.given)
        return project.story.load()


def new_sequel(
    root: Path, earlier: Path, brief: Brief, flags: Mapping[str, object] | None = None
) -> tuple[Story, dict[str, Any]]:
    """Start the book that follows the one in `earlier`, as one change. Returns its story, and what it took over."""
    from core.operations.sequel import read_inheritance

    inheritance = read_inheritance(earlier, root)
    story = inheritance.fill(_blank_story(brief, inheritance))
    with create_project(root, brief.given, flags, again_ok=False) as project:
        with project.journal.batch():
            project.story.start(story, brief.given)
            inheritance.store(project)
        return project.story.load(), inheritance.report()


@contextmanager
def create_project(
    root: Path, options: Mapping[str, Any], flags: Mapping[str, object] | None, *, again_ok: bool
) -> Iterator[Project]:
    """Lock a folder for a new book, and give its project.

    It has a story already only if `again_ok` and that was started with `options`.
    """
    if root.exists() and not root.is_dir():
        raise InputError(f"{root} is a file. Name a folder for the book.")
    require_contained(root)
    name = load_settings(root, flags).flags.model.name
    make_folder(root.absolute() / ".saga")
    with lock_book(root), open_project(root, flags, create=True) as project:
        if project.story.exists() and not (again_ok and options.items() <= project.story.brief().items()):
            remedy = "to change it, edit story/ or give --chapters alone. For another book, use another folder."
            if options.keys() & {"scenes", "words", "length"}:
                remedy = (
                    "to change its size, edit scene_lengths in story/outline.yaml, and give --chapters alone for the "
                    "number of chapters. Or start again in another folder, and give these flags to `saga new`."
                )
            raise InputError(
                f"{project.root} already holds a book, which this would not change."
                + advice(f" To go on with it, run `saga write` alone; {remedy}")
            )
        model = f"name = {orjson.dumps(name).decode()}" if name else '# name = "ollama:qwen3"'
        if not (root / SETTINGS_FILE).exists():
            write_atomically(root / SETTINGS_FILE, _SETTINGS.format(model=model).encode())
        yield project
        project.working_files.publish()


def _blank_story(brief: Brief, earlier: "Inheritance | None" = None) -> Story:
    from core.formats.planning_notes import MAX_NOTES_BYTES, read_notes

    text = read_outside_text(brief.notes, MAX_NOTES_BYTES) if brief.notes else ""
    notes = read_notes(text)
    given = notes.fields | {name: brief.given[name] for name in ("premise", "title", "language") if name in brief.given}
    if not given.get("premise", "").strip() and not (text.strip() or earlier or brief.by_hand):
        raise InputError(
            "A book needs something to start from. "
            + advice('Give --premise "…", or --from with a file of notes.', "Give a premise.")
        )
    for name, most in (("premise", MAX_PREMISE), ("title", 200), ("language", 100)):
        if len(given.get(name, "")) > most:
            elsewhere = advice(
                "Put longer material in a file, and give it with --from.",
                "Shorten it, and put the rest in the Bible once the book is begun.",
            )
            remedy = elsewhere if name == "premise" else "Shorten it."
            raise InputError(f"The {name} is over the limit of {most:,} characters. {remedy}")
    language = language_name(given.pop("language", "")) or (earlier.language if earlier else "")
    language = language or guess_language(f"{given.get('premise', '')} {text}")
    locked = [name for name in get_args(BibleField) if given.get(name) and name not in ("premise", "synopsis")]
    bible = Bible.model_validate({**given, "language": language, "locked": locked, "notes": notes.rest})
    bible = bible.model_copy(update={"ongoing": True}) if brief.by_hand else bible
    chapters = list(blank_outline(_shape(brief.shape, notes)))
    for number, (title, synopsis) in notes.chapters.items():
        chapters[number - 1] = chapters[number - 1].model_copy(update={"title": title, "synopsis": synopsis})
    return Story(bible=bible, cast=tuple(notes.cast), acts=(Act(),) * chapters[-1].act, chapters=tuple(chapters))


def _shape(shape: BookSize, notes: "Notes") -> BookSize:
    last = max(notes.chapters, default=None)
    if last and shape.chapters is not None and shape.chapters < last:
        raise InputError(f"The notes go up to chapter {last}, and --chapters is {shape.chapters}. Raise or drop it.")
    return shape if shape.chapters is not None else replace(shape, chapters=last)
