"""Find headings that look like chapters but are not: those of an outline, and of a story told within a chapter."""

import re
from itertools import pairwise
from statistics import fmean

from core.formats.importing.blocks import CHAPTER_SIZED, Block, Document, Role, join_blocks
from core.formats.importing.detection.labels import NOT_STORY, Kind, Labels, heading_text, is_title_like, read_label
from core.formats.importing.manuscript import list_names
from core.languages.en import headings as en
from core.languages.zh import headings as zh

_OUTLINE = re.compile(
    rf"(?:(?:the|my|rough|working|full|detailed|{en.NOTES_ABOUT})[ -])*(?:{en.OUTLINE_HEADING})(?: ?[:(].*)?"
    rf"|\w{{0,4}}(?:{zh.OUTLINE_HEADING})(?: ?[:：（(].*)?",
    re.I,
)
_LEAD_IN = re.compile(r"[:：][-–—*_]*$")
_SKETCH, _BARE_SKETCH = 0.6, 0.1
"""The most that an outline's entries weigh against the chapters: with another sign that it is one, and with none."""
_REASON = 'it reads as an outline of the chapters. If it is story, put a heading such as "Part 2" above it'


def leave_outlines_out(document: Document) -> None:
    """Take out each section that is headed as an outline, or that goes through the chapters again in brief."""
    blocks = document.blocks
    labels = {
        place: label
        for place, block in enumerate(blocks)
        if block.role is Role.TEXT and (label := read_label(block.text)) and (block.level or not label.doubtful)
    }
    runs = _runs(labels)
    spans = _repeating_runs(blocks, labels, runs)
    chapters = {place for run in runs for place in run}
    for place in _outline_headings(blocks) if chapters else ():
        end = _section_end(blocks, labels, place, place)
        inside = sum(place < at < end for at in chapters)
        # Between two chapters, or below a chapter's rank, "Outline" may be a title in the story.
        is_after_story = place > runs[-1][-1] and blocks[place].level <= (blocks[runs[-1][-1]].level or 9)
        if (inside or is_after_story) and inside < len(chapters):
            spans.append((place, end))
    gone: set[int] = set()
    for start, end in sorted(spans, key=lambda span: (span[0], -span[1])):
        if section := [blocks[at] for at in range(start, end) if at not in gone and blocks[at].role is not Role.ASIDE]:
            document.leave_out(f'The section "{heading_text(section[0].text)[:60]}"', _REASON, join_blocks(section))
            gone.update(range(start, end))
    blocks[:] = [block for place, block in enumerate(blocks) if place not in gone or block.role is Role.ASIDE]


def _outline_headings(blocks: list[Block]) -> list[int]:
    """A line that the format does not mark as a heading may be anything, so only its neighbours can make it one."""
    return [
        place
        for place, block in enumerate(blocks)
        if block.level
        and _is_named_outline(block)
        and not read_label(block.text)
        and not (place and blocks[place - 1].level)
    ]


def _is_named_outline(block: Block) -> bool:
    return len(block.text) < 80 and _OUTLINE.fullmatch(heading_text(block.text)) is not None


def _runs(labels: Labels) -> list[list[int]]:
    """Split the numbered chapter headings wherever the count starts again."""
    runs: list[list[int]] = []
    last = 0
    for place, label in labels.items():
        if label.kind is Kind.CHAPTER and label.number is not None:
            if not runs or label.number < last or (label.number == last == 1 and place > runs[-1][-1] + 2):
                runs.append([])
            runs[-1].append(place)
            last = label.number
    return runs


def _repeating_runs(blocks: list[Block], labels: Labels, runs: list[list[int]]) -> list[tuple[int, int]]:
    """Find where the runs that only sketch the fullest one start and end."""
    if len(runs) < 2:
        return []
    ends = {run[0]: _section_end(blocks, labels, run[0], run[-1]) for run in runs}
    sizes = [fmean(_size(blocks[a + 1 : b]) for a, b in pairwise([*run, ends[run[0]]])) for run in runs]
    heads = [_heading_above(blocks, labels, run[0]) for run in runs]
    named = [head is not None and _is_named_outline(blocks[head]) for head in heads]
    story = max(range(len(runs)), key=lambda rank: (not named[rank], sizes[rank]))
    spans = []
    for rank, (run, head) in enumerate(zip(runs, heads, strict=True)):
        kind = labels[head].kind if head in labels else None
        if rank == story or head is None or not (named[rank] or kind is None) or _leads_in(blocks, head):
            continue
        is_set_apart = rank > story and (blocks[run[0]].level > blocks[runs[story][0]].level or heads[story] is None)
        is_brief = sizes[rank] < min(CHAPTER_SIZED, sizes[story] * (_SKETCH if is_set_apart else _BARE_SKETCH))
        if named[rank] or (is_brief and len(run) > 1 and rank > story):
            spans.append((head, ends[run[0]]))
    return spans


