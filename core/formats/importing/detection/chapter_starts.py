"""Find the blocks at which chapters start.

A book heads its chapters in one way, so the ways are tried from surest to least sure.
"""

from collections import Counter, defaultdict
from itertools import pairwise, takewhile

from core.formats.importing.blocks import CHAPTER_SIZED, Block, Role, prose_size
from core.formats.importing.detection.labels import NOT_STORY, Kind, Label, Labels, is_title_cased, read_label
from core.formats.importing.detection.table_of_contents import find_contents_entries
from core.formats.importing.detection.unmarked_headings import (
    find_irregular_headings,
    find_number_series,
    find_style_series,
    find_title_series,
)

_EXCERPT_CHAPTERS = 3


def find_labels(blocks: list[Block]) -> Labels:
    """Label the blocks that could be headings. Contents entries and doubled headings lose their role as text."""
    labels = {
        place: label
        for place, block in enumerate(blocks)
        if block.role is Role.TEXT and (label := read_label(block.text))
    }
    for place in find_contents_entries(blocks, labels):
        del labels[place]
        blocks[place].role, blocks[place].level = Role.QUOTED, 0
    # Books copied from the web often print each heading twice.
    for place in [place for place, label in labels.items() if label.kind is Kind.CHAPTER]:
        twin = labels.get(place + 1)
        if twin and labels[place] in (twin, Label(twin.kind, twin.number)):
            del labels[place]
            blocks[place].role, blocks[place].level = Role.ASIDE, 0
    # "The End" is a fair title for a last chapter.
    for place in [place for place, label in labels.items() if label.kind is Kind.END and blocks[place].level]:
        if prose_size(list(takewhile(lambda block: not block.level, blocks[place + 1 :]))) >= CHAPTER_SIZED:
            del labels[place]
    return labels


def find_chapter_starts(blocks: list[Block], labels: Labels) -> tuple[list[int], str]:
    """Return the places of the chapters' headings, and a notice if they are a guess."""
    worded, marked = find_worded_headings(blocks, labels), _marked(blocks, labels)
    notice = ""
    if len(worded) > 1 and (2 * len(worded) >= len(marked) or blocks[worded[0]].level):
        starts = _with_peers(blocks, labels, worded)
    elif len(marked) > 1:
        starts = _with_peers(blocks, labels, marked)
    elif worded and labels[worded[0]].number in (0, 1, 2):
        starts = worded
    elif numbered := find_number_series(blocks, labels):
        starts = _with_peers(blocks, labels, numbered)
    elif len(parts := [place for place, label in labels.items() if label.kind is Kind.PART and not label.doubtful]) > 1:
        starts = parts
    elif starts := find_style_series(blocks, labels) or find_title_series(blocks, labels):
        notice = "The chapters have no numbers, so lines that look like titles were taken as their headings."
    else:
        starts = worded or marked
    starts = sorted({*starts, *find_irregular_headings(blocks, labels, starts)})
    starts = sorted({*starts, *_extras(blocks, labels, starts)})
    starts = _without_excerpt(labels, starts)
    return sorted({*starts, *_undivided_parts(blocks, labels, starts)}), notice


def find_worded_headings(blocks: list[Block], labels: Labels) -> list[int]:
    """Find the headings that say "chapter". One that may be a sentence counts only where its number is missing."""
    places = [place for place, label in labels.items() if label.kind is Kind.CHAPTER]
    firm = {place for place in places if blocks[place].level or not labels[place].doubtful}
    next_firm: dict[int, int | None] = {}
    number = None
    for place in reversed(places):
        next_firm[place] = number
        number = labels[place].number if place in firm else number
    found: list[int] = []
    previous = 0
    for place, following in pairwise([*places, *places[-1:]]):
        number = labels[place].number
        leads = number is not None and not found and labels[following].number == number + 1
        missing = number == previous + 1 or leads or (number == 1 and not firm)
        if place in firm or (missing and number != next_firm[place]):
            found.append(place)
            previous = previous + 1 if number is None else number
    return found if firm or len(found) > 1 else []


def _marked(blocks: list[Block], labels: Labels) -> list[int]:
    """The headings at the level of chapters: below the book's title and its parts, above scenes."""
    levels = defaultdict(list)
    for place, block in enumerate(blocks):
        if block.level and not (place in labels and labels[place].kind in (*NOT_STORY, Kind.PART)):
            levels[block.level].append(place)
    tiers = [levels[level] for level in sorted(levels)]
    for upper, lower in pairwise([*tiers, []]):
        if len(upper) > 1 and not _are_parts(blocks, labels, upper, lower):
            return upper
    return tiers[-1][:1] if tiers else []


