"""Read and replace the front and back matter: the dedication, preface, afterword and the like."""

from contextlib import suppress
from typing import Literal

from core.errors import InputError
from core.project import Project
from core.storage.files import read_user_text, write_atomically
from core.story.base import Frozen
from core.sync.commit import book_change
from core.sync.file_warnings import require_closed_comments
from core.text.printable import printable

End = Literal["front", "back"]


class Matter(Frozen):
    """The text before the first chapter, and after the last."""

    front: str = ""
    back: str = ""


def read_matter(project: Project) -> Matter:
    """Read both as the author's files have them. One that cannot be read is shown as empty, and cannot be replaced."""
    texts = {}
    for end in Matter.model_fields:
        with suppress(InputError):
            texts[end] = read_matter_file(project, f"story/{end}_matter.md").strip()
    return Matter(**texts)


def save_matter(project: Project, end: End, text: str) -> None:
    """Replace one of the two. The caller holds the lock on edits."""
    read_matter_file(project, path := f"story/{end}_matter.md")
    require_closed_comments(path, text := f"{printable(text).strip()}\n".lstrip())
    write_atomically(project.root / path, text.encode())
    with book_change(project):
        project.story.save_matter({f"{end}_matter": text})


def read_matter_file(project: Project, path: str) -> str:
    """Read one as it is on disk. It is empty if the book has none."""
    return read_user_text(file) if (file := project.root / path).is_file() else ""
