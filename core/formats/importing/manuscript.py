"""Define the result of an import: chapters, front and back matter, and notices."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from core.formats.importing.blocks import Encoding
from core.formats.importing.comment_places import Comment
from core.formats.importing.left_out import LeftOut
from core.story.language import guess_language

_SHOWN = 5
_SAMPLE = 20_000


@dataclass(frozen=True)
class ImportedChapter:
    """A title and at least one scene. A scene is paragraphs parted by blank lines."""

    title: str
    scenes: tuple[str, ...]
    comments: tuple[Comment, ...] = ()
    header: str = ""
    """The YAML header of the file that it came from."""


@dataclass(frozen=True)
class ImportedLore:
    """A project's note on a character, a place or the like, which becomes a lore entry."""

    type: str
    title: str
    aliases: tuple[str, ...]
    text: str


@dataclass(frozen=True)
class Manuscript:
    """A book split into chapters. Each word of the source is in a chapter, a title, the matter, lore or `left_out`."""

    title: str
    author: str
    chapters: tuple[ImportedChapter, ...]
    front_matter: str
    back_matter: str
    notices: tuple[str, ...]
    encodings: tuple[str, ...] = ()
    """Those of its text, Markdown and HTML files."""
    left_out: tuple[LeftOut, ...] = ()
    lore: tuple[ImportedLore, ...] = ()

    @property
    def language(self) -> str:
        """The language that its script suggests."""
        return guess_language(" ".join(self.chapters[len(self.chapters) // 2].scenes)[:_SAMPLE])

    def with_encodings(self, encodings: Iterable[Encoding | None]) -> "Manuscript":
        """Return a copy that names these encodings, with one notice for each that was guessed."""
        notices: dict[str, str] = {}
        for name, notice in filter(None, encodings):
            notices.setdefault(name, notice)
        return replace(self, notices=(*filter(None, notices.values()), *self.notices), encodings=tuple(notices))


def list_names(names: list[str]) -> str:
    """Quote the first few names for a notice, and count the rest."""
    more = f" and {len(names) - _SHOWN:,} more" if len(names) > _SHOWN else ""
    return ", ".join(f'"{name[:60]}"' for name in names[:_SHOWN]) + more
