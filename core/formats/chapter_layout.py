"""Say where the parts of a chapter's text are, so that an editor shows and counts them as the engine does."""

from bisect import bisect_right
from dataclasses import dataclass

from core.formats.markup import Emphasis, find_emphasis, unmarked
from core.story.chapter import locate_parts
from core.text.comments import Span, comment_spans, span_finder, without_comments
from core.text.paragraphs import one_line, paragraph_spans
from core.text.words import length

_OPENING = 60


@dataclass(frozen=True)
class SceneLayout:
    """A scene's place in its chapter's text. `prose` has no comments, and `opening` no marks either."""

    number: int
    span: Span
    paragraphs: list[Span]
    prose: str
    opening: str
    length: int


class ChapterLayout:
    """The title, scenes, breaks, comments and emphasis of a chapter's text, as offsets into the whole of it."""

    def __init__(self, text: str) -> None:
        self._in_whole = span_finder(text)
        self._prose = without_comments(text)
        parts = locate_parts(self._prose)
        self.comments = comment_spans(text)
        self.title_mark: Span | None = None
        """The `#` and the spaces that make the first line the title."""
        if parts.heading:
            line = self._prose[slice(*parts.heading)]
            self.title_mark = self._in_whole(parts.heading[0], parts.heading[1] - len(line.lstrip("#").lstrip(" ")))
        self.breaks = [self._in_whole(*each) for each in parts.breaks]
        self._blocks = [
            [(start + first, start + last) for first, last in paragraph_spans(self._prose[start:end])]
            for start, end in parts.scenes
        ]
        self.scenes = [self._scene(number, blocks) for number, blocks in enumerate(self._blocks, 1)]
        self._heading = parts.heading

    def emphasis(self) -> list[Emphasis]:
        """List each stretch of italics or bold, with its marks, in order of its start."""
        blocks = [*([self._heading] if self._heading else []), *(block for scene in self._blocks for block in scene)]
        return [
            Emphasis(*self._in_whole(start + found.start, start + found.end), found.is_bold)
            for start, end in blocks
            for found in find_emphasis(self._prose[start:end])
        ]

    def locate(self, scene: int, paragraph: int, quote: str) -> Span | None:
        """Find a quote in its paragraph or, if edits have moved it, anywhere. With no quote, give the paragraph."""
        blocks = self._blocks[scene - 1] if 0 < scene <= len(self._blocks) else []
        block = blocks[paragraph - 1] if 0 < paragraph <= len(blocks) else None
        if not (wanted := quote.strip()):
            return block and self._in_whole(*block)
        starts = (self._prose.find(wanted, start) for start in (block[0] if block else 0, 0))
        return next((self._in_whole(start, start + len(wanted)) for start in starts if start >= 0), None)

    def paragraph_at(self, offset: int) -> tuple[int, int]:
        """Return the numbers of the scene and paragraph that hold an offset, or else of the last before it."""
        scene = max(1, bisect_right(self.scenes, offset, key=lambda each: each.span.start))
        blocks = self.scenes[scene - 1].paragraphs if self.scenes else []
        return scene, max(1, bisect_right(blocks, offset, key=lambda each: each.start))

    def _scene(self, number: int, blocks: list[tuple[int, int]]) -> SceneLayout:
        prose = self._prose[blocks[0][0] : blocks[-1][1]]
        opening = one_line(unmarked(self._prose[slice(*blocks[0])]))[:_OPENING]
        span = self._in_whole(blocks[0][0], blocks[-1][1])
        return SceneLayout(number, span, [self._in_whole(*each) for each in blocks], prose, opening, length(prose))
