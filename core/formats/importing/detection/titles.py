"""Find the titles of the chapters, and the title and author of the book."""

import re

from core.formats.importing.blocks import Block, Role
from core.formats.importing.detection.labels import (
    Kind,
    Labels,
    heading_text,
    is_title_cased,
    is_title_like,
    read_label,
)
from core.text.paragraphs import one_line
from core.text.words import unspaced_count

_FIELD = re.compile(r"^(title|author|书名|書名|作者) ?[:：] ?(.{1,200})$", re.I | re.M)
_EMOJI_ENDING = re.compile("[ \u2600-\u27bf\ufe0f\U0001f000-\U0001faff]{1,20}$")
_BYLINE = re.compile(r"(?i:(?:a novel |written )?by):? ([^\W\d].{1,60})|(.{2,12}?) ?著")
_BRACKETED = re.compile(r"《(.{1,60})》 ?(?:作者[:：])?(.{0,12}?) ?著?")
_TITLE_BY = re.compile(r"(.{2,100}?),? by ([A-Z].{2,40})")
BOILERPLATE = re.compile(
    r"copyright (?:©|\(c\)|\d)|©|all rights reserved|\bisbn\b|work of fiction|project gutenberg|^produced by"
    r"|^(?:first )?(?:printed|published) (?:by|for|in)|版权所有",
    re.I,
)
_ADDRESS = re.compile(
    r"[\w.]@\w|\d{3}[-. ]\d{4}\b|\d(?:,?\d{3}|k) words\b|^word count|^约 ?[\d,]+ ?字$|^Tab \d+$", re.I
)


def find_subtitles(blocks: list[Block], labels: Labels, starts: list[int]) -> set[int]:
    """Find the headings whose title is in the next block. A dateline above one chapter of many is not a title."""
    taken = set(starts)
    bare = [place for place in starts if place in labels and not labels[place].words and "\n" not in blocks[place].text]
    sure: set[int] = set()
    likely: set[int] = set()
    possible: set[int] = set()
    for place in bare:
        if place + 2 >= len(blocks) or {place + 1, place + 2} & taken:
            continue
        block, label = blocks[place + 1], labels.get(place + 1)
        if block.role is not Role.TEXT or (label and label.kind is Kind.NUMBER and not label.words):
            continue
        text = heading_text(block.text)
        if text.startswith(("[", "![")):
            continue
        if block.level:
            if not text.lower().startswith(("scene", "场景")):
                sure.add(place)
        elif block.text.count("\n") > (2 if text.isupper() else 0):
            continue
        elif is_title_like(_EMOJI_ENDING.sub("", text)):
            (sure if block.attached or block.prominent else likely).add(place)
        elif len(text) <= 120 and is_title_cased(text):
            (sure if block.prominent else possible).add(place)
    usual = 2 * len(sure | likely) >= sum(labels[place].kind is not Kind.EXTRA for place in bare)
    return sure | likely | possible if usual and (sure or likely) else sure


def full_title(heading: str, subtitle: str = "") -> str:
    """Join a heading and its subtitle on one line, as in "Chapter I: Dawn"."""
    first, _, second = heading.partition("\n")
    if not subtitle and second and (label := read_label(first)) and not label.words:
        heading, subtitle = first, second
    heading, subtitle = heading_text(heading), heading_text(subtitle)
    if not subtitle:
        return heading
    if not heading[-1].isalnum() or unspaced_count(heading):
        return f"{heading} {subtitle}"
    return f"{heading}{':' if ' ' in heading or len(heading) > 7 else '.'} {subtitle}"


def title_page(front: list[Block]) -> tuple[str, str]:
    """Return the title and the author that the front matter gives, or empty strings."""
    fields: dict[bool, str] = {}
    for block in front[:60]:
        for name, value in _FIELD.findall(block.text):
            fields.setdefault(name.lower() in ("author", "作者"), one_line(value))
    lines = [heading_text(line) for block in front[:16] if block.role is Role.TEXT for line in block.text.split("\n")]
    lines = [line for line in lines if not BOILERPLATE.search(line) and not _FIELD.match(line)]
    lines = _without_address(lines)
    title = author = ""
    if lines and (match := _BRACKETED.fullmatch(lines[0]) or _TITLE_BY.fullmatch(lines[0])):
        title, author = match[1], match[2]
    elif lines and len(lines[0]) <= 100 and (is_title_like(lines[0]) or is_title_cased(lines[0])):
        label = read_label(lines[0])
        title = "" if (label and label.kind is not Kind.NUMBER) or _BYLINE.fullmatch(lines[0]) else lines[0]
    for line, following in zip(lines, [*lines[1:], ""], strict=False):
        if not author and (match := _BYLINE.fullmatch(f"by {following}" if line.lower() == "by" else line)):
            author = match[1] or match[2]
    return fields.get(False, title), fields.get(True, author)


def _without_address(lines: list[str]) -> list[str]:
    """A manuscript's first page has the author's address and the word count above the title."""
    byline = next((place for place, line in enumerate(lines) if _BYLINE.fullmatch(line)), len(lines))
    return lines[max((place + 1 for place in range(byline) if _ADDRESS.search(lines[place])), default=0) :] or lines
