"""Find scene breaks that only their frequent use gives away. Elsewhere "..." is a silence, and "xxx" ends a letter."""

import re
from collections import Counter

from core.formats.importing.blocks import Block, Role, prose_size

_MARK = re.compile(r"[\W_xXoO0]{1,60}|\W*(?i:(?:scene|line|section)[ -]?)?(?i:break)\W*")
_OF_SPEECH = re.compile(r"[\"“”'‘’«»「」?!？！]")
_LEAST_USES = 3
_SHORTEST_SCENES = 1_000
"""Characters of prose, on average."""


def mark_recurring_break(blocks: list[Block]) -> list[str]:
    """Mark a wordless line as the break if the book has it more often than any ornament, and return a notice if so."""
    short = [block for block in blocks if len(block.text) <= 60 and block.role is Role.TEXT and not block.level]
    marks = Counter(block.text for block in short if _MARK.fullmatch(block.text) and not _OF_SPEECH.search(block.text))
    counts_in_roman = any(block.text.strip(".").upper() == "IX" for block in short)
    for mark, uses in marks.most_common():
        if counts_in_roman and "X" in mark.upper():
            continue
        ornaments = sum(block.role is Role.BREAK for block in blocks)
        if uses < _LEAST_USES or uses <= ornaments or prose_size(blocks) < uses * _SHORTEST_SCENES:
            break
        for block in short:
            if block.text == mark:
                block.text, block.role = "", Role.BREAK
        return [f'The {uses:,} lines that read "{mark}" were taken as scene breaks.']
    return []
