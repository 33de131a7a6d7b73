"""The narration of a book, sentence by sentence, read only where a search leads."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from core.checks.patterns import Pattern
from core.checks.prose.telling import own_words, shown
from core.checks.reading import Reading
from core.story.position import Location
from core.text.layout import sentence_spans

_LOOKS_BACK = Pattern(
    r"(?i)\b(?:remember\w*|recall\w*|recollect\w*|memor(?:y|ies)|reminisc\w+|dream(?:ed|t|s|ing)?|flashback|ago|"
    r"reliv(?:ed|es|ing)|pictur(?:ed|ing)|imagin(?:ed|es|ing)|could still (?:see|hear|feel|smell)|mind's eye|in "
    r"(?:his|her|my) mind|"
    r"(?:mind|thoughts) (?:\w+ )?(?:returned|strayed|wandered|drifted|turned) (?:to|back)|"
    r"(?:thought|thinks?|thinking|look(?:ed|ing)?|go|going|mind \w+|thoughts \w+|carried \w+|took \w+) back (?:to|on)\b"
    r"(?! (?:bed|sleep|work)\b)|back (?:then|in (?=\d|the (?:spring|summer|autumn|fall|winter)))|used to|"
    r"(?:years?|months?|weeks?|days?|long) (?:before|earlier|previously)|in those days|at that time|"
    r"as a (?:child|boy|girl)|when (?:I|he|she) was (?:a|young|small|little)|rewind|"
    r"(?:must|us|to) (?:now )?(?:go|look|turn|step) back|(?:must|us) (?:now )?(?:return to|retrace))\b"
    r"|想起|记得|回忆|回想|梦[见到中]|当年|那年|那时|从前|当初|[年月天]前|原来|先是|昔|曾"
)
_OPENS_THE_PAST = Pattern(
    r"(?i)\b(?:(?:remember|recall|recollect)(?:ed|s)?(?: (?:it|how|the (?:\w+ )?(?:day|night|time|morning|evening|"
    r"year|spring|summer|autumn|winter))\b|[.:…])|memor(?:y|ies)|dream(?:ed|t|s)|flashback|"
    r"(?:thought|thinks|(?:mind|thoughts) \w+|(?:carried|took) (?:him|her|me)|(?:must|us) (?:\w+ )?(?:go|look|turn))"
    r" back|(?:years?|months?|weeks?) (?:before|earlier|ago)[.,:…]|"
    r"it (?:had )?(?:all )?(?:begun|began|started|happened))"
    r"|^\W*(?:[\w-]+ ){1,3}(?:year|month|week|day)s? (?:before|earlier|ago|previously)\W*$|想起|回忆|回想|梦[见到]"
)
_RETURNS = Pattern(r"(?i)\b(?:now|today|tonight|this (?:morning|evening))\b|如今|现在|今天")
_DOCUMENT = Pattern(
    r"(?i)\b(?:letter|diary|journal|entry(?! (?:in|into|to) )|ledger|newspaper|photograph|inscription|headstone|"
    r"gravestone|poster|plaque|clipping|receipt|transcript|footage|dossier|(?:his|her|the) notes|"
    r"read (?:out|aloud|from)|postmark\w*|dated|according to)\b|信[上中里]|日记|写[道着]"
)
_ITALIC_DATELINE = Pattern(r"[*_]{1,3}[\w ,.—–-]{0,50}\d{4}\.?[*_]{1,3}")
_CONTEXT = 200


class Line(NamedTuple):
    """A sentence. `block` counts paragraphs through the book, and `start` is its offset within its own."""

    block: int
    start: int
    place: Location
    text: str
    narrated: str


class Lines:
    """Flashbacks are left out, and so are the letters and quotations that a scene shows."""

    def __init__(self, reading: Reading) -> None:
        self._places: list[Location] = []
        self._texts: list[str] = []
        self._narrated: dict[int, str] = {}
        for chapter, scene in reading.scenes():
            quoted = shown(scene.paragraphs)
            for index, text in enumerate(() if scene.flashback else scene.paragraphs):
                if index not in quoted:
                    self._places.append(Location(chapter.number, scene.number, index + 1))
                    self._texts.append(text)
        self._whole = "\n".join(self._texts)
        self._starts = [0]
        for text in self._texts:
            self._starts.append(self._starts[-1] + len(text) + 1)

    def having(self, cues: Sequence[re.Pattern[str]], spoken: bool = False) -> Iterator[Line]:
        """The sentences whose narration has any of the cues, or whose speech has if `spoken`.

        A cue that starts with plain letters is found many times faster.
        """
        offsets = sorted(hit.start() for cue in cues for hit in cue.finditer(self._whole))
        for index, hits in groupby(offsets, key=lambda offset: bisect_right(self._starts, offset) - 1):
            starts = [hit - self._starts[index] for hit in hits]
            if not spoken:
                starts = [start for start in starts if self.narration(index)[start : start + 2].strip('" ')]
            for line in self._lines(index) if starts else ():
                if any(line.start <= start < line.start + len(line.text) for start in starts):
                    yield line

    def at(self, place: Location, quote: str) -> Line | None:
        """The sentence in which a fact's quote starts."""
        index = bisect_left(self._places, place)
        if not quote or self._places[index : index + 1] != [place] or (start := self._texts[index].find(quote)) < 0:
            return None
        return [line for line in self._lines(index) if line.start <= start][-1]

    def between(self, earlier: Line, later: Line, most: int | None = None) -> Iterator[str]:
        """The narration after one sentence and before another, or its last paragraphs if `most` limits them."""
        for index in range(earlier.block, later.block + 1)[-(most or 0) :]:
            start = earlier.start + len(earlier.text) if index == earlier.block else 0
            yield self.narration(index)[start : later.start if index == later.block else None]

    def text(self, index: int) -> str:
        return self._texts[index] if index >= 0 else ""

    def is_recalled(self, line: Line, part: str | None = None) -> bool:
        """Whether the sentence, or what leads up to it, speaks of a memory or a document.

        `part` is as much of the sentence as bears on the matter.
        """
        narrated = self.narration(line.block)
        lead = narrated[: line.start]
        part = line.narrated if part is None else part
        if _LOOKS_BACK.search(part) or _DOCUMENT.search(part):
            return True
        if _RETURNS.search(line.narrated):
            return False
        if not line.start and line.block and self._places[line.block - 1][:2] == line.place[:2]:
            lead = self.narration(line.block - 1)[-_CONTEXT:]
            lead = lead[sentence_spans(lead)[-1][0] :] if lead.strip() else ""
            return bool(_OPENS_THE_PAST.search(lead))
        return bool(_LOOKS_BACK.search(lead) or _DOCUMENT.search(lead[-_CONTEXT:]))

    def _lines(self, index: int) -> Iterator[Line]:
        text, narrated = self._texts[index], self.narration(index)
        for start, end in sentence_spans(text):
            yield Line(index, start, self._places[index], text[start:end], narrated[start:end].replace("\n", " "))

    def narration(self, index: int) -> str:
        if index not in self._narrated:
            text = self._texts[index]
            self._narrated[index] = re.sub("[*_]", " ", text) if _ITALIC_DATELINE.fullmatch(text) else own_words(text)
        return self._narrated[index]