def _are_parts(blocks: list[Block], labels: Labels, upper: list[int], lower: list[int]) -> bool:
    below = set(lower)
    if len(lower) <= len(upper) or sum(place + 1 in below for place in upper) < 0.5 * len(upper):
        return False
    if all(place in labels for place in upper):
        return False
    ones = sum(place in labels and labels[place].number == 1 for place in lower)
    return ones < 2 and not blocks[lower[0]].text.lower().startswith(("scene", "场景"))


def _with_peers(blocks: list[Block], labels: Labels, starts: list[int]) -> list[int]:
    """Add the unnumbered headings of the same rank, and leave out those of the title page."""
    level = Counter(blocks[place].level for place in starts).most_common(1)[0][0]
    peers = [
        place
        for place, block in enumerate(blocks)
        if level and block.level == level and not (place in labels and labels[place].kind is Kind.PART)
    ]
    numbered = [place for place in starts if place in labels and labels[place].number is not None]
    is_numbered = 2 * len(numbered) > len(starts)
    kept = set(starts)
    for place in peers:
        text = blocks[place].text
        if is_numbered and place not in labels and len(text) > 30 and text.endswith(".") and not is_title_cased(text):
            continue  # A sentence that took the heading's style by accident.
        if not (place in labels and labels[place].kind in NOT_STORY):
            kept.add(place)
        elif not is_numbered and starts[1] < place < starts[-1] and labels[place].kind is not Kind.CONTENTS:
            # "Notes" is a fair name for a chapter, where story comes before and after it.
            kept.add(place)
    ordered = sorted(kept)
    found: list[int] = []
    usual = prose_size(blocks) / len(ordered)
    for place, end in pairwise([*ordered, len(blocks)]):
        if place not in labels:
            if found and found[-1] == place - 1 and place - 1 in labels and not labels[place - 1].words:
                continue
            if not found:
                end = next((at for at in range(place + 1, end) if at in labels and blocks[at].level), end)
                if prose_size(blocks[place:end]) <= min(CHAPTER_SIZED, usual / (3 if is_numbered else 50)):
                    continue
        found.append(place)
    return found or starts


def _extras(blocks: list[Block], labels: Labels, starts: list[int]) -> list[int]:
    """Prologues, epilogues and the like, and numbered letters that open a book."""
    level = max((blocks[place].level for place in starts), default=0)
    taken = set(starts)
    found = []
    for place, label in labels.items():
        if place - 1 in taken and not (blocks[place].level and blocks[place].level <= level):
            continue
        outside = not starts or not starts[0] < place < starts[-1]
        if label.kind is Kind.EXTRA and (blocks[place].level or not label.doubtful):
            if outside or not 0 < level < blocks[place].level:
                found.append(place)
        elif label.name == "letter" and starts and place < starts[0] and not label.doubtful:
            found.append(place)
    return found


def _without_excerpt(labels: Labels, starts: list[int]) -> list[int]:
    """A published book may end with its back matter, and then the first chapters of the next book."""
    for cut in range(len(starts) - min(_EXCERPT_CHAPTERS, len(starts) // 4), len(starts)):
        first = labels.get(starts[cut])
        between = {labels[place].kind for place in range(starts[cut - 1] + 2, starts[cut]) if place in labels}
        if first and (first.number == 1 or first.opens) and Kind.MATTER in between and Kind.PART not in between:
            return starts[:cut]
    return starts


def _undivided_parts(blocks: list[Block], labels: Labels, starts: list[int]) -> list[int]:
    """A heading above the rank of chapters that has a chapter's worth of story of its own."""
    if not starts:
        return []
    level = min((blocks[place].level for place in starts if blocks[place].level), default=0)
    parts = {place for place, label in labels.items() if label.kind is Kind.PART and not label.doubtful}
    parts.update(at for at in range(starts[0], len(blocks)) if 0 < blocks[at].level < level and at not in labels)
    matter = (place for place, label in labels.items() if label.kind in NOT_STORY)
    bounds = pairwise([*sorted({*starts, *parts, *matter}), len(blocks)])
    return [place for place, end in bounds if place in parts and prose_size(blocks[place:end]) >= CHAPTER_SIZED]
