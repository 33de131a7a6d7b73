"""Write Markdown and plain text."""

import re

from core.formats.exporting.edition import Edition, EditionParagraph, ParagraphKind, Section
from core.formats.importing.saga_export import BACK_MARK, CHAPTERS_MARK, FRONT_MARK, SECTION_GAP, underline
from core.formats.markup import read_runs, unmarked, write_escaped
from core.story.chapter import SCENE_BREAK

_MARKUP = re.compile(r"\\(?![*_])|[<`]|\](?=[(\[:])|&(?=#?\w+;)|~(?=~)|%(?=%)|\{(?=>>|--|\+\+|==)")
_BLOCK_START = re.compile(r"^(?:(?=[#>|]|[-+](?:\s|$)|[-=]+$)|\d+(?=[.)](?:\s|$)))", re.M)


def as_markdown(edition: Edition) -> bytes:
    """Return the edition as Markdown. Comments mark its sections, so that it can be imported again."""
    blocks = [f"# {_heading(edition.title)}", _escaped(edition.subtitle), _escaped(edition.byline)]
    for section in edition.front:
        blocks += [FRONT_MARK, *_markdown_section(section)]
    blocks.append(CHAPTERS_MARK if edition.is_novel else "")
    for section in edition.chapters:
        blocks += _markdown_section(section)
    for section in edition.back:
        blocks += [BACK_MARK, *_markdown_section(section)]
    text = "\n\n".join(filter(None, blocks))
    return (re.sub(r"^(- .*\n)\n(?=- )", r"\1", text, flags=re.M) + "\n").encode()


def as_text(edition: Edition) -> bytes:
    """Return the edition as plain text. A novel keeps the asterisks of its italics, which would be lost."""
    rule = underline(edition.title, "=" if edition.is_novel else "#")
    pages = ["\n".join(filter(None, [rule, edition.title, rule, edition.subtitle, edition.byline]))]
    for sections, mark in ((edition.front, "-"), (edition.chapters, "="), (edition.back, "-")):
        for section in sections:
            heading = "\n".join(filter(None, [section.label, section.title, underline(section.title, mark)]))
            body = "".join(_text_paragraph(paragraph, edition.is_novel) for paragraph in section.paragraphs)
            pages.append((heading + body).strip())
    return (SECTION_GAP.join(pages) + "\n").encode()


def _markdown_section(section: Section) -> list[str]:
    blocks = [f"## {_heading(section.title)}" if section.title else ""]
    for paragraph in section.paragraphs:
        lead = {ParagraphKind.BREAK: SCENE_BREAK, ParagraphKind.SUBHEADING: "### ", ParagraphKind.ITEM: "- "}.get(
            paragraph.kind, ""
        )
        blocks.append(lead + _escaped(paragraph.text))
    return blocks


def _heading(title: str) -> str:
    return _inline(title).replace("#", "\\#")


def _escaped(text: str) -> str:
    return _BLOCK_START.sub(r"\g<0>\\", _inline(text)).replace("\n", "\\\n")


def _inline(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", write_escaped(read_runs(text)))


def _text_paragraph(paragraph: EditionParagraph, is_novel: bool) -> str:
    text = paragraph.text if is_novel else unmarked(paragraph.text)
    match paragraph.kind:
        case ParagraphKind.BREAK:
            return f"\n\n{SCENE_BREAK}"
        case ParagraphKind.SUBHEADING:
            return f"\n\n{text}\n{underline(text, '-')}"
        case ParagraphKind.ITEM:
            return f"\n  - {text}"
    return f"\n\n{text}"
