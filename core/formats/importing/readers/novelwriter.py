"""Read a novelWriter project: `nwProject.nwx` lists a tree of documents, whose headings say where chapters start."""

import posixpath
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace

from core.errors import InputError
from core.formats.importing.blocks import CHAPTER_SIZED, Block, prose_size
from core.formats.importing.detection.labels import Kind
from core.formats.importing.left_out import STRUCK_TEXT
from core.formats.importing.limits import MAX_MARKUP_DEPTH
from core.formats.importing.manuscript import Manuscript
from core.formats.importing.readers.binder import LINK_REASON, BinderItem, ProjectImport
from core.formats.importing.readers.novelwriter_text import TITLE_LEVEL, NovelWriterText, parse_text, without_header
from core.formats.importing.readers.project_files import EntryKind, ProjectFiles, join_name
from core.formats.importing.readers.text_limits import refuse_oversized
from core.formats.importing.readers.zip_and_xml import Element, parse_markup, text_of

_LORE_TYPES = {"CHARACTER": "Character", "WORLD": "Location", "OBJECT": "Item", "ENTITY": "Organization"}
_REASONS = {
    "TRASH": "it is in the trash",
    "ARCHIVE": "it is in the archive",
    "TEMPLATE": "it is a template",
    "": "it is in none of the project's root folders",
}
_LONGEST_DEDICATION = 300
_HANDLE = re.compile(r"[\w-]{1,64}")


@dataclass(frozen=True)
class _File:
    """A document of the project."""

    title: str
    name: str
    root_class: str
    is_note: bool
    is_active: bool


def read_novelwriter(files: ProjectFiles, index: str) -> Manuscript:
    """Read the active documents of the novel. Notes on characters, places, objects and entities are lore."""
    root = parse_markup(files.text(index), files.describe(index), is_html=False)
    if root.tag != "novelWriterXML":
        raise InputError(f"{files.describe(index)} is not a novelWriter project. Give the folder of nwProject.nwx.")
    items = root.findall("content/item")
    files.check_count(len(items))
    folder = join_name(posixpath.dirname(index), "content")
    documents = [_file(files, folder, item, root_class) for item, root_class in _in_order(items, files.describe(index))]
    files.check_text_size(document.name for document in documents)
    title = text_of(root.find("project/title")) or text_of(root.find("project/name"))
    book = ProjectImport(title, text_of(root.find("project/author")))
    replacements = {
        entry.get("key", str(entry.tag)): entry.text or "" for entry in root.iterfind("settings/autoReplace/*")
    }
    story: list[tuple[str, list[Block]]] = []
    for document in documents:
        source = without_header(files.text(document.name))
        if files.find(document.name)[1] is EntryKind.LINK:
            book.leave_out(f'"{document.title}"', LINK_REASON)
        elif reason := _reason_to_leave(document):
            book.leave_out(f'"{document.title}"', reason, source)
        else:
            refuse_oversized(source, files.root)
            text = parse_text(source, replacements)
            book.add_footnotes(text.footnotes)
            book.leave_out_remark("Comments and synopses", document.title, "\n".join(text.comments))
            book.leave_out_remark("Tags and references", document.title, "\n".join(text.keywords))
            if text.struck:
                book.leave_out(*STRUCK_TEXT, "\n".join([f"{document.title}:", *text.struck]))
            if document.root_class == "NOVEL":
                if all(block.text != document.title for block in text.blocks if block.level):
                    book.leave_out_title(document.title)
                story.append((document.title, text.blocks))
            else:
                _add_lore(book, document, text)
    novels = [item for item in items if _field(item, "type") == "ROOT" and _field(item, "class") == "NOVEL"]
    if len(novels) > 1:
        book.notices.append(f"The project has {len(novels)} novel folders, which were taken one after the other.")
    manuscript = book.manuscript(_outline(story, title))
    if not manuscript.chapters:
        raise InputError(
            f"{files.describe(index)} is a novelWriter project with no text in the active documents of its novel. "
            "Give the project's whole folder, or a zipped backup."
        )
    return manuscript


def _field(item: Element, name: str) -> str:
    """Return a setting of an item. The first releases wrote each as an element, and later ones as an attribute."""
    label = item.find("name")
    return item.get(name) or ("" if label is None else label.get(name)) or text_of(item.find(name))


