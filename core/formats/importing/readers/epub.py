"""Read EPUB into blocks, in the order of its spine. Its table of contents says which blocks are headings."""

import posixpath
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from urllib.parse import unquote

from core.errors import InputError
from core.formats.importing import saga_export
from core.formats.importing.blocks import Block, Document, Role, join_blocks
from core.formats.importing.detection.labels import heading_text, is_title_like, read_label
from core.formats.importing.readers.css import class_styles
from core.formats.importing.readers.html import Page, html_comments, read_page
from core.formats.importing.readers.rich_text import drop_empty_paragraphs
from core.formats.importing.readers.source_file import SourceFile
from core.formats.importing.readers.zip_and_xml import Archive, Element, attribute, parse_markup, text_of
from core.formats.markup import Run, write_runs
from core.text.paragraphs import join_paragraphs
from core.text.printable import printable
from core.text.words import folded_words

_MATTER = {"cover", "title-page", "toc", "copyright-page", "dedication", "acknowledgements", "colophon"}
_SHORT_PAGE = 2_000
# What converters call a file that has no heading.
_PLACEHOLDER = re.compile(r"(?:(?:section|page|untitled|unknown|start)[ _-]?\d*|\S+\.x?html?)?", re.I)


@dataclass(frozen=True)
class _Entry:
    title: str
    member: str
    anchor: str
    depth: int


def read_epub(file: SourceFile) -> Document:
    """Read an EPUB file. Raises InputError if its pages are protected by DRM."""
    archive = file.archive
    source = attribute(archive.tree("META-INF/container.xml").find(".//rootfile"), "full-path")
    package = archive.tree(source or "the package file")
    items = {item.get("id"): item for item in package.iter("item")}
    members = {name: _resolved(source, item.get("href", "")) for name, item in items.items()}
    locked = _encrypted(archive)
    styles: dict[str, str] = {}
    for name, item in items.items():
        if item.get("media-type") == "text/css" and members[name] in archive:
            styles |= class_styles(archive.read(members[name]).decode(errors="replace"))
    guide = (link for link in package.iter("reference") if link.get("type") in _MATTER)
    matter = {_resolved(source, href) for link in guide if "#" not in (href := link.get("href", ""))}
    document = Document([], text_of(package.find("metadata//title")), text_of(package.find("metadata//creator")))
    if document.title.lower() in ("unknown", "unknown title", "untitled"):
        document.title = ""
    spine = [members.get(reference.get("idref"), "") for reference in package.iter("itemref")]
    is_own = package.find(f"metadata/meta[@content='{saga_export.GENERATOR}']") is not None and not locked
    if is_own and all(spine) and (own := _exported_blocks(archive, spine)):
        return replace(document, blocks=own, is_exported=True)
    pages: dict[str, Page] = {}
    for reference in package.iter("itemref"):
        if (name := reference.get("idref")) not in items:
            raise archive.damaged(f'its reading order names a missing file, "{name}"')
        member = members[name]
        if member in locked:
            raise InputError(f"{archive.name} is protected by DRM. Import a copy without it, or the manuscript itself.")
        if member in pages or items[name].get("media-type", "").startswith("image/"):
            continue
        page = pages[member] = _read_member(archive, member, styles)
        document.left_out += page.left_out
        is_short = sum(len(block.text) for block in page.blocks) < _SHORT_PAGE
        if reference.get("linear") == "no" or (member in matter and is_short and not _has_number(page)):
            for block in page.blocks:
                block.role, block.level = Role.ASIDE, 0
    for name, item in items.items():
        is_page = item.get("media-type") == "application/xhtml+xml" and "nav" not in item.get("properties", "").split()
        if is_page and (member := members[name]) in archive and member not in pages and member not in locked:
            page = _read_member(archive, member, styles)
            if text := join_paragraphs([join_blocks(page.blocks), *(each.text for each in page.left_out)]):
                document.leave_out(f"The page {member}", "it is not in the book's reading order", text)
    _apply_contents(pages, _entries(archive, package, source))
    for page in pages.values():
        for block in page.blocks[:1]:
            block.new_page = True
        document.blocks += page.blocks
    document.blocks = drop_empty_paragraphs(document.blocks)
    return document


def _read_member(archive: Archive, member: str, styles: dict[str, str]) -> Page:
    text = archive.text(member)
    name = f"{archive.name} ({printable(member)})"
    page = read_page(parse_markup(text, name, is_html=True, budget=archive.budget), styles)
    page.left_out += html_comments(text)
    return page


