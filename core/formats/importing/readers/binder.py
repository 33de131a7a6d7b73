"""Make a manuscript of a project's binder: the tree of documents that the author has put in order.

A document at the top is a chapter, and those under it are its scenes. A folder of chapters is a part.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace

from core.formats.importing.blocks import Block, Document, Role, join_blocks, prose_size, scene_texts
from core.formats.importing.detection.assemble import assemble_manuscript
from core.formats.importing.detection.chapter_starts import find_chapter_starts, find_labels, find_worded_headings
from core.formats.importing.detection.labels import ORDER_PREFIX, Kind, heading_text, read_label
from core.formats.importing.detection.titles import full_title
from core.formats.importing.left_out import NOT_IN_A_CHAPTER, PRIVATE, LeftOut
from core.formats.importing.manuscript import ImportedChapter, ImportedLore, Manuscript
from core.languages.note_folders import CHARACTER_NOTES, PLACE_NOTES
from core.text.paragraphs import join_paragraphs, one_line
from core.text.printable import printable
from core.text.words import fold

LINK_REASON = "it is a link, which could lead outside the project. Put the file itself there"
_NOTE_FOLDERS = {
    kind: re.compile(rf"[\W\d_]*(?:(?:main|major|minor|other|supporting) )?(?:{names})\W*", re.I)
    for kind, names in (("Character", CHARACTER_NOTES), ("Location", PLACE_NOTES))
}
_MATTER = (Kind.MATTER, Kind.CONTENTS)
_CHAPTERS = (Kind.CHAPTER, Kind.EXTRA)


def lore_type_of(name: str) -> str:
    """Return the type of the notes in a folder or under a tag with this name, or nothing."""
    return next((kind for kind, names in _NOTE_FOLDERS.items() if names.fullmatch(name[:100])), "")


@dataclass
class BinderItem:
    """A document or a folder of the story."""

    title: str
    blocks: list[Block] = field(default_factory=list)
    children: list["BinderItem"] = field(default_factory=list)
    is_folder: bool = False
    rank: Kind | None = None
    """PART, CHAPTER or MATTER, where the format says so. Otherwise the titles and the tree decide."""

    def __post_init__(self) -> None:
        self.title = one_line(printable(self.title))

    @property
    def kind(self) -> Kind | None:
        """What its rank or else its title says that it is."""
        return self.rank or _kind(ORDER_PREFIX.sub("", self.title))

    def descendants(self) -> Iterator["BinderItem"]:
        """Yield this item and all below it, in reading order."""
        yield self
        for child in self.children:
            yield from child.descendants()


def _kind(text: str) -> Kind | None:
    label = read_label(text) if text else None
    return label.kind if label else None


class ProjectImport:
    """Collects what a project's reader finds, and makes the manuscript."""

    def __init__(self, title: str, author: str = "") -> None:
        self._title, self._author = one_line(printable(title)) or "Untitled", one_line(printable(author))
        self._chapters: list[ImportedChapter] = []
        self._front: list[str] = []
        self._back: list[str] = []
        self._notes: list[str] = []
        self._parts: list[str] = []
        self._epigraphs: list[str] = []
        self._left_out: list[LeftOut] = []
        self._lore: list[ImportedLore] = []
        self.notices: list[str] = []

    def leave_out(self, what: str, reason: str, text: str = "") -> None:
        """Keep text out of the book, with a reason for the report."""
        self._left_out.append(LeftOut(what, reason, text))

    def leave_out_remark(self, what: str, title: str, text: str) -> None:
        """Leave out a comment or the like. The report has one line for each kind, not for each document."""
        if text.strip():
            self.leave_out(what, PRIVATE, f"{title}:\n{text.strip()}")

    def add_footnotes(self, texts: list[str]) -> None:
        """Set footnotes aside for the back matter."""
        self._notes += filter(None, map(str.strip, texts))

    def take_blocks(self, title: str, document: Document) -> list[Block]:
        """Return a document's blocks, and take over what its reader left out and had to say."""
        for item in document.left_out:
            reason = PRIVATE if item.reason == NOT_IN_A_CHAPTER else item.reason
            self.leave_out(item.what, reason, f"{title}:\n{item.text}")
        self.notices += document.notices
        return document.blocks

    def add_lore(self, kind: str, title: str, blocks: list[Block], aliases: tuple[str, ...] = ()) -> None:
        """Make a lore entry of a note. A first line that repeats its title is not needed twice."""
        title = one_line(printable(title)) or "Untitled"
        self._back += (block.text for block in blocks if block.role is Role.ASIDE)
        blocks = [block for block in blocks if block.role is not Role.ASIDE]
        if blocks and fold(heading_text(blocks[0].text)) == fold(title):
            blocks = blocks[1:]
        lines = ("* * *" if each.role is Role.BREAK else f"{'#' * each.level} {each.text}".strip() for each in blocks)
        others = tuple(alias for alias in dict.fromkeys(aliases) if alias and fold(alias) != fold(title))
        self._lore.append(ImportedLore(kind, title, others, join_paragraphs(lines)))

    def manuscript(self, items: list[BinderItem]) -> Manuscript:
        """Make the chapters of the story's items, and return all that was collected."""
        story = [place for place, item in enumerate(items) if item.kind not in _MATTER]
        for place, item in enumerate(items):
            # "Notes" is a fair name for a chapter, where story comes before and after it.
            if not item.rank and item.kind in _MATTER:
                item.rank = Kind.CHAPTER if not story or story[0] < place < story[-1] else Kind.MATTER
        self._add_all(items, is_alone=len(story) == 1)
        back = [*self._back, *self._parts, *self._epigraphs]
        if self._notes:
            back += ["Footnotes", *self._notes]
            self.notices.append("The footnotes are in the back matter.")
        return Manuscript(
            self._title,
            self._author,
            tuple(self._chapters),
            join_paragraphs(self._front),
            join_paragraphs(back),
            tuple(dict.fromkeys(self.notices)),
            left_out=tuple(self._left_out),
            lore=tuple(self._lore),
        )

    def _add_all(self, items: list[BinderItem], *, is_alone: bool = False) -> None:
        for item in _with_loose_scenes(items):
            if item.rank is Kind.MATTER:
                self._add_matter(item)
            elif _is_part(item):
                self._parts.append(self._take_title(item))
                self._epigraphs += self._scenes(item.blocks)
                self._add_all(item.children)
            elif item.children or item.rank or not self._add_several(item, is_alone):
                self._add_chapter(item)

    def _add_matter(self, item: BinderItem) -> None:
        for each in item.descendants():
            is_headed = not each.title or (each.blocks and fold(heading_text(each.blocks[0].text)) == fold(each.title))
            (self._back if self._chapters else self._front).append(
                join_paragraphs(["" if is_headed else each.title, join_blocks(each.blocks)])
            )

    def _add_several(self, item: BinderItem, is_alone: bool) -> bool:
        """Split a document that holds several chapters as a file is split. Return false if it holds one."""
        blocks = [replace(block) for block in item.blocks]
        labels = find_labels(blocks)
        if not is_alone and len(find_worded_headings(blocks, labels)) < 2:
            return False
        starts, notice = find_chapter_starts(blocks, labels)
        if len(starts) < 2:
            return False
        piece = assemble_manuscript(Document(blocks), labels, starts, item.title)
        (self._back if self._chapters else self._front).append(piece.front_matter)
        for chapter in piece.chapters:
            self._append(chapter.title, list(chapter.scenes))
        self._back.append(piece.back_matter)
        self._left_out += piece.left_out
        self.notices += filter(None, [notice, *piece.notices])
        self.leave_out_title(item.title)
        return True

    def _add_chapter(self, item: BinderItem) -> None:
        own = item.title
        title = self._take_title(item)
        scenes = [scene for each in item.descendants() for scene in self._scenes(each.blocks)]
        for each in item.descendants():
            self.leave_out_title("" if each is item else each.title)
        if scenes:
            self._append(title or f"Chapter {len(self._chapters) + 1}", scenes)
        elif title:
            self.leave_out(f'"{own or title}"', "it has no text to compile", title)

    def _append(self, title: str, scenes: list[str]) -> None:
        title = " — ".join(filter(None, [*self._parts, title]))
        self._chapters.append(ImportedChapter(title, (*self._epigraphs, *scenes)))
        self._parts, self._epigraphs = [], []

    def _take_title(self, item: BinderItem) -> str:
        """Return a chapter's or a part's title. A heading that its text opens with becomes the title, or part of it."""
        if item.rank or not item.blocks or not (printed := _printed_heading(item)):
            return item.title
        del item.blocks[0]
        label, own = read_label(printed), read_label(item.title)
        if fold(item.title) in fold(printed):
            return printed
        if own and own.kind in (Kind.CHAPTER, Kind.PART) and not own.words and not label:
            return full_title(item.title, printed)
        if label and not label.words and not own:
            return full_title(printed, item.title)
        self.leave_out_title(item.title)
        return printed

    def leave_out_title(self, title: str) -> None:
        """Leave out the name that a document has in the project, where no chapter takes it as its title."""
        if title:
            self.leave_out("The names of scenes and documents", "they only label the project's files", title)

    def _scenes(self, blocks: list[Block]) -> list[str]:
        """Split a document into scenes. A heading starts one, and stays as its first line."""
        self._back += (block.text for block in blocks if block.role is Role.ASIDE)
        groups: list[list[Block]] = [[]]
        for block in blocks:
            if block.role is Role.BREAK or (block.level and groups[-1] and not groups[-1][-1].level):
                groups.append([])
            if block.role in (Role.TEXT, Role.QUOTED):
                groups[-1].append(block)
        return [scene for group in groups for scene in scene_texts(group)]


