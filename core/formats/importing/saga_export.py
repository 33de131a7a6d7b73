"""Read back a novel that SAGA exported, by the marks that the export left, with no chapter detection.

A chapter may be called "Notes" and a paragraph may read "Chapter 9". The marks are in files that authors keep, and so
never change.
"""

import re
import unicodedata
from itertools import groupby, pairwise

from core.formats.importing.blocks import Block, Document, Role, block_comments, is_rule, scene_break, scene_texts
from core.formats.importing.detection.labels import Kind, read_label
from core.formats.importing.detection.titles import title_page
from core.formats.importing.manuscript import ImportedChapter, Manuscript, list_names
from core.formats.importing.readers.comments import read_around_comments
from core.formats.markup import read_runs, write_runs
from core.text.paragraphs import join_paragraphs, one_line, paragraphs
from core.text.printable import printable

GENERATOR = "SAGA"
FRONT_MARK, CHAPTERS_MARK, BACK_MARK = (
    f"<!-- SAGA: {name} -->" for name in ("front matter", "chapters", "back matter")
)
SECTION_GAP = "\n\n\n\n"
TITLE_PAGE_STYLE, BREAK_STYLE = "Title Page", "Scene Break"
MATTER_HEADING_STYLE, MATTER_STYLE = "SAGA Matter Heading", "SAGA Matter Text"

_KEPT = "\ufdd2\\"
"""Put before the export's own marks, so that they are not taken for the author's comments."""
_ESCAPE = re.compile(r"\\([\\<`\]&~#>|+=.)\n-])")
_TITLE_PAGE = re.compile(r"(=+)\n(.+)\n\1(?:\n(.+))?\n{4}")
_HEADING = re.compile(r"((?:.+\n)?(.+))\n(=+|-+)\n\n")


def underline(title: str, mark: str) -> str:
    """Make the line that goes under a heading in a plain text export."""
    return mark * min(100, sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in title))


def chapter_heading(text: str) -> Block:
    """Make a chapter's heading, without the line of the number that the export put above the title."""
    label, _, title = text.strip().partition("\n")
    found = read_label(label)
    return Block(one_line(title if title and found and not found.words else text), level=1)


def matter_heading(text: str) -> Block:
    """Make a heading of front or back matter, marked with # so that it is exported again."""
    return Block(f"# {one_line(text)}", Role.ASIDE)


def paragraph(text: str, role: Role) -> Block:
    """Make a block of a paragraph, or of a scene break."""
    if is_rule(text):
        return scene_break() if role is Role.TEXT else Block("* * *", role)
    return Block(text, role)


def read_text_export(text: str) -> Document | None:
    """Read Markdown or plain text that SAGA exported. Return None for any other text."""
    if not text.startswith("=") and CHAPTERS_MARK not in text:
        return None
    text = "\n".join(line.rstrip() for line in printable(text).split("\n"))
    if f"\n{CHAPTERS_MARK}\n" not in text:
        return _read_text(text)
    for mark in (FRONT_MARK, CHAPTERS_MARK, BACK_MARK):
        text = text.replace(f"\n{mark}\n", f"\n{_KEPT}{mark}\n")
    return read_around_comments(text, _read_markdown)


def _read_markdown(text: str) -> Document:
    document, role = Document([], is_exported=True), Role.ASIDE
    for source in paragraphs(document.accept_revisions(text)):
        piece = _ESCAPE.sub(r"\1", source)
        if "\\" in piece:
            piece = write_runs(read_runs(piece))
        if (mark := source.removeprefix(_KEPT)) in (FRONT_MARK, CHAPTERS_MARK, BACK_MARK):
            role = Role.TEXT if mark == CHAPTERS_MARK else Role.ASIDE
        elif source.startswith("# ") and not document.blocks:
            document.title = one_line(piece[2:])
            document.blocks.append(Block(document.title, Role.ASIDE))
        elif re.match(r"##?\s+\S", source):
            title, _, rest = piece.split(maxsplit=1)[1].partition("\n")
            document.blocks.append(chapter_heading(title) if role is Role.TEXT else matter_heading(title))
            document.blocks += [paragraph(rest, role)] if rest else []
        else:
            document.blocks.append(paragraph(piece, role))
    return document


def _read_text(text: str) -> Document | None:
    page = _TITLE_PAGE.match(text)
    if not page or page[1] != underline(page[2], "="):
        return None
    blocks = [Block(line, Role.ASIDE) for line in (page[2], page[3]) if line]
    role = Role.ASIDE
    for section in text[page.end() :].split(SECTION_GAP):
        heading = _HEADING.match(section.lstrip("\n"))
        if heading:
            role = Role.TEXT if heading[3][0] == "=" else Role.ASIDE
            blocks.append(chapter_heading(heading[1]) if role is Role.TEXT else matter_heading(heading[1]))
            section = section.lstrip("\n")[heading.end() :]
        blocks += [paragraph(piece, role) for piece in paragraphs(section)]
    return Document(blocks, page[2], is_exported=True)


def split_export(document: Document, name: str) -> Manuscript:
    """Make a manuscript with a chapter for each heading. `name` is the title of a book that gives none."""
    blocks, notices = document.blocks, list(document.notices)
    starts = [place for place, block in enumerate(blocks) if block.level]
    chapters, empty = [], []
    for start, end in pairwise([-1, *starts, len(blocks)]):
        story = [block for block in blocks[start + 1 : end] if block.role is not Role.ASIDE]
        runs = groupby(story, key=lambda block: block.role is Role.BREAK)
        if scenes := [scene for _, run in runs for scene in scene_texts(list(run))]:
            comments = block_comments(blocks[max(start, 0) : start + 1], story)
            chapters.append(ImportedChapter(blocks[start].text if start >= 0 else "Opening", tuple(scenes), comments))
        elif start >= 0:
            empty.append(blocks[start].text)
    if empty:
        notices.append(f"Headings with no text under them were set aside: {list_names(empty)}.")
    lines = (block.text for block in blocks if block.role is Role.TEXT and not block.level)
    if typed := [
        line for line in lines if (label := read_label(line)) and label.kind is Kind.CHAPTER and not label.doubtful
    ]:
        notices.append(
            f"These lines lack the form of the other headings, so they start no chapter: {list_names(typed)}. "
            "To split there, give them that form and import again."
        )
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
        left_out=tuple(document.left_out),
    )