def _in_order(items: list[Element], name: str) -> Iterator[tuple[Element, str]]:
    """Yield each file in reading order with the class of its root, and last those that have no root."""
    children: dict[str, list[Element]] = defaultdict(list)
    for item in sorted(items, key=lambda item: int(order) if (order := item.get("order", "")[:9]).isdecimal() else 0):
        children["" if _field(item, "type") in ("ROOT", "TRASH") else item.get("parent") or "None"].append(item)
    waiting = [(item, _field(item, "class"), 0) for item in reversed(children.pop("", []))]
    while waiting:
        item, root_class, depth = waiting.pop()
        if depth > MAX_MARKUP_DEPTH // 2:
            raise InputError(f"{name} is nested deeper than the limit of {MAX_MARKUP_DEPTH // 2} levels. Flatten it.")
        if _field(item, "type") == "FILE":
            yield item, root_class
        waiting += [(child, root_class, depth + 1) for child in reversed(children.pop(item.get("handle", ""), []))]
    yield from ((item, "") for orphans in children.values() for item in orphans if _field(item, "type") == "FILE")


def _file(files: ProjectFiles, folder: str, item: Element, root_class: str) -> _File:
    handle = item.get("handle", "")
    names = [f"{folder}/{handle}{suffix}" for suffix in (".md", ".nwd") if _HANDLE.fullmatch(handle)]
    name = next((name for name in names if files.find(name)[1]), "")
    is_active = (_field(item, "active") or _field(item, "exported")).lower() not in ("no", "false", "off")
    return _File(text_of(item.find("name")), name, root_class, _field(item, "layout") == "NOTE", is_active)


def _reason_to_leave(document: _File) -> str:
    if document.root_class in _LORE_TYPES:
        return ""
    if document.root_class != "NOVEL" or document.is_note:
        return _REASONS.get(document.root_class, "it is a note")
    if not document.is_active:
        return "it is marked as inactive"
    return "" if document.name else "it has no file in the content folder, so it is empty or was not copied"


def _add_lore(book: ProjectImport, document: _File, text: NovelWriterText) -> None:
    """Make an entry of a note, or one of each heading if several have a tag of their own."""
    kind, blocks = _LORE_TYPES[document.root_class], text.blocks
    starts = [place for place in text.tags if place >= 0]
    if len(starts) < 2:
        book.add_lore(kind, document.title, blocks, tuple(tag for tags in text.tags.values() for tag in tags))
        return
    if any(not block.level for block in blocks[: starts[0]]):
        book.add_lore(kind, document.title, blocks[: starts[0]], text.tags.get(-1, ()))
    else:
        book.leave_out_remark("The headings of notes", document.title, "\n".join(b.text for b in blocks[: starts[0]]))
    for start, end in zip(starts, [*starts[1:], len(blocks)], strict=True):
        book.add_lore(kind, blocks[start].text, blocks[start:end], text.tags[start])


def _outline(story: list[tuple[str, list[Block]]], book_title: str) -> list[BinderItem]:
    """Cut the documents into title pages, parts and chapters at their headings, wherever the files begin and end."""
    for block in (block for _, blocks in story for block in blocks):
        if block.level == 1 and block.text == book_title:  # Early releases had no `#!`.
            block.level = TITLE_LEVEL
    levels = {block.level for _, blocks in story for block in blocks}
    chapter_level = next((level for level in (2, 1, 3) if level in levels), 0)
    items: list[BinderItem] = []
    for title, blocks in story:
        for place, block in enumerate(blocks):
            if block.level == TITLE_LEVEL:
                items.append(BinderItem("", [replace(block, level=0)], rank=Kind.MATTER))
            elif 0 < block.level < chapter_level:
                items.append(BinderItem(block.text, rank=Kind.PART))
            elif block.level and block.level == chapter_level:
                headed = BinderItem(block.text)
                items.append(headed if headed.kind is Kind.MATTER else replace(headed, rank=Kind.CHAPTER))
            else:
                if not place and (item := _unheaded(title, blocks, items[-1] if items else None, chapter_level)):
                    items.append(item)
                items[-1].blocks.append(block)
    for item, following in zip(items, [*items[1:], None], strict=False):
        is_undivided = not following or following.rank is not Kind.CHAPTER or prose_size(item.blocks) > CHAPTER_SIZED
        if item.rank is Kind.PART and item.blocks and is_undivided:
            item.rank = Kind.CHAPTER
    return items


def _unheaded(title: str, blocks: list[Block], last: BinderItem | None, chapter_level: int) -> BinderItem | None:
    """Return the item that a document starts though it opens with no chapter's heading, or None if it continues."""
    item, is_scene = BinderItem(title), bool(blocks[0].level)
    if any(block.level == TITLE_LEVEL for block in blocks):
        return BinderItem("", rank=Kind.MATTER)
    if item.kind in (Kind.MATTER, Kind.CONTENTS) and not is_scene:
        return replace(item, rank=Kind.MATTER)
    if chapter_level and last and last.rank is not Kind.MATTER and not (last.rank is Kind.PART and is_scene):
        return None
    is_story = is_scene or not chapter_level or item.kind is not None or prose_size(blocks) > _LONGEST_DEDICATION
    return replace(item, rank=Kind.CHAPTER if is_story else Kind.MATTER)
