"""Make blocks of DOCX and HTML paragraphs, whose line breaks and empty paragraphs were put there on purpose."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from core.formats.importing.blocks import Block, Role, clean_text, is_rule, scene_break
from core.formats.importing.detection.labels import Kind, read_label
from core.formats.markup import Run, merged, write_marks
from core.text.paragraphs import is_finished, paragraphs
from core.text.words import UNSPACED

_SPACES = re.compile(r"[ \t]{2,}|\t")
_LONGEST_VERSE = 100
_EDGES = re.compile(r"(\W*)(.*\w)?(\W*)", re.S)
_LETTER = re.compile(rf"[^\W{UNSPACED}]")


def paragraph_blocks(runs: list[Run], style: Block, *, keeps_bold: bool = False) -> list[Block]:
    """Make blocks like `style` of one paragraph. An empty paragraph gives a block with no text.

    A paragraph that is bold throughout is dressed as a heading, which is no emphasis, unless it `keeps_bold`.
    """
    plain = "".join(run.text for run in runs).strip()
    text = plain if style.level or is_rule(plain) else _emphasised(runs, keeps_bold)
    text = _SPACES.sub(" ", clean_text(text))
    blocks: list[Block] = []
    for piece in paragraphs(text):
        for part in _parts([line.strip() for line in piece.split("\n")], style):
            blocks.append(scene_break() if is_rule(part) else replace(style, text=part))
            style = replace(style, new_page=False, below_gap=False)
    return blocks or [Block("", new_page=style.new_page)]


def _emphasised(runs: list[Run], keeps_bold: bool) -> str:
    runs = merged(runs)
    keeps_bold = keeps_bold or any(not run.bold and any(map(str.isalnum, run.text)) for run in runs)
    runs = merged(run._replace(bold=run.bold and keeps_bold) for run in runs)
    for place in range(1, len(runs) - 1):
        if not runs[place].text.strip(" ") and runs[place - 1][1:] == runs[place + 1][1:]:
            runs[place] = runs[place - 1]._replace(text=runs[place].text)
    runs = [Run(" "), *merged(runs), Run(" ")]
    triples = zip(runs, runs[1:], runs[2:], strict=False)
    return write_marks(
        piece for before, run, after in triples for piece in _markable(before.text[-1], run, after.text[0])
    )


def _markable(before: str, run: Run, after: str) -> Iterator[Run]:
    """Each line is marked apart. Markdown takes no mark between a letter and a stop, so such a stop stays outside."""
    if not (run.italic or run.bold):
        yield run
        return
    lines = run.text.split("\n")
    for place, line in enumerate(lines):
        edges = _EDGES.fullmatch(line)
        if edges and edges[2]:
            lead = edges[1] if not place and _LETTER.match(before) else ""
            tail = edges[3] if place == len(lines) - 1 and _LETTER.match(after) and not line[-1].isspace() else ""
            lead = "" if line[0].isspace() else lead
            yield from (Run(lead), run._replace(text=line[len(lead) : len(line) - len(tail)]), Run(tail))
        else:
            yield Run(line)
        yield Run("\n" * (place < len(lines) - 1))


def _parts(lines: list[str], style: Block) -> list[str]:
    """Line breaks part paragraphs too, where they follow a heading or long lines."""
    if len(lines) == 1 or style.level:
        return ["\n".join(lines)]
    label = read_label(lines[0])
    if label and label.kind in (Kind.CHAPTER, Kind.PART):
        return lines
    return lines if max(map(len, lines)) > _LONGEST_VERSE or all(map(is_finished, lines)) else ["\n".join(lines)]


def drop_empty_paragraphs(blocks: list[Block]) -> list[Block]:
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
        if (gap > usual or block.below_gap) and kept:
            if not block.is_prose:
                block.prominent = block.prominent or gap > usual + 1
            elif kept[-1].is_prose and "\n" not in kept[-1].text + block.text:
                kept.append(scene_break())
        kept.append(block)
    return kept
