"""Find lines that look like headings but are entries in a table of contents or a list."""

import re
from itertools import pairwise

from core.formats.importing.blocks import Block
from core.formats.importing.detection.labels import Kind, Label, Labels, is_title_cased

_PAGE_NUMBER = re.compile(r"(?:\. ?\. ?\.|…|\t)[ .]{0,3}\d{1,4}$")
_LISTED = (Kind.CHAPTER, Kind.NUMBER, Kind.EXTRA, Kind.PART)
_LONGEST_SYNOPSIS = 500
_Key = tuple[bool, int | str | None]


def find_contents_entries(blocks: list[Block], labels: Labels) -> set[int]:
    """Return the places of the labels that only name a chapter.

    An entry has no story under it. The last entry of a table does have text under it, such as a preface, so it is known
    by following another entry in order.
    """
    places = [place for place, label in labels.items() if label.kind in _LISTED]
    last_use = {_key(labels[place]): place for place in places}
    bodies = {place: blocks[place + 1 : end] for place, end in pairwise([*places, len(blocks)])}
    entries = _with_synopses(labels, bodies, last_use)
    run: list[int] = []
    for place in places:
        label, body = labels[place], bodies[place]
        repeated = last_use[_key(label)] > place
        if _PAGE_NUMBER.search(blocks[place].text[-16:]) and label.words:
            entries.add(place)
        if label.kind is Kind.PART:
            continue
        if _is_empty(body) and (repeated or (not body and label.kind is Kind.NUMBER and not blocks[place].level)):
            if len(run) > 1 and _key(label) == _key(labels[run[0]]):
                entries.update(run)
                run = []
            run.append(place)
            continue
        in_list = run and label.kind is labels[run[-1]].kind is Kind.NUMBER and place == run[-1] + 1
        if run and (repeated or in_list) and _follows(label, labels[run[-1]], labels[run[0]]):
            run.append(place)
        if len(run) > 1:
            entries.update(run)
        run = []
    return entries | set(run if len(run) > 1 else ())


def _key(label: Label) -> _Key:
    return label.kind is Kind.PART, label.name if label.kind is Kind.EXTRA else label.number


def _is_empty(body: list[Block]) -> bool:
    """Nothing, or only a title and a page number."""
    if len(body) > 3:
        return False
    return not any(block.is_prose and not _is_title_with_stop(block) for block in body)


def _is_title_with_stop(block: Block) -> bool:
    return len(block.text) < 120 and is_title_cased(block.text) and (block.attached or not block.text.endswith("."))


def _follows(label: Label, previous: Label, first: Label) -> bool:
    if _key(label) == _key(first):
        return False
    if label.number is None:
        return label.closes
    return label.number == (previous.number or 0) + 1 and previous.kind is not Kind.EXTRA


def _with_synopses(labels: Labels, bodies: dict[int, list[Block]], last_use: dict[_Key, int]) -> set[int]:
    """Entries under a "Contents" heading that each have a few lines about the chapter."""
    heading = next((place for place, label in labels.items() if label.kind is Kind.CONTENTS), None)
    if heading is None:
        return set()
    entries: dict[_Key, int] = {}
    for place in (place for place in bodies if place > heading):
        key = _key(labels[place])
        if key in entries or last_use[key] == place:
            break
        size = sum(len(block.text) for block in bodies[place][:1])
        later = sum(len(block.text) for block in bodies[last_use[key]])
        if labels[place].kind is not Kind.PART and size > min(_LONGEST_SYNOPSIS, later / 2):
            break
        entries[key] = place
        if len(bodies[place]) > 2:
            break
    return set(entries.values()) if len(entries) > 1 else set()
