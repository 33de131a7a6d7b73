"""Open a book for the operations, or a copy of one that must not be changed. Every front end starts here."""

import shutil
from collections.abc import Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from itertools import chain
from pathlib import Path
from tempfile import TemporaryDirectory

from core.config import SETTINGS_FILE, CanonSettings
from core.project import Project, open_project
from core.sync.stored_comments import hide_stored_comments, may_have_stored_comments


@contextmanager
def open_book(root: Path, flags: Mapping[str, object] | None = None) -> Iterator[Project]:
    """Open the book in `root`, and take any comments out of the scenes that format 1 stored."""
    with open_project(root, flags) as project:
        hide_stored_comments(project)
        yield project


@contextmanager
def open_copy(root: Path) -> Iterator[Project]:
    """Open a copy of a book that is thrown away. The book is never opened, since that could upgrade its format."""
    with _copied(root, with_databases=False) as folder, open_book(folder, {"canon.backend": "sqlite"}) as project:
        yield project


@contextmanager
def writable_copy(project: Project) -> Iterator[Project]:
    """Give the project itself or, if it is read-only, a copy that is thrown away. For reading with edits applied."""
    if not project.read_only:
        yield project
        return
    flags = project.settings.flags.model_copy(update={"canon": CanonSettings(backend="sqlite")})
    settings = replace(project.settings, flags=flags)
    with _copied(project.root, with_databases=True) as folder, closing(Project(folder, settings)) as copy:
        copy.catch_up()
        hide_stored_comments(copy)
        yield copy


@contextmanager
def fit_to_share(project: Project) -> Iterator[Project]:
    """Give the book with no comments in its stored scenes. For a read-only one of format 1, that takes a copy."""
    if not may_have_stored_comments(project):
        yield project
        return
    with writable_copy(project) as book:
        yield book


@contextmanager
def _copied(root: Path, *, with_databases: bool) -> Iterator[Path]:
    """Copy a book to a temporary folder. The logs go first, so that beside a run all they point to is copied too."""
    logs = [*(root / ".saga").glob("*.head"), *(root / ".saga").glob("*.jsonl")]
    rest = (file for part in (".saga", "story", "chapters") for file in (root / part).rglob("*"))
    with TemporaryDirectory() as name:
        folder = Path(name).resolve()
        for file in chain(logs, [root / SETTINGS_FILE], rest):
            is_database = file.parent.name == ".saga" and ".db" in file.name
            is_left = file.name.startswith(".") or (is_database and not with_databases)
            copy = folder / file.relative_to(root)
            if not (is_left or copy.exists()) and file.is_file() and file.resolve().is_relative_to(root):
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copyfile(file, copy)
        yield folder
