"""What an import gives."""

from dataclasses import dataclass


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
