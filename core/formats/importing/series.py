"""Headings that neither say "chapter" nor have a style, and are known only as a series through the book."""

import re
from collections import defaultdict
from itertools import pairwise

from core.formats.importing.blocks import SUBSTANTIAL, Block, Role, prose_size
from core.formats.importing.labels import NOT_STORY, Kind, Labels, heading_text, is_title_cased, is_title_like


def bare_numbers(blocks: list[Block], labels: Labels) -> list[int]:
    """Bare numbers that count upwards through the book. Of two series, the outer one starts first."""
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
    return inner > 0 and sizes[0] <= 0.55 * sum(sizes) and sizes[-1] <= max(SUBSTANTIAL, 12 * inner)


def bare_titles(blocks: list[Block], labels: Labels) -> list[int]:
    """Unnumbered titles: short lines above prose, set off in the same way."""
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
    return alike if is_varied and prose_size(blocks) >= SUBSTANTIAL * len(alike) / 2 else []
