"""The novels of the corpus, and what has to be known of each to plant in it."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Literal, NamedTuple

from core.manuscript.importing import read_manuscript
from core.text.layout import paragraphs

Voice = Literal["third", "first", "chinese"]


@dataclass(frozen=True)
class Novel:
    """`retold` are the chapters that someone other than `narrator` tells. Only the first `planted` take cases."""

    folder: str
    chapters: int
    voice: Voice = "third"
    narrator: str = ""
    retold: tuple[int, ...] = ()
    planted: int | None = None

    def path(self, corpus: Path) -> Path:
        return corpus / self.folder / "novel_text.txt"


NOVELS = (
    Novel("AlicesAdventuresInWonderland", 12),
    Novel("OliverTwist", 53),
    Novel("PrideAndPrejudice", 61),
    Novel("TheAwakening", 39),
    Novel("TheInvisibleMan", 29, retold=(19, 20, 21, 22, 23)),
    Novel("TheSignOfTheFour", 12, "first", "Watson", retold=(12,)),
    Novel("TreasureIsland", 34, "first", "Jim", retold=(16, 17, 18)),
    Novel("ThreeKingdoms", 120, "chinese", planted=12),
)


class Paragraph(NamedTuple):
    chapter: int
    scene: int
    number: int
    text: str

    @property
    def location(self) -> str:
        return f"chapter_{self.chapter}:scene_{self.scene}:paragraph_{self.number}"


@cache
def read(path: Path) -> tuple[Paragraph, ...]:
    """The paragraphs of a manuscript, numbered as an import numbers them."""
    return tuple(
        Paragraph(chapter_number, scene_number, number, text)
        for chapter_number, chapter in enumerate(read_manuscript(path).chapters, 1)
        for scene_number, scene in enumerate(chapter.scenes, 1)
        for number, text in enumerate(paragraphs(scene), 1)
    )
