"""Deals every block out to a chapter, a title, or the front or back matter."""

import re
from itertools import groupby, pairwise

from core.manuscript.importing.blocks import Block, Document, Role, is_rule, prose_size
from core.manuscript.importing.labels import Kind, heading_text, is_title_like, read_label
from core.manuscript.importing.manuscript import ImportedChapter, Manuscript
from core.manuscript.importing.starts import NOT_STORY, SUBSTANTIAL, Labels, find_labels, find_starts
from core.manuscript.importing.titles import BOILERPLATE, full_title, subtitles, title_page
from core.text.layout import join_paragraphs

_LICENCE_ABOVE = re.compile(r"\*{3} ?START OF (?:THE|THIS) PROJECT GUTENBERG", re.I)
_LICENCE_BELOW = re.compile(r"(?:\*{3} ?)?END OF (?:THE |THIS )?PROJECT GUTENBERG", re.I)
_SHOWN = 5


def set_licence_aside(blocks: list[Block]) -> None:
    """Project Gutenberg's text has numbered sections of its own, so it goes before headings are looked for."""
    above = next((place for place, block in enumerate(blocks[:200]) if _LICENCE_ABOVE.search(block.text)), -1)
    below = next((place for place, block in enumerate(blocks) if _LICENCE_BELOW.match(block.text)), len(blocks))
    for block in blocks[: above + 1] + blocks[below:]:
        block.role, block.level = Role.ASIDE, 0


def split_document(document: Document, name: str) -> Manuscript:
    """`name` is the title of a book that gives none."""
    if document.is_exported and any(block.level for block in document.blocks):
        return _as_marked(document, name)
    set_licence_aside(document.blocks)
    labels = find_labels(document.blocks)
    starts, notice = find_starts(document.blocks, labels)
    if notice:
        document.notices.append(notice)
    return assemble(document, labels, starts, name)


def assemble(document: Document, labels: Labels, starts: list[int], name: str) -> Manuscript:
    book = _Book(document.blocks, labels, starts)
    opening = book.deal_front(starts[0] if starts else len(document.blocks))
    title, author = title_page(book.front)
    title = document.title or title or document.properties[0] or name
    author = document.author or author or document.properties[1]
    notices = list(document.notices)
    if not starts:
        notices += book.deal_unheaded(opening, title)
    elif opening < starts[0]:
        book.deal_chapter("Opening", opening, starts[0])
        notices.append('The text before the first heading reads as story, so it became a chapter, "Opening".')
    titled = subtitles(document.blocks, labels, starts)
    for start, end in pairwise([*starts, len(document.blocks)]):
        heading = [block.text for block in document.blocks[start : start + 1 + (start in titled)]]
        book.deal_chapter(full_title(*heading), start + len(heading), end, document.blocks[start].level)
    book.back += [Block(part) for part in book.parts]
    if book.empty:
        notices.append(f"Headings with no text under them were set aside: {listing(book.empty)}.")
    if gaps := _gaps(document.blocks, labels, starts):
        notices.append(f"The numbering jumps at {listing(gaps)}. Check that no heading was missed.")
    for side, blocks in (("front", book.front), ("back", book.back)):
        if prose_size(blocks) > 2 * SUBSTANTIAL:
            notices.append(f"Several pages of prose were set aside as {side} matter. Check that none of it is story.")
    front, back = (join_paragraphs(block.text for block in side) for side in (book.front, book.back))
    return Manuscript(title, author, tuple(book.chapters), front, back, tuple(notices))


