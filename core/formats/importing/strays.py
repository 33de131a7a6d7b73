"""Headings that were typed unlike the others in their book."""

import re
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise

from core.formats.importing.blocks import SUBSTANTIAL, Block, Role, prose_size
from core.formats.importing.labels import (
    Kind,
    Label,
    Labels,
    heading_text,
    is_title_cased,
    is_title_like,
    read_label,
)
from core.text.paragraphs import is_finished

_LONGEST = 80
_MISTYPED = re.compile(r"(\w{5,9}) (?=\w)|(第 ?\w{1,8}?)[张張彰] ")


def stray_headings(blocks: list[Block], labels: Labels, starts: list[int]) -> list[int]:
    found = []
    for start, end in pairwise([*starts, len(blocks)]):
        found += _missing_numbers(blocks, labels, start, end)
        if blocks[start].level:
            found += _set_by_hand(blocks, labels, start, end)
    return found + _closing(blocks, labels, starts)


def _missing_numbers(blocks: list[Block], labels: Labels, start: int, end: int) -> list[int]:
    """Between "Chapter 3" and "Chapter 5", a line "Chaper 4" or "Four" is a heading."""
    first, last = labels.get(start), labels.get(end)
    if not (first and last and first.kind is last.kind is Kind.CHAPTER and first.number and last.number):
        return []
    if last.number <= first.number + 1:
        return []
    numbered = {
        place: label
        for place in range(start + 2, end - 1)
        if (label := labels.get(place) or _corrected(blocks[place])) and label.kind in (Kind.CHAPTER, Kind.NUMBER)
    }
    if [label.number for label in numbered.values()] != list(range(first.number + 1, last.number)):
        return []
    labels |= numbered
    return list(numbered)


def _corrected(block: Block) -> Label | None:
    if block.role is not Role.TEXT or len(block.text) > _LONGEST:
        return None
    match = _MISTYPED.match(text := heading_text(block.text))
    if not match or (match[1] and SequenceMatcher(None, match[1].lower(), "chapter").ratio() < 0.8):
        return None
    return read_label(("Chapter " if match[1] else f"{match[2]}章 ") + text[match.end() :])


def _set_by_hand(blocks: list[Block], labels: Labels, start: int, end: int) -> Iterator[int]:
    """Among headings with a style, one that is only bold, centred or large at the top of a page."""
    for place in range(start + 2, end - 1):
        block = blocks[place]
        if place in labels and labels[place].kind in (Kind.END, Kind.MATTER, Kind.PART):
            return
        is_set_off = block.new_page and block.prominent and not block.level and block.role is Role.TEXT
        is_title = is_set_off and len(block.text) <= _LONGEST and "\n" not in block.text and blocks[place + 1].is_prose
        if is_title and min(prose_size(blocks[start:place]), prose_size(blocks[place:end])) >= SUBSTANTIAL:
            yield place


def _closing(blocks: list[Block], labels: Labels, starts: list[int]) -> list[int]:
    """After the last numbered chapter, a title such as "One Year Later", unless other chapters hold such lines too."""
    if len(starts) < 2 or starts[-1] not in labels or blocks[starts[-1]].level:
        return []
    last = starts[-1]
    end = next((place for place in range(last + 2, len(blocks)) if place in labels), len(blocks))
    titles = [place for place in range(last + 2, end - 1) if _looks_like(blocks, place, blocks[last])]
    if len(titles) != 1 or min(prose_size(blocks[last : titles[0]]), prose_size(blocks[titles[0] : end])) < SUBSTANTIAL:
        return []
    earlier = (place for place in range(starts[0] + 2, last) if place not in labels)
    return [] if any(_looks_like(blocks, place, blocks[last]) for place in earlier) else titles


def _looks_like(blocks: list[Block], place: int, heading: Block) -> bool:
    """Whether it is a title between two paragraphs, set off as the heading is."""
    block = blocks[place]
    if len(block.text) > _LONGEST or block.role is not Role.TEXT or block.attached or "\n" in block.text:
        return False
    if (heading.prominent and not block.prominent) or (heading.new_page and not block.new_page):
        return False
    before, text = blocks[place - 1], heading_text(block.text)
    is_between = blocks[place + 1].is_prose and (before.role is Role.BREAK or is_finished(before.text))
    return is_between and text[:1].isalnum() and is_title_like(text) and is_title_cased(text)
