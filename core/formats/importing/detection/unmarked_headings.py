"""Find the headings that neither say "chapter" nor have a heading style.

Some are known as a series through the book. Others were typed unlike the rest of their book.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from difflib import SequenceMatcher
from itertools import pairwise

from core.formats.importing.blocks import CHAPTER_SIZED, Block, Role, prose_size
from core.formats.importing.detection.labels import (
    NOT_STORY,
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


def find_number_series(blocks: list[Block], labels: Labels) -> list[int]:
    """Find bare numbers that count upwards through the book. Of two series, take the outer one, which starts first."""
    series = defaultdict(list)
    for place, label in labels.items():
        if label.kind is Kind.NUMBER:
            series[label.name].append(place)
    chains = []
    for places in series.values():
        # Titled chapters can have untitled sections in the same numerals.
        mixed, titled = _chain(labels, places), _chain(labels, [place for place in places if labels[place].words])
        has_sections = any(labels[place].number == 1 and not labels[place].words for place in places)
        options = (titled, mixed) if has_sections and titled and titled[0] <= mixed[0] else (mixed,)
        chains += [chain for chain in options if _heads_chapters(blocks, labels, chain)][:1]
    longest = max(map(len, chains), default=0)
    chains = [chain for chain in chains if labels[chain[0]].name != "letter" or len(chain) == longest]
    return min(chains, default=[])


def _chain(labels: Labels, places: list[int]) -> list[int]:
    """The longest count, which may skip a number or start again at 1."""
    best: dict[int, tuple[float, int]] = {}
    overall: tuple[float, int] = (0, -1)
    before: dict[int, int] = {}
    for place in places:
        label = labels[place]
        number = label.number or 0
        options = [
            (best[number - step][0] - 0.6 * (step - 1), best[number - step][1])
            for step in (1, 2, 3)
            if number - step in best
        ]
        if number <= 1:
            options.append((overall[0] - 1.2, overall[1]) if overall[0] > 1.2 else (0, -1))
        elif not options and (number == 2 or not label.words) and number < 1_000:
            options.append((-0.9, -1))
        if not options:
            continue
        score, before[place] = max(options)
        score += 0.7 if label.doubtful else 1
        if score > best.get(number, (0, -1))[0]:
            best[number] = (score, place)
        if score > overall[0]:
            overall = (score, place)
    chain, place = [], overall[1]
    while place >= 0:
        chain.append(place)
        place = before[place]
    return chain[::-1]


def _heads_chapters(blocks: list[Block], labels: Labels, chain: list[int]) -> bool:
    """Not numbered sentences, page numbers, or a list in one corner of the text."""
    if len(chain) < 2 or 2 * sum(labels[place].doubtful for place in chain) > len(chain):
        return False
    interrupting = sum(place + 1 < len(blocks) and blocks[place + 1].text[:1].islower() for place in chain)
    return 4 * interrupting <= len(chain) and _spans_the_book(blocks, chain)


def _spans_the_book(blocks: list[Block], starts: list[int]) -> bool:
    sizes = [prose_size(blocks[start:end]) for start, end in pairwise([0, *starts, len(blocks)])]
    inner = sum(sizes[1:-1]) / (len(starts) - 1)
    return inner > 0 and sizes[0] <= 0.55 * sum(sizes) and sizes[-1] <= max(CHAPTER_SIZED, 12 * inner)


def find_style_series(blocks: list[Block], labels: Labels) -> list[int]:
    """Find the titles in a style of the author's own: one that is kept for short lines, all through the book.

    Of two such styles, the chapters' is the one that starts first.
    """
    styles = defaultdict(list)
    for place, block in enumerate(blocks):
        if block.style and block.role is Role.TEXT:
            styles[block.style].append(place)
    for places in styles.values():
        texts = [heading_text(blocks[place].text) for place in places]
        are_titles = max(map(len, texts)) <= _LONGEST and 2 * sum(map(is_title_like, texts)) > len(texts)
        is_varied = len(set(texts)) > 1 and not any(after == place + 1 for place, after in pairwise(places))
        starts = [place for place in places if not (place in labels and labels[place].kind in NOT_STORY)]
        if are_titles and is_varied and len(starts) > 1 and _spans_the_book(blocks, starts):
            opening = prose_size(blocks[: starts[0]])
            if opening <= min(CHAPTER_SIZED, prose_size(blocks) / len(starts) / 3):
                return starts
    return []


def find_title_series(blocks: list[Block], labels: Labels) -> list[int]:
    """Find unnumbered titles: short lines above prose, set off in the same way."""
    titles = [
        place
        for place, (block, following) in enumerate(pairwise(blocks))
        if block.role is Role.TEXT
        and len(block.text) <= 80
        and "\n" not in block.text
        and following.is_prose
        and not (place in labels and labels[place].kind in NOT_STORY)
        and (is_title_like(heading_text(block.text)) or (block.prominent and block.text[0].isalnum()))
        and not block.text.startswith("by ")
    ]
    opening = [place for place in titles[:1] if not prose_size(blocks[:place])]
    unannounced = [place for place in titles if not (place and blocks[place - 1].text.endswith((":", ",", "：")))]
    for chosen in (
        [place for place in titles if blocks[place].new_page],
        [place for place in unannounced if blocks[place].prominent],
        [place for place in unannounced if blocks[place].text.isupper()],
        [place for place in unannounced if is_title_cased(heading_text(blocks[place].text))] if opening else [],
        _alike(blocks, unannounced),
    ):
        starts = sorted({*opening, *chosen})
        if len(starts) > 1 and _spans_the_book(blocks, starts):
            return starts
    return []


def _alike(blocks: list[Block], places: list[int]) -> list[int]:
    """Lines that differ only in their figures, as "Day 4" and "Day 19" do, or that share a leading ornament."""
    shapes = defaultdict(list)
    for place in places:
        text = blocks[place].text
        if text[0] in "☆★◆◇●" or (re.search(r"\d", text) and not blocks[place + 1].text[0].islower()):
            shapes[re.sub(r"\d+|(?<=^[☆★◆◇●]).+", "0", text)].append(place)
    alike = max(shapes.values(), key=len, default=[])
    is_varied = len({blocks[place].text for place in alike}) > 2
    return alike if is_varied and prose_size(blocks) >= CHAPTER_SIZED * len(alike) / 2 else []


def find_irregular_headings(blocks: list[Block], labels: Labels, starts: list[int]) -> list[int]:
    """Find headings among `starts` that are mistyped, styled by hand, or unnumbered at the end of the book."""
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
        if is_title and min(prose_size(blocks[start:place]), prose_size(blocks[place:end])) >= CHAPTER_SIZED:
            yield place


def _closing(blocks: list[Block], labels: Labels, starts: list[int]) -> list[int]:
    """After the last numbered chapter, a title such as "One Year Later", unless other chapters hold such lines too."""
    if len(starts) < 2 or starts[-1] not in labels or blocks[starts[-1]].level:
        return []
    last = starts[-1]
    end = next((place for place in range(last + 2, len(blocks)) if place in labels), len(blocks))
    titles = [place for place in range(last + 2, end - 1) if _looks_like(blocks, place, blocks[last])]
    if (
        len(titles) != 1
        or min(prose_size(blocks[last : titles[0]]), prose_size(blocks[titles[0] : end])) < CHAPTER_SIZED
    ):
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
