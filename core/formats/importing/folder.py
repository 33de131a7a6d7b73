"""Import a folder of chapter files. A folder inside it is a part, or a chapter whose files are scenes."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import dropwhile, groupby
from pathlib import Path

from core.errors import InputError
from core.formats.importing.blocks import (
    CHAPTER_SIZED,
    Block,
    Document,
    Encoding,
    Role,
    block_comments,
    is_rule,
    prose_size,
)
from core.formats.importing.comment_places import Comment, join_comments
from core.formats.importing.detection.assemble import assemble_manuscript
from core.formats.importing.detection.chapter_starts import find_chapter_starts, find_labels, find_worded_headings
from core.formats.importing.detection.false_chapters import keep_as_text, leave_outlines_out, mark_inner_stories
from core.formats.importing.detection.labels import (
    NOT_STORY,
    Kind,
    Labels,
    heading_text,
    is_title_cased,
    is_title_like,
    read_label,
)
from core.formats.importing.detection.titles import title_page
from core.formats.importing.file_names import (
    are_unnumbered,
    chapter_number,
    chapter_place,
    display_name,
    is_chapters_folder,
    label_of_name,
    sort_key,
    title_of_name,
)
from core.formats.importing.folder_files import FolderFile, FolderListing
from core.formats.importing.folder_selection import find_non_chapters
from core.formats.importing.left_out import LeftOut
from core.formats.importing.manuscript import ImportedChapter, Manuscript, list_names
from core.formats.importing.readers.comments import read_around_comments
from core.formats.importing.readers.source_file import NotTextError, SourceFile
from core.formats.importing.readers.unwrap import measure_layout
from core.formats.revision_marks import accept_revisions
from core.story.chapter import render_chapter, split_chapter
from core.story.plan import MAX_CHAPTERS
from core.text.comments import front_matter_end, without_comments
from core.text.paragraphs import join_paragraphs, paragraphs
from core.text.printable import printable

_OWN_NAME = re.compile(r"chapter_\d{3,}\.md")


@dataclass
class _FolderImport:
    """What the files have given so far."""

    named_encoding: str | None
    encodings: list[Encoding | None] = field(default_factory=list)
    chapters: list[ImportedChapter] = field(default_factory=list)
    front: list[str] = field(default_factory=list)
    back: list[str] = field(default_factory=list)
    notices: list[str] = field(default_factory=list)
    left_out: list[LeftOut] = field(default_factory=list)
    parts: list[str] = field(default_factory=list)

    def set_aside(self, text: str) -> None:
        """Add text to the front matter, or to the back matter once there is a chapter."""
        (self.back if self.chapters else self.front).append(text)

    def add(self, chapter: ImportedChapter) -> None:
        """Add a chapter, with the names of the parts that it opens in its title."""
        self.chapters.append(replace(chapter, title=" — ".join([*self.parts, chapter.title])))
        self.parts = []


def read_folder(folder: Path, encoding: str | None) -> Manuscript:
    """Read the files in the order of their names, and join them into one manuscript."""
    listing = FolderListing(folder, encoding)
    if len(listing.files) > MAX_CHAPTERS < len({chapter_number(file.path.stem) for file in listing.files} - {None}):
        raise InputError(f"{folder} has more than the limit of {MAX_CHAPTERS:,} chapters. Import it as several books.")
    state = _FolderImport(encoding, left_out=listing.passed_over)
    reasons = find_non_chapters(listing.files, folder)
    state.left_out += (file.left_out(reasons[file]) for file in listing.files if file in reasons)
    chosen = {file.path: file for file in listing.files if file not in reasons}
    files = list(chosen)
    several_folders = len({path.parent for path, _ in _chapter_files(files, folder)}) > 1
    seen = {folder}
    for path, scenes in _chapter_files(files, folder):
        for parent in reversed(path.relative_to(folder).parents):
            if folder / parent not in seen and several_folders and not is_chapters_folder(parent.name):
                state.parts.append(title_of_name(parent.name))
            seen.add(folder / parent)
        if scenes:
            _read_scenes(path, [chosen[scene] for scene in scenes], state)
        else:
            _read_file(chosen[path], state)
    if len(files) > 1 and not several_folders and are_unnumbered(files):
        _order_by_headings(state, files)
    if repeated := _repeated(files):
        state.notices.append(f"These may be drafts of one chapter, and all were taken: {list_names(repeated)}.")
    front, back = join_paragraphs(state.front), join_paragraphs([*state.back, *state.parts])
    title, author = title_page([Block(text) for text in front.split("\n\n", 60)[:60] if text])
    title = title or display_name(folder.resolve().name) or "Untitled"
    notices = tuple(dict.fromkeys(state.notices))
    manuscript = Manuscript(title, author, tuple(state.chapters), front, back, notices, left_out=tuple(state.left_out))
    return manuscript.with_encodings(state.encodings)


def _chapter_files(files: list[Path], folder: Path) -> Iterator[tuple[Path, list[Path]]]:
    """Each file, or else a folder that is named as a chapter, with the files of its scenes."""
    for parent, group in groupby(files, key=lambda path: path.parent):
        if parent != folder and chapter_number(parent.name) is not None:
            yield parent, list(group)
        else:
            yield from ((path, []) for path in group)


def _order_by_headings(state: _FolderImport, files: list[Path]) -> None:
    """Sort the chapters by their headings' numbers, for files whose names have none."""
    if len(state.chapters) <= len(files) and all(read_label(chapter.title) for chapter in state.chapters):
        state.chapters.sort(key=lambda chapter: sort_key(chapter.title))
    else:
        state.notices.append("The files were read in alphabetical order. Start their names with numbers to change it.")


