"""Long-term memory: the latest chapters' summaries, and one rolled-up summary of everything before.

Roll-ups form a tree, five to a branch. Each is filed under the summaries that it covers, so after a chapter changes,
only those above it are made again, when they are next needed.
"""

from collections.abc import Callable, Mapping
from dataclasses import dataclass

from core.book.chapters import Chapters
from core.storage.content import ContentManager, ContentRef
from core.storage.reply_cache import ReplyCache
from core.story.base import fingerprint

LATEST = 3
_BRANCH = 5


@dataclass(frozen=True)
class Summary:
    """The summary of one chapter, or of a span of them."""

    chapters: range
    text: str

    @property
    def label(self) -> str:
        first, last = self.chapters[0], self.chapters[-1]
        return f"Chapter {first}" if first == last else f"Chapters {first} to {last}"

    def __str__(self) -> str:
        return f"{self.label}: {self.text}"


Condense = Callable[[list[str]], str]


class Memory:
    """Gives the summaries of earlier chapters, and stores their roll-ups."""

    def __init__(self, chapters: Chapters, content: ContentManager) -> None:
        self._chapters = chapters
        self._content = content
        self._rollups = ReplyCache(content, "rollups")
        self._last: tuple[object, int, list[Summary]] | None = None

    def before(self, number: int, condense: Condense | None = None) -> list[Summary]:
        """Summaries that cover every chapter before this one, most needed first.

        `condense` makes a roll-up that is missing. Without it, the roll-up's parts stand in.
        """
        cached, known = self._chapters.cache.current(), self._last
        if condense is None and known and known[0] is cached and known[1] == number:
            return known[2]
        refs = {earlier: entry.summary for earlier, entry in cached.items() if earlier < number and entry.summary}
        last = max(refs, default=0)
        rolled = max(0, last - LATEST) // _BRANCH * _BRANCH
        singles = [self._single(refs, number) for number in range(last, rolled, -1) if number in refs]
        earlier = self._cover(refs, range(1, rolled + 1), condense)[::-1] if rolled else []
        self._last = known = cached, number, [*singles[:1], *earlier[:1], *singles[1:], *earlier[1:]]
        return known[2]

    def _single(self, refs: Mapping[int, ContentRef], number: int) -> Summary:
        return Summary(range(number, number + 1), " ".join(self._content.load_list_of_texts(refs[number])))

    def _cover(self, refs: Mapping[int, ContentRef], span: range, condense: Condense | None) -> list[Summary]:
        if len(span) == 1:
            return [self._single(refs, span[0])] if span[0] in refs else []
        key = f"chapters_{span[0]}-{span[-1]}_{fingerprint([refs[n]['checksum'] for n in span if n in refs])}"
        if (text := self._rollups.get(key)) is None:
            parts = [summary for part in _parts(span) for summary in self._cover(refs, part, condense)]
            if condense is None or not parts:
                return parts
            text = condense([str(part) for part in parts])
            self._rollups.put(key, text)
        return [Summary(span, text)]


def _parts(span: range) -> list[range]:
    """The largest whole branches that a span is made of."""
    size = 1
    while size * _BRANCH < len(span):
        size *= _BRANCH
    parts, start = [], span.start
    while start < span.stop:
        while start + size > span.stop:
            size //= _BRANCH
        parts.append(range(start, start + size))
        start += size
    return parts