def _printed_heading(item: BinderItem) -> str:
    """Return the heading that an item's text opens with, if any."""
    if not item.blocks or (first := item.blocks[0]).role is not Role.TEXT:
        return ""
    label = read_label(first.text)
    is_label = label and not label.doubtful and label.kind in (*_CHAPTERS, Kind.PART)
    is_title = not first.is_prose and fold(heading_text(first.text)) == fold(item.title)
    return full_title(first.text) if first.level or is_label or is_title else ""


def _is_part(item: BinderItem) -> bool:
    if item.rank or item.kind in _CHAPTERS:
        return item.rank is Kind.PART
    if not item.children:
        return item.kind is Kind.PART and len(join_blocks(item.blocks)) < 300 and not prose_size(item.blocks)
    chapters = sum(child.kind in _CHAPTERS or _kind(_printed_heading(child)) is Kind.CHAPTER for child in item.children)
    holds_groups = any(child.children and (child.is_folder or not item.blocks) for child in item.children)
    return item.kind is Kind.PART or holds_groups or 2 * chapters > len(item.children)


def _with_loose_scenes(items: list[BinderItem]) -> list[BinderItem]:
    """In a flat list, put the unheaded documents under the one that only marks, or prints, a chapter's start."""
    prints = [_kind(_printed_heading(item)) is Kind.CHAPTER and item.kind is not Kind.CHAPTER for item in items]
    is_habit = sum(prints) > 1
    kept: list[BinderItem] = []
    is_open = False
    for item, is_printed in zip(items, prints, strict=True):
        is_leaf = not (item.children or item.rank)
        if is_open and is_leaf and {item.kind, _kind(_printed_heading(item))}.isdisjoint((*_CHAPTERS, Kind.PART)):
            kept[-1].children.append(item)
        else:
            kept.append(item)
            is_open = is_leaf and ((item.kind is Kind.CHAPTER and not item.blocks) or (is_printed and is_habit))
    return kept
