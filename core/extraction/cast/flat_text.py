"""A whole book as one string, so that a pattern runs over it once and an offset says where a thing is."""

from bisect import bisect_right
from collections.abc import Sequence
from typing import NamedTuple

from core.story.chapter import Chapter, Scene
from core.text.dialogue import narration, without_running_speech
from core.text.paragraphs import sentence_spans
from core.text.words import unspaced_count

_SAMPLES = 4_000


class FlatParagraph(NamedTuple):
    """A paragraph and its place. `number` counts within the scene, from 1. `start` is an offset into the book."""

    chapter_id: int
    scene: Scene
    number: int
    start: int
    text: str


class FlatText:
    """A book's prose as one string, with the way back from an offset to its paragraph, sentence and scene.

    `text` has a paragraph to a line. `narrated` is the same with speech blanked, offset for offset.
    """

    def __init__(self, chapters: Sequence[Chapter]) -> None:
        self.paragraphs: list[FlatParagraph] = []
        start, told = 1, [""]
        for chapter in chapters:
            for scene in chapter.scenes:
                told += without_running_speech(scene.paragraphs)
                for number, text in enumerate(scene.paragraphs, 1):
                    self.paragraphs.append(FlatParagraph(chapter.id, scene, number, start, text))
                    start += len(text) + 1
        lines = ["", *(paragraph.text.replace("\n", " ") for paragraph in self.paragraphs), ""]
        self.text = "\n".join(lines)
        self.narrated = "\n".join(narration(line.replace("\n", " ")) for line in [*told, ""])
        self._starts = [paragraph.start for paragraph in self.paragraphs]
        self._sentences: dict[int, list[tuple[int, int]]] = {}

    @property
    def unspaced(self) -> bool:
        """Whether the book is in a script without spaces, such as Chinese."""
        sample = self.text[:: len(self.text) // _SAMPLES + 1]
        return unspaced_count(sample) * 3 > len(sample)

    def index(self, offset: int) -> int:
        """Return the index in `paragraphs` of the one that holds an offset."""
        return bisect_right(self._starts, offset) - 1

    def is_spoken(self, offset: int) -> bool:
        """Whether the letter at an offset is within a speech."""
        return self.narrated[offset] in ' "'

    def has_speech(self, index: int) -> bool:
        """Whether anyone speaks in the paragraph with this index."""
        paragraph = self.paragraphs[index]
        return self.narrated.find('"', paragraph.start, paragraph.start + len(paragraph.text)) >= 0

    def sentences(self, index: int) -> list[tuple[int, int]]:
        """Return where each sentence of a paragraph starts and ends within it."""
        if index not in self._sentences:
            self._sentences[index] = sentence_spans(self.paragraphs[index].text)
        return self._sentences[index]

    def sentence_at(self, offset: int) -> tuple[int, int]:
        """Return the index of the paragraph that holds an offset, and of the sentence within it."""
        index = self.index(offset)
        spans, within = self.sentences(index), offset - self._starts[index]
        return index, max(0, bisect_right(spans, within, key=lambda span: span[0]) - 1)

    def scene_at(self, offset: int) -> Scene:
        """Return the scene that holds an offset."""
        return self.paragraphs[self.index(offset)].scene

    def quote(self, offset: int) -> str:
        """Return the sentence around an offset, exactly as the chapter has it."""
        index, place = self.sentence_at(offset)
        start, end = self.sentences(index)[place]
        return self.paragraphs[index].text[start:end]