def _repeated(files: list[Path]) -> list[str]:
    """Files side by side that have one chapter number, or one name in two formats."""
    keys = [(path.parent, chapter_place(path.stem) or path.stem) for path in files]
    counts = Counter(keys)
    return [display_name(path.name) for path, key in zip(files, keys, strict=True) if counts[key] > 1]


def _read_scenes(folder: Path, files: list[FolderFile], state: _FolderImport) -> None:
    """Add one chapter whose scenes are these files. A scene keeps a title only if its file prints one."""
    own = _FolderImport(state.named_encoding, state.encodings, notices=state.notices, left_out=state.left_out)
    title, scenes = title_of_name(folder.name), []
    comments: list[tuple[str, tuple[Comment, ...]]] = []
    for file in files:
        _read_file(file, own)
        for piece in own.chapters:
            printed = "" if piece.title in (title, title_of_name(file.path.stem)) else piece.title
            scenes += [join_paragraphs([printed, piece.scenes[0]]), *piece.scenes[1:]]
            comments += [(printed, ()), ("".join(piece.scenes), piece.comments)]
            if piece.header:
                state.left_out.append(
                    LeftOut(f"The YAML header in {file.name}", "it is not part of the story", piece.header)
                )
        own.chapters.clear()
    if scenes:
        state.add(ImportedChapter(title, tuple(scenes), join_comments(comments)))
    state.back += own.front + own.back


def _read_file(file: FolderFile, state: _FolderImport) -> None:
    document = file.document
    if isinstance(file.error, NotTextError):
        state.left_out.append(LeftOut(file.name, "it is not text. If it is story, save it as DOCX or plain text"))
    elif file.error:
        raise file.error
    elif chapter := _own_chapter(file.path, state):
        state.add(chapter)
    else:
        state.encodings.append(document.encoding)
        known, first = len(state.left_out), len(state.chapters)
        header, document.blocks = document.header, document.blocks[bool(document.header) :]
        _read_document(file.path, document, state)
        state.left_out += document.left_out
        if header and len(state.chapters) > first and front_matter_end(header):
            state.chapters[first] = replace(state.chapters[first], header=header)
        elif header:
            state.left_out.append(LeftOut("The YAML header", "it is not part of the story", header))
        state.left_out[known:] = (replace(item, what=f"{item.what} in {file.name}") for item in state.left_out[known:])


