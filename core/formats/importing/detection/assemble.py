"""Put every block in a chapter, a title, or the front or back matter."""

from itertools import pairwise

from core.formats.importing.blocks import (
    CHAPTER_SIZED,
    Block,
    Document,
    Role,
    block_comments,
    join_blocks,
    prose_size,
    scene_texts,
)
from core.formats.importing.detection.after_the_end import leave_out_after_the_end
from core.formats.importing.detection.labels import NOT_STORY, Kind, Labels, heading_text, is_title_like
from core.formats.importing.detection.titles import BOILERPLATE, find_subtitles, full_title, title_page
from core.formats.importing.manuscript import ImportedChapter, Manuscript, list_names

ONE_CHAPTER = 'No chapter headings were found, so the text is one chapter. Add lines such as "Chapter 2" to split it.'


def assemble_manuscript(document: Document, labels: Labels, starts: list[int], name: str) -> Manuscript:
    """Make a manuscript whose chapters begin at `starts`. `name` is the title of a book that gives none."""
    labels, starts = leave_out_after_the_end(document, labels, starts)
    book = _Assembler(document.blocks, labels, starts)
    opening = book.add_front(starts[0] if starts else len(document.blocks))
    title, author = title_page(book.front)
    title = document.title or title or document.properties[0] or name
    author = document.author or author or document.properties[1]
    notices = list(document.notices)
    if not starts:
        notices += book.add_unheaded(opening, title)
    elif opening < starts[0]:
        book.add_chapter("Opening", opening, starts[0])
        notices.append('The text before the first heading reads as story, so it became a chapter, "Opening".')
    titled = find_subtitles(document.blocks, labels, starts)
    for start, end in pairwise([*starts, len(document.blocks)]):
        heading = [block.text for block in document.blocks[start : start + 1 + (start in titled)]]
        book.add_chapter(full_title(*heading), start + len(heading), end, len(heading))
    book.back += [Block(part) for part in book.parts]
    if book.empty:
        notices.append(f"Headings with no text under them were set aside: {list_names(book.empty)}.")
    if gaps := _gaps(document.blocks, labels, starts):
        notices.append(f"The numbering jumps at {list_names(gaps)}. Check that no heading was missed.")
    if unnumbered := _beyond_the_numbers(document.blocks, labels, starts):
        notices.append(f"These have no number, and were taken as chapters: {list_names(unnumbered)}.")
    if between := _between_the_numbers(document.blocks, labels, starts):
        notices.append(
            f"These stand between numbered chapters, and were taken as chapters too: {list_names(between)}. "
            "To keep one within the chapter before it, make it a lesser heading."
        )
    for side, blocks in (("front", book.front), ("back", book.back)):
        if prose_size(blocks) > 2 * CHAPTER_SIZED:
            notices.append(f"Several pages of prose were set aside as {side} matter. Check that none of it is story.")
    front, back = join_blocks(book.front), join_blocks(book.back)
    return Manuscript(
        title, author, tuple(book.chapters), front, back, tuple(notices), left_out=tuple(document.left_out)
    )


