"""Find the books beside this one, and start its sequel among them, for a front end in which nobody types a path."""

import os
import re
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

import tomlkit

from core.book.story_files import story_path
from core.book.story_format import parse_story_file
from core.config import SETTINGS_FILE
from core.errors import InputError
from core.operations.new import Brief, new_sequel
from core.project import Project
from core.storage.files import read_user_text, write_atomically
from core.storage.journal_lines import JOURNAL
from core.storage.links import require_contained

_CARRIED_SETTINGS = ("model", "run", "context", "writing")
"""The model and its limits. Where backups and the canon are kept is each book's own."""


@dataclass(frozen=True)
class NearbyBook:
    """A book in the same parent folder. `folder` is its own folder's name."""

    folder: str
    title: str


def nearby_folders(root: Path) -> list[Path]:
    """List the folders beside this one that hold a book, and this one too. Links are not followed."""
    with suppress(OSError):
        return sorted(
            each for each in root.parent.iterdir() if os.access(each / JOURNAL, os.R_OK) and not each.is_symlink()
        )
    return [root]


def describe_book(root: Path) -> NearbyBook:
    """Name a book without opening it, since that could upgrade its format."""
    title = ""
    with suppress(InputError, OSError):
        require_contained(root)
        title = parse_story_file("bible", read_user_text(root / story_path("bible")), (), 0)["bible"].title
    return NearbyBook(root.name, title)


def start_next_book(project: Project, brief: Brief) -> tuple[Path, dict[str, Any]]:
    """Start the sequel in a new folder beside this book, with the same model and limits.

    Returns the folder, and what it took over.
    """
    earlier = len(project.series.books())
    stem = re.sub(r"-\d+$", "", project.root.name) if earlier else project.root.name
    names = (project.root.parent / f"{stem}-{number}" for number in count(earlier + 2))
    root = next(each for each in names if not os.path.lexists(each))
    _, taken = new_sequel(root, project.root, brief)
    if (file := project.root / SETTINGS_FILE).is_file():
        settings = tomlkit.parse(read_user_text(file))
        for table in set(settings) - {*_CARRIED_SETTINGS}:
            del settings[table]
        write_atomically(root / SETTINGS_FILE, tomlkit.dumps(settings).encode())
    return root, taken