def _as_marked(document: Document, name: str) -> Manuscript:
    blocks, notices = document.blocks, list(document.notices)
    starts = [place for place, block in enumerate(blocks) if block.level]
    chapters, empty = [], []
    for start, end in pairwise([-1, *starts, len(blocks)]):
        story = [block for block in blocks[start + 1 : end] if block.role is not Role.ASIDE]
        runs = groupby(story, key=lambda block: block.role is Role.BREAK)
        if scenes := [scene for _, run in runs for scene in _without_rules(_scene_text(list(run)))]:
            chapters.append(ImportedChapter(blocks[start].text if start >= 0 else "Opening", tuple(scenes)))
        elif start >= 0:
            empty.append(blocks[start].text)
    if empty:
        notices.append(f"Headings with no text under them were set aside: {listing(empty)}.")
    lines = (block.text for block in blocks if block.role is Role.TEXT and not block.level)
    if typed := [
        line for line in lines if (label := read_label(line)) and label.kind is Kind.CHAPTER and not label.doubtful
    ]:
        notices.append(f"These lines lack the form of the other headings, so they start no chapter: {listing(typed)}.")
    front, back = (
        [block.text for block in side if block.role is Role.ASIDE]
        for side in (blocks[: starts[0]], blocks[starts[0] :])
    )
    title, author = title_page([Block(text) for text in front])
    return Manuscript(
        document.title or title or name,
        document.author or author,
        tuple(chapters),
        join_paragraphs(front),
        join_paragraphs([*back, *empty]),
        tuple(notices),
    )


def listing(names: list[str]) -> str:
    more = f" and {len(names) - _SHOWN:,} more" if len(names) > _SHOWN else ""
    return ", ".join(f'"{name[:60]}"' for name in names[:_SHOWN]) + more


class _Book:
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

    def deal_front(self, end: int) -> int:
        """Deal out what comes before the first heading. Gives the place where unheaded story starts, or `end`."""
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
        self._deal_between(part, story)
        return story

    def deal_unheaded(self, start: int, title: str) -> list[str]:
        pages = [place for place in range(start + 1, len(self._blocks)) if self._blocks[place].new_page]
        for begin, end in pairwise([start, *pages, len(self._blocks)]):
            self.deal_chapter(f"Chapter {len(self.chapters) + 1}" if pages else title, begin, end)
        self.empty.clear()
        if len(self.chapters) > 1:
            return ["No chapter headings were found, so each new page or file starts a chapter."]
        return [
            'No chapter headings were found, so the text is one chapter. Add lines such as "Chapter 2" to split it.'
        ]

    def deal_chapter(self, title: str, start: int, end: int, level: int = 0) -> None:
        stop = next((place for place in range(start, end) if self._ends_story(place, end, level)), end)
        body = self._blocks[start:stop]
        self.back += [block for block in body if block.role is Role.ASIDE]
        if scenes := self._scenes(start, stop):
            epigraph = [text] if (text := _scene_text(self._epigraph)) else []
            self.chapters.append(ImportedChapter(" — ".join([*self.parts, title]), (*epigraph, *scenes)))
            self.parts, self._epigraph = [], []
        else:
            self.empty.append(title)
            self.back += [*self._epigraph, Block(title)]
            self._epigraph = []
        self._deal_between(stop, end)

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
        needed = 0 if first_label and first_label.number == 2 else SUBSTANTIAL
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
        return end - start < 40 and prose_size(self._blocks[start:end]) < SUBSTANTIAL

    def _deal_between(self, start: int, end: int) -> None:
        """What lies between one chapter's story and the next heading: parts, their epigraphs, and matter."""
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
        """A heading or a bare number inside a chapter starts a scene, and stays as its first line."""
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
        return [scene for group in groups for scene in _without_rules(_scene_text(group))]


def _scene_text(blocks: list[Block]) -> str:
    return join_paragraphs(block.text for block in blocks)


def _without_rules(text: str) -> list[str]:
    """A break can hide in a quotation or between the lines of one paragraph."""
    runs = groupby(text.split("\n"), key=lambda line: is_rule(line.strip()))
    return [scene for ruled, lines in runs if not ruled and (scene := "\n".join(lines).strip())]


def _gaps(blocks: list[Block], labels: Labels, starts: list[int]) -> list[str]:
    numbers = [(place, labels[place].number) for place in starts if place in labels]
    counted = [(place, number) for place, number in numbers if number is not None]
    return [
        heading_text(blocks[place].text)
        for (_, previous), (place, number) in pairwise(counted)
        if number not in (1, previous + 1)
    ]