class _Assembler:
    """Collects the chapters and the front and back matter. A `place` is an index into the blocks."""

    def __init__(self, blocks: list[Block], labels: Labels, starts: list[int]) -> None:
        self._blocks, self._labels, self._starts = blocks, labels, starts
        self._level = min((blocks[place].level for place in starts if blocks[place].level), default=0)
        self._epigraph: list[Block] = []
        self.parts: list[str] = []
        """Headings of parts that wait for their first chapter."""
        self.chapters: list[ImportedChapter] = []
        self.front: list[Block] = []
        self.back: list[Block] = []
        self.empty: list[str] = []

    def add_front(self, end: int) -> int:
        """Add what comes before the first heading. Return the place where unheaded story starts, or `end`."""
        story = self._unheaded_story(end)
        part = story
        if self._starts and story == end:
            for place in range(end - 1, max(-1, end - 9), -1):
                kind = self._kind(place)
                if kind is Kind.PART and (part == end or self._is_nearer_rank(place, part)):
                    part = place
                elif kind or self._blocks[place].role is Role.QUOTED:
                    break
            if part == end and end and self._is_unnumbered_part(end - 1):
                part = end - 1
        self.front += self._blocks[:part]
        self._add_between(part, story)
        return story

    def add_unheaded(self, start: int, title: str) -> list[str]:
        """Add a book with no headings as one chapter for each page or file, and return a notice."""
        pages = [place for place in range(start + 1, len(self._blocks)) if self._blocks[place].new_page]
        for begin, end in pairwise([start, *pages, len(self._blocks)]):
            self.add_chapter(f"Chapter {len(self.chapters) + 1}" if pages else title, begin, end)
        self.empty.clear()
        if len(self.chapters) > 1:
            return ["No chapter headings were found, so each new page or file starts a chapter."]
        return [ONE_CHAPTER]

    def add_chapter(self, title: str, start: int, end: int, heading_blocks: int = 0) -> None:
        """Add these blocks as a chapter, up to where its story ends. One with no text is set aside."""
        heading = self._blocks[start - heading_blocks : start]
        level = heading[0].level if heading else 0
        stop = next((place for place in range(start, end) if self._ends_story(place, end, level)), end)
        body = self._blocks[start:stop]
        self.back += [block for block in body if block.role is Role.ASIDE]
        if scenes := self._scenes(start, stop):
            epigraph = [text] if (text := join_blocks(self._epigraph)) else []
            comments = block_comments(heading, [*self._epigraph, *body])
            self.chapters.append(ImportedChapter(" — ".join([*self.parts, title]), (*epigraph, *scenes), comments))
            self.parts, self._epigraph = [], []
        else:
            self.empty.append(title)
            self.back += [*self._epigraph, Block(title)]
            self._epigraph = []
        self._add_between(stop, end)

    def _kind(self, place: int) -> Kind | None:
        label = self._labels.get(place)
        return label.kind if label and (self._blocks[place].level or not label.doubtful) else None

    def _is_nearer_rank(self, outer: int, inner: int) -> bool:
        """A volume directly above a part, and not the last part of a table of contents above the first real one."""
        words = [heading_text(self._blocks[place].text).lower()[:3] for place in (outer, inner)]
        return inner - outer <= 2 and words[0] != words[1]

    def _is_unnumbered_part(self, place: int) -> bool:
        level = self._blocks[place].level
        if not 0 < level < self._level or self._kind(place):
            return False
        later = range(place + 1, self._starts[-1])
        return any(self._blocks[at].level == level and not self._kind(at) for at in later)

    def _is_part(self, place: int) -> bool:
        kind = self._kind(place)
        return kind is Kind.PART or (kind is None and 0 < self._blocks[place].level < self._level)

    def _unheaded_story(self, end: int) -> int:
        blocks = self._blocks
        start, under_matter = 0, False
        for place in range(end):
            block, kind = blocks[place], self._kind(place)
            if self._starts and kind in (*NOT_STORY, Kind.PART):
                start, under_matter = place + 1, True
            elif not under_matter and place - start < 12 and len(block.text) < 600 and BOILERPLATE.search(block.text):
                start = place + 1
        if not self._starts:
            text = [place for place in range(start, end) if blocks[place].role in (Role.TEXT, Role.QUOTED)]
            first = next((place for place in text[:6] if not is_title_like(heading_text(blocks[place].text))), None)
            return first if first is not None else text[0] if text else 0
        first_label = self._labels.get(self._starts[0])
        needed = 0 if first_label and first_label.number == 2 else CHAPTER_SIZED
        if under_matter or prose_size(blocks[start:end]) <= needed:
            return end
        return next(place for place in range(start, end) if blocks[place].is_prose)

    def _ends_story(self, place: int, end: int, level: int) -> bool:
        block = self._blocks[place]
        if not block.level and place not in self._labels:
            return False
        kind, last = self._kind(place), end == len(self._blocks)
        if kind in NOT_STORY and block.level and (last or block.level <= level):
            return True
        if kind is Kind.END:
            return last or self._is_brief(place, end)
        if kind in NOT_STORY:
            return last and bool(self._starts or place > end / 2) and not self._blocks[place - 1].text.endswith(":")
        if not self._is_part(place):
            return False
        return not last and self._is_brief(place, end) if kind else True

    def _is_brief(self, start: int, end: int) -> bool:
        return end - start < 40 and prose_size(self._blocks[start:end]) < CHAPTER_SIZED

    def _add_between(self, start: int, end: int) -> None:
        """Add what lies between one chapter's story and the next heading: parts, their epigraphs, and matter."""
        side = self.back if self.chapters else self.front
        last = end == len(self._blocks)
        in_part, closed = False, False
        place = start
        while place < end:
            block, label = self._blocks[place], self._labels.get(place)
            if self._is_part(place) and not last:
                following = self._blocks[place + 1]
                named = (
                    bool(label and not label.words) and place + 1 < end and not closed and place + 1 not in self._labels
                )
                named = named and following.role is Role.TEXT and is_title_like(heading_text(following.text))
                self.parts.append(full_title(block.text, following.text if named else ""))
                in_part, place = True, place + named
            elif self._kind(place) in NOT_STORY:
                in_part, closed = False, closed or self._kind(place) is Kind.END
                side.append(block)
            elif in_part and not closed and block.role is not Role.ASIDE and not BOILERPLATE.search(block.text):
                self._epigraph.append(block)
            else:
                side.append(block)
            place += 1

    def _scenes(self, start: int, end: int) -> list[str]:
        """Split a chapter into scenes. A heading or a bare number starts one, and stays as its first line."""
        numbers = [
            place
            for place in range(start, end)
            if (label := self._labels.get(place)) and label.kind is Kind.NUMBER and not label.words
        ]
        counted = [self._labels[place].number for place in numbers] == list(range(1, len(numbers) + 1))
        sections = set(numbers) if counted and len(numbers) > 1 else set()
        groups: list[list[Block]] = [[]]
        for place in range(start, end):
            block = self._blocks[place]
            opens = (block.level or place in sections) and groups[-1] and not groups[-1][-1].level
            if block.role is Role.BREAK or opens:
                groups.append([])
            if block.role in (Role.TEXT, Role.QUOTED):
                groups[-1].append(block)
        return [scene for group in groups for scene in scene_texts(group)]