def _exported_blocks(archive: Archive, spine: list[str]) -> list[Block]:
    """Read the pages that SAGA exported. Return nothing if another program has changed their structure."""
    blocks = []
    for member in spine:
        for section in archive.tree(member, is_html=True).iterfind("body/*"):
            if section.tag in ("nav", "img"):
                continue
            loose = [section.text, section.tail, *(child.tail for child in section)]
            if section.tag != "section" or "".join(filter(None, loose)).strip():
                return []
            kind = attribute(section, "type")
            for element in section:
                if element.tag not in ("h1", "p") or any("\n" in text for text in element.itertext()):
                    return []
                if not (text := write_runs(_runs(element, Run(""))).strip()):
                    continue
                if element.get("class") == "scene-break":
                    text = "* * *"
                if element.tag == "p" or kind == "titlepage":
                    blocks.append(saga_export.paragraph(text, Role.TEXT if kind == "chapter" else Role.ASIDE))
                else:
                    blocks.append(
                        (saga_export.chapter_heading if kind == "chapter" else saga_export.matter_heading)(text)
                    )
    return blocks


def _runs(element: Element, outer: Run) -> Iterator[Run]:
    text = "\n" if element.tag == "br" else element.text or ""
    own = Run(text, outer.italic or element.tag in ("em", "i"), outer.bold or element.tag in ("strong", "b"))
    yield own
    for child in element:
        yield from _runs(child, own)
        yield own._replace(text=child.tail or "")


def _resolved(source: str, href: str) -> str:
    path = unquote(href.partition("#")[0])
    return posixpath.normpath(posixpath.join(posixpath.dirname(source), path) if path else source).lstrip("/").lower()


def _has_number(page: Page) -> bool:
    return any(block.level and (label := read_label(block.text)) and label.number for block in page.blocks)


def _encrypted(archive: Archive) -> set[str]:
    """List the encrypted members. Books without DRM list their fonts, so only a page is a reason to stop."""
    if "META-INF/encryption.xml" not in archive:
        return set()
    ciphers = archive.tree("META-INF/encryption.xml").iter("CipherReference")
    return {_resolved("", cipher.get("URI", "")) for cipher in ciphers}


def _entries(archive: Archive, package: Element, source: str) -> list[_Entry]:
    items = [(item, _resolved(source, item.get("href", ""))) for item in package.iter("item")]
    for item, member in items:
        if "nav" in item.get("properties", "").split() and member in archive:
            return list(_nav_entries(archive.tree(member, is_html=True), member))
    for item, member in items:
        if item.get("media-type") == "application/x-dtbncx+xml" and member in archive:
            return [
                _entry(point.find("navLabel"), member, attribute(point.find("content"), "src"), point, "navPoint")
                for point in archive.tree(member).iter("navPoint")
            ]
    return []


def _nav_entries(root: Element, member: str) -> Iterator[_Entry]:
    lists = list(root.iter("nav"))
    for nav in [nav for nav in lists if "toc" in attribute(nav, "type").split()][:1] or lists[:1]:
        for link in nav.iter("a"):
            if (item := next(link.iterancestors("li"), None)) is not None:
                yield _entry(link, member, link.get("href", ""), item, "li")


def _entry(title: Element | None, source: str, href: str, item: Element, tag: str) -> _Entry:
    depth = 1 + sum(1 for _ in item.iterancestors(tag))
    return _Entry(text_of(title), _resolved(source, href), unquote(href.partition("#")[2]), depth)


def _apply_contents(pages: dict[str, Page], entries: list[_Entry]) -> None:
    """Give each entry's target the entry's depth, since h1 to h6 are often chosen for their looks."""
    targets = []
    for entry in entries:
        page = pages.get(entry.member)
        if page and not _PLACEHOLDER.fullmatch(entry.title) and (not entry.anchor or entry.anchor in page.anchors):
            later = range(page.anchors.get(entry.anchor, 0), len(page.blocks))
            place = next((place for place in later if page.blocks[place].text), None)
            if place is not None and page.blocks[place].role is not Role.ASIDE:
                targets.append((entry, page, place))
    if len(targets) < 2:
        return
    deepest = max(entry.depth for entry, _, _ in targets)
    for page in pages.values():
        for block in page.blocks:
            block.level += deepest if block.level else 0
    missing, previous = [], ""
    for entry, page, place in targets:
        if heading := _heading(page.blocks[place : place + 3], entry.title):
            heading.level, heading.role = entry.depth, Role.TEXT
        elif entry.title != previous:
            missing.append((place, page, Block(entry.title, level=entry.depth)))
        previous = entry.title
    missing.sort(key=lambda found: found[0])
    for place, page, block in reversed(missing):
        page.blocks.insert(place, block)


def _heading(blocks: list[Block], title: str) -> Block | None:
    """The block that prints an entry's title. A page may open with a picture of it, and then there is none."""
    first = blocks[0]
    if first.level:
        return first
    words, label = folded_words(first.text[:400]), read_label(first.text)
    if words and len(first.text) < 400 and (words == folded_words(title) or (label and not label.doubtful)):
        return first
    if words and is_title_like(heading_text(first.text)) and set(words) <= set(folded_words(title)):
        return first
    return next((block for block in blocks if block.level and not first.is_prose), None)