def _read_document(path: Path, document: Document, state: _FolderImport) -> None:
    """Add a file's blocks as chapters, as a part's heading, or as front or back matter."""
    leave_outlines_out(document)
    blocks, name = document.blocks, title_of_name(path.stem)
    text = [place for place, block in enumerate(blocks) if block.text and block.role is not Role.ASIDE]
    if not any(block.text for block in blocks):
        state.notices.append(f'"{display_name(path.name)}" has no text, so it makes no chapter.')
        return
    named = label_of_name(name)
    headed = read_label(blocks[text[0]].text) if text else None
    is_chapter = bool(headed and headed.kind in (Kind.CHAPTER, Kind.EXTRA)) or bool(
        named and named.kind is Kind.CHAPTER
    )
    kinds = {label.kind for label in (named, headed) if label}
    is_last_chapter = Kind.END in kinds and prose_size(blocks) >= CHAPTER_SIZED
    if not text or not (kinds.isdisjoint(NOT_STORY) or is_chapter or is_last_chapter):
        state.set_aside(join_paragraphs(block.text for block in blocks))
        state.notices.append(f'"{display_name(path.name)}" was set aside as front or back matter.')
        return
    if headed and headed.kind is Kind.PART and len(text) < 3 and not prose_size(blocks):
        state.parts.append(" ".join(heading_text(block.text) for block in blocks if block.text))
        return
    labels = find_labels(blocks)
    state.notices += mark_inner_stories(blocks, labels)
    if (number := chapter_number(path.stem)) is not None:
        state.notices += keep_as_text(blocks, labels, _inner_headings(blocks, labels, text, number))
    starts = _starts(blocks, labels, text)
    if not starts:
        document = replace(document, blocks=[Block(document.title or name), *blocks])
        labels, starts = {place + 1: label for place, label in labels.items()}, [0]
    _add(state, document, labels, starts)


def _inner_headings(blocks: list[Block], labels: Labels, text: list[int], number: int) -> list[int]:
    """A file that is named as one chapter holds another only under a heading with a later number."""
    first = labels.get(text[0])
    number = first.number if first and first.number is not None else number
    body = list(dropwhile(lambda place: not blocks[place].is_prose, text))
    if any(labels[place].kind is Kind.PART for place in body if place in labels):
        return []
    chapters = [place for place in body if place in labels and labels[place].kind is Kind.CHAPTER]
    restarts = chapters and (labels[chapters[0]].number or number) < number
    titles = [place for place in body if place not in labels and 0 < blocks[place].level <= blocks[text[0]].level]
    return sorted([*titles, *(chapters if restarts else ())])


def _add(state: _FolderImport, document: Document, labels: Labels, starts: list[int]) -> None:
    piece = assemble_manuscript(document, labels, starts, "")
    state.set_aside(piece.front_matter)
    for chapter in piece.chapters:
        state.add(chapter)
    state.set_aside(piece.back_matter)
    state.notices += piece.notices


def _starts(blocks: list[Block], labels: Labels, text: list[int]) -> list[int]:
    """Find where chapters start in a file. It is one chapter, unless it has several headings of that rank."""
    first, worded = blocks[text[0]], find_worded_headings(blocks, labels)
    if len(worded) > 1 or (first.level and sum(block.level == first.level for block in blocks) > 1):
        starts = find_chapter_starts(blocks, labels)[0]
        if len(worded) > 1 or first.level == 1:
            return starts
    if worded and not prose_size(blocks[: worded[0]]):
        return worded
    title = heading_text(first.text)
    is_title = len(text) > 1 and is_title_like(title) and (is_title_cased(title) or not title.isascii())
    is_label = text[0] in labels and not labels[text[0]].doubtful
    return text[:1] if first.level or is_label or (is_title and "\n" not in first.text) else []


def _own_chapter(path: Path, state: _FolderImport) -> ImportedChapter | None:
    """Read a chapter file that SAGA wrote as it stands, whatever its lines look like. None for any other file."""
    if not _OWN_NAME.fullmatch(path.name):
        return None
    source = SourceFile(path, state.named_encoding)
    title, scenes = split_chapter(text := printable(source.text))
    prose = without_comments(text)
    state.encodings.append(source.encoding)
    if not (title and scenes) or render_chapter(title, scenes).rstrip() != prose.rstrip():
        return None
    lines = "\n\n".join(scenes).split("\n")
    is_foreign = (
        "\n\n%%\n\n" in text or measure_layout(lines).width > 50 or any(is_rule(line.strip()) for line in lines)
    )
    if is_foreign or accept_revisions(prose).text != prose:
        return None
    top = front_matter_end(text)
    heading, *body = read_around_comments(text[top:], lambda text: Document(list(map(Block, paragraphs(text))))).blocks
    return ImportedChapter(title, tuple(scenes), block_comments([heading], body), text[:top])
