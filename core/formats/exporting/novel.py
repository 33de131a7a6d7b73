"""Make an edition's sections from a novel's chapters and its front and back matter."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import replace

from core.formats.exporting.edition import Section, clean_line, language_code, prose_paragraphs
from core.formats.importing.blocks import Block
from core.formats.importing.detection.labels import Kind, heading_text, read_label
from core.formats.importing.detection.titles import title_page
from core.formats.markup import read_heading
from core.text.paragraphs import join_paragraphs, paragraphs

_CHAPTER = {"en": "Chapter {}", "zh": "第{}章", "ja": "第{}章", "de": "Kapitel {}", "fr": "Chapitre {}"}
_CHAPTER |= {"es": "Capítulo {}", "pt": "Capítulo {}", "it": "Capitolo {}", "nl": "Hoofdstuk {}", "ru": "Глава {}"}
_CLOSING = (Kind.MATTER, Kind.CONTENTS, Kind.CHAPTER)
_UNTITLED = ("dedication", "epigraph")
_NEVER_SHOWN = re.compile(r"comments$|.{0,60}project gutenberg", re.I)
_DEDICATION = re.compile(
    r"[*_]*(?:(?:For|To) (?:[A-Z][^A-Z]|my |the memory)|In (?:loving )?memory of |谨?(?:以此书)?献给).{0,300}",
    re.S,
)


def chapter_sections(chapters: Iterable[tuple[int, str, Sequence[str]]], language: str) -> tuple[Section, ...]:
    """Make a section from each chapter's number, title and scenes.

    A title with no number gets a label such as "Chapter 3", which counts on from the one before.
    """
    wording = _CHAPTER.get(language_code(language)[:2], "{}")
    sections, offset = [], 0
    for number, title, scenes in chapters:
        title = clean_line(title)
        found = read_label(title.rpartition(" — ")[2]) or read_label(title) if title else None
        label = wording.format(number + offset)
        if found and (found.kind is Kind.EXTRA or (found.number is not None and not found.doubtful)):
            offset, label = offset - 1 if found.number is None else found.number - number, ""
        sections.append(
            Section(title, prose_paragraphs(scenes), label) if title else Section(label, prose_paragraphs(scenes))
        )
    return tuple(section for section in sections if section.paragraphs)


def matter_sections(text: str, *, is_front: bool) -> tuple[Section, ...]:
    """Make sections from the front or back matter that a reader should see.

    That is a dedication, and each part under a `#` heading or a name such as "Preface". An old title page, contents, a
    licence and the comments of a draft are left out.
    """
    found: list[tuple[str, list[str]]] = []
    is_open = False
    for paragraph in paragraphs(text):
        marked, label = read_heading(paragraph.partition("\n")[0]), read_label(paragraph)
        if marked:
            found.append((marked.text, [paragraph.partition("\n")[2]]))
            is_open = True
        elif (label and label.kind in _CLOSING and not label.doubtful) or _NEVER_SHOWN.match(paragraph):
            if is_open := bool(label and label.for_readers):
                found.append((heading_text(paragraph), []))
        elif is_open:
            found[-1][1].append(paragraph)
        elif is_front and not found and _DEDICATION.fullmatch(paragraph):
            found.append(("Dedication", [paragraph]))
    sections = (Section(clean_line(title), prose_paragraphs([join_paragraphs(body)])) for title, body in found)
    return tuple(
        replace(section, title="", hidden_title=section.title) if section.title.lower() in _UNTITLED else section
        for section in sections
        if section.paragraphs
    )


def author_of(front_matter: str) -> str:
    """Return the author that an imported title page names, or an empty string."""
    return title_page([Block(text) for text in paragraphs(front_matter)[:60]])[1]