def _heading_above(blocks: list[Block], labels: Labels, place: int) -> int | None:
    """The title of the section that a run opens, which a few lines of its own may follow."""
    for above in range(place - 1, max(-1, place - 4), -1):
        block = blocks[above]
        if above in labels and labels[above].kind in (Kind.CHAPTER, Kind.EXTRA):
            return None
        is_unmarked = above == place - 1 and not blocks[place].level and is_title_like(heading_text(block.text))
        if block.role is Role.TEXT and (block.level or is_unmarked or above in labels or _is_named_outline(block)):
            return above
    return None


def _section_end(blocks: list[Block], labels: Labels, first: int, last: int) -> int:
    """The first heading after `last` that is not below the rank of the one at `first`."""
    level = blocks[first].level
    for place in range(last + 1, len(blocks)):
        block = blocks[place]
        if block.level and level:
            if block.level <= level:
                return place
        elif place in labels and labels[place].kind in (Kind.CHAPTER, Kind.PART, Kind.EXTRA, *NOT_STORY):
            if not level or labels[place].kind in NOT_STORY:
                return place
        elif not level and _is_named_outline(block):
            return place
    return len(blocks)


def _size(blocks: list[Block]) -> int:
    return sum(len(block.text) for block in blocks)


def mark_inner_stories(blocks: list[Block], labels: Labels) -> list[str]:
    """Make text of the headings of a story that a chapter quotes, and return a notice if there are any."""
    inner = _inner_numbers(blocks, labels)
    for place, block in enumerate(blocks):
        is_title = block.level and place not in labels and _leads_in(blocks, place)
        if is_title or (place + 1 in inner and block.level and place not in labels):
            inner.add(place)
    return keep_as_text(blocks, labels, sorted(inner))


def keep_as_text(blocks: list[Block], labels: Labels, places: list[int]) -> list[str]:
    """Make these headings ordinary lines of their chapter, and return a notice if there are any."""
    for place in places:
        labels.pop(place, None)
        blocks[place].role, blocks[place].level = Role.QUOTED, 0
    names = list_names([heading_text(blocks[place].text) for place in places])
    return [f"These were taken as headings of a story within a chapter, and start no chapter: {names}."] * bool(places)


def _inner_numbers(blocks: list[Block], labels: Labels) -> set[int]:
    """Headings that count from 1 again in the middle of a chapter, after which the book's own count goes on."""
    numbered = [place for place, label in labels.items() if label.kind is Kind.CHAPTER and label.number is not None]
    numbered = [place for place in numbered if blocks[place].level or not labels[place].doubtful]
    inner: set[int] = set()
    rank = 1
    while rank < len(numbered):
        host, first = numbered[rank - 1], numbered[rank]
        between = (labels[place].kind for place in range(host + 1, first) if place in labels)
        if labels[first].number != 1 or first - host < 2 or any(kind in (Kind.PART, *NOT_STORY) for kind in between):
            rank += 1
            continue
        following, end = (labels[host].number or 0) + 1, rank + 1
        while end < len(numbered) and labels[numbered[end]].number == end - rank + 1:
            resumes = labels[numbered[end]].number == following and _form(blocks[numbered[end]]) == _form(blocks[host])
            is_twice = end + 1 < len(numbered) and labels[numbered[end + 1]].number == following
            if resumes and not is_twice:
                break
            end += 1
        is_led_in = _leads_in(blocks, first) or (
            first - 1 > host and not blocks[first - 1].is_prose and _leads_in(blocks, first - 1)
        )
        is_resumed = end < len(numbered) and labels[numbered[end]].number == following
        # After chapter 2, a new part's 1, 2, 3 looks like an inner 1, 2 and the book's 3.
        is_plain = end - rank + 1 != following or _form(blocks[first]) != _form(blocks[host])
        if (is_resumed and is_plain) or (is_led_in and (is_resumed or end == len(numbered))):
            inner.update(numbered[rank:end])
        rank = end + 1
    return inner


def _leads_in(blocks: list[Block], place: int) -> bool:
    """Whether the text above announces what follows, as "She opened the book and read:" does."""
    above = blocks[place - 1]
    return place > 0 and not above.level and above.role is not Role.ASIDE and bool(_LEAD_IN.search(above.text[-8:]))


def _form(heading: Block) -> tuple[int, bool, bool]:
    """Its rank, whether it is in capitals, and whether its number is in figures."""
    start = " ".join(heading_text(heading.text).split()[:2])
    return heading.level, start.isupper(), any(map(str.isdecimal, start))