def _beyond_the_numbers(blocks: list[Block], labels: Labels, starts: list[int]) -> list[str]:
    """Unknown headings before and after a book's numbered chapters, which may be front or back matter."""
    numbered = [place for place in starts if place in labels and labels[place].number is not None]
    if 2 * len(numbered) <= len(starts):
        return []
    beyond = (place for place in starts if place not in labels and not numbered[0] < place < numbered[-1])
    return [heading_text(blocks[place].text) for place in beyond]


def _between_the_numbers(blocks: list[Block], labels: Labels, starts: list[int]) -> list[str]:
    """Unknown headings among numbered chapters, which may be interludes or the titles of stories within the story."""
    numbered = [place for place in starts if place in labels and labels[place].number is not None]
    if 2 * len(numbered) <= len(starts):
        return []
    return [heading_text(blocks[at].text) for at in starts if at not in labels and numbered[0] < at < numbered[-1]]


def _gaps(blocks: list[Block], labels: Labels, starts: list[int]) -> list[str]:
    numbers = [(place, labels[place].number) for place in starts if place in labels]
    counted = [(place, number) for place, number in numbers if number is not None]
    return [
        heading_text(blocks[place].text)
        for (_, previous), (place, number) in pairwise(counted)
        if number not in (1, previous + 1)
    ]
