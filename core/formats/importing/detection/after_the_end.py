"""Leave out the sections after THE END that are not known to belong to a book, such as notes and cut scenes.

They do not go to the back matter, where they would read as the rest of the acknowledgements and be exported.
"""

import re

from core.formats.importing.blocks import Block, Document, Role, join_blocks
from core.formats.importing.detection.labels import NOT_STORY, Kind, Labels, heading_text

_REASON = "it follows THE END. If it is story, move THE END below it and import again"
_END_OF_A_PART = re.compile(r"\bof\b|本章", re.I)


def leave_out_after_the_end(document: Document, labels: Labels, starts: list[int]) -> tuple[Labels, list[int]]:
    """Take those sections out of the document. Return the labels and starts, at their places in what remains."""
    blocks, is_start = document.blocks, set(starts)
    end = _the_end(blocks, labels, starts)
    sections: list[list[int]] = []
    level, is_kept = 0, True
    for place in range(end + 1, len(blocks)):
        block, label = blocks[place], labels.get(place)
        is_known = bool(label and label.kind in (Kind.EXTRA, *NOT_STORY) and (block.level or not label.doubtful))
        is_within = bool(level) and not 0 < block.level <= level
        if (block.level or place in is_start or is_known) and not is_within:
            level, is_kept = 0 if label and label.kind is Kind.END else block.level, is_known
            sections += [] if is_kept else [[]]
        if not is_kept and block.role is not Role.ASIDE:
            sections[-1].append(place)
    for section in filter(None, sections):
        name = heading_text(blocks[section[0]].text)
        document.leave_out(f'"{name}"', _REASON, join_blocks([blocks[place] for place in section]))
    gone = {place for section in sections for place in section}
    moved = {old: new for new, old in enumerate(place for place in range(len(blocks)) if place not in gone)}
    document.blocks = [blocks[place] for place in moved]
    kept_labels = {moved[place]: label for place, label in labels.items() if place in moved}
    matter = {place for place, label in labels.items() if place > end and label.kind in NOT_STORY}
    return kept_labels, [moved[place] for place in starts if place in moved and place not in matter]


def _the_end(blocks: list[Block], labels: Labels, starts: list[int]) -> int:
    """Find the line that ends the book: the first after its numbered chapters, or the last if it has no numbers."""
    if not starts:
        return len(blocks)
    numbered = [place for place in starts if place in labels and labels[place].number is not None]
    last = max((at for at in numbered if blocks[at].level <= blocks[numbered[0]].level), default=starts[0])
    ends = sorted(place for place, label in labels.items() if label.kind is Kind.END and place > last)
    ends = [place for place in ends if not _END_OF_A_PART.search(blocks[place].text)]
    return ends[0 if len(numbered) > 1 else -1] if ends else len(blocks)
