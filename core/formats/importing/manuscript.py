"""What an import gives."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from core.formats.importing.text_files import Encoding

_SHOWN = 5


@dataclass(frozen=True)
class ImportedChapter:
    """A title and at least one scene. A scene is paragraphs parted by blank lines."""

    title: str
    scenes: tuple[str, ...]


@dataclass(frozen=True)
class Manuscript:
    """Every word of the source is in a chapter, a chapter's title, or the front or back matter."""

    title: str
    author: str
    chapters: tuple[ImportedChapter, ...]
    front_matter: str
    back_matter: str
    notices: tuple[str, ...]
    encodings: tuple[str, ...] = ()
    """Those of its text, Markdown and HTML files."""

    def read_in(self, encodings: Iterable[Encoding | None]) -> "Manuscript":
        """With the names of these encodings, and one notice for each that was guessed."""
        notices: dict[str, str] = {}
        for name, notice in filter(None, encodings):
            notices.setdefault(name, notice)
        return replace(self, notices=(*filter(None, notices.values()), *self.notices), encodings=tuple(notices))


def listing(names: list[str]) -> str:
    """The first few, as a notice names them."""
    more = f" and {len(names) - _SHOWN:,} more" if len(names) > _SHOWN else ""
    return ", ".join(f'"{name[:60]}"' for name in names[:_SHOWN]) + more
