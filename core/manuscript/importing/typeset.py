"""Blocks from formats that mark their paragraphs, where line breaks and empty paragraphs are the author's own."""

import re
from collections import Counter
from dataclasses import replace

from core.manuscript.importing.blocks import Block, Role, cleaned, is_rule, scene_break
from core.manuscript.importing.emphasis import from_runs
from core.manuscript.importing.labels import Kind, read_label
from core.text.layout import is_finished, paragraphs

_SPACES = re.compile(r"[ \t]{2,}|\t")
_LONGEST_VERSE = 100


def paragraph_blocks(runs: list[tuple[str, bool]], style: Block) -> list[Block]:
    """One paragraph as blocks like `style`. An empty one is a block with no text."""
    plain = "".join(text for text, _ in runs).strip()
    text = plain if style.level or is_rule(plain) else from_runs(runs)
    text = _SPACES.sub(" ", cleaned(text))
    blocks: list[Block] = []
    for piece in paragraphs(text):
        for part in _parts([line.strip() for line in piece.split("\n")], style):
            blocks.append(scene_break() if is_rule(part) else replace(style, text=part))
            style = replace(style, new_page=False)
    return blocks or [Block("", new_page=style.new_page)]


def _parts(lines: list[str], style: Block) -> list[str]:
    """Line breaks part paragraphs too, where they follow a heading or long lines."""
    if len(lines) == 1 or style.level:
        return ["\n".join(lines)]
    label = read_label(lines[0])
    if label and label.kind in (Kind.CHAPTER, Kind.PART):
        return lines
    return lines if max(map(len, lines)) > _LONGEST_VERSE or all(map(is_finished, lines)) else ["\n".join(lines)]


def without_spacers(blocks: list[Block]) -> list[Block]:
    """Drop empty paragraphs. More of them than usual part two scenes, or set off a title."""
    filled: list[tuple[int, Block]] = []
    gap, new_page = 0, False
    for block in blocks:
        new_page = new_page or block.new_page
        if block.text or block.role is Role.BREAK:
            block.new_page = new_page
            filled.append((gap, block))
            gap, new_page = 0, False
        else:
            gap += 1
    usual = Counter(gap for gap, _ in filled).most_common(1)[0][0] if filled else 0
    kept: list[Block] = []
    for gap, block in filled:
        if gap > usual and kept:
            if not block.is_prose:
                block.prominent = block.prominent or gap > usual + 1
            elif kept[-1].is_prose and "\n" not in kept[-1].text + block.text:
                kept.append(scene_break())
        kept.append(block)
    return kept
