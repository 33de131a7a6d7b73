"""Changes the text of `story/outline.yaml` entry by entry, so that one chapter does not cost the writing of all."""

from itertools import pairwise

import yaml

from core.book.yaml_text import fill_yaml, is_plain_yaml, read_yaml
from core.story.plan import ChapterEntry, Story

_SECTION, _DASH = "chapters:\n", "  - "
_COMMENTS = ("#", " #", "  #")
"""These are indented too little to be part of an entry's text."""


def splice_outline(text: str, was: Story, story: Story) -> str | None:
    """Change `text`, which reads as `was`, to read as `story`. An entry keeps the comments above it wherever it goes.

    Returns None if more than the chapters changed, or if the text is not laid out as SAGA writes it.
    """
    if story.acts != was.acts or not text.endswith("\n") or not is_plain_yaml(text):
        return None
    document, lines = read_yaml("story/outline.yaml", text), text.split("\n")[:-1]
    if list(document.data)[-1] != "chapters" or len(typed := document.data["chapters"]) != len(was.chapters):
        return None
    dashes = [document.lines["chapters", index] - 1 for index in range(len(typed))]
    if dashes != [at for at in range(document.lines["chapters",], len(lines)) if lines[at].startswith(_DASH)]:
        return None
    edges = [_above_comments(lines, at) for at in (*dashes, len(lines))]
    head, *entries, tail = (
        "".join(f"{line}\n" for line in lines[start:end]) for start, end in pairwise([0, *edges, len(lines)])
    )
    followed = zip(entries, (*entries[1:], tail), strict=True)
    if not all(_is_whole(entry) for entry, following in followed if following.startswith(_COMMENTS)):
        return None
    known = {old.id: (old, entry, "id" in data) for old, entry, data in zip(was.chapters, entries, typed, strict=True)}
    parts = []
    for new in story.chapters:
        old, entry, has_id = known.get(new.id, (None, "", False))
        parts.append(entry if has_id and old == new else _filled(entry, old, new))
    return "".join([head, *parts, tail])


def _above_comments(lines: list[str], at: int) -> int:
    """Return the first of the comment lines that stand right above this line."""
    while lines[at - 1].startswith(_COMMENTS):
        at -= 1
    return at


def _is_whole(entry: str) -> bool:
    """Whether an entry can be read alone. It cannot if what looked like a comment after it ends a text in quotes."""
    try:
        yaml.compose(entry, yaml.CSafeLoader)
    except yaml.YAMLError:
        return False
    return True


def _filled(entry: str, old: ChapterEntry | None, new: ChapterEntry) -> str:
    """Change the text of one entry, or write a new one."""
    start = f"\n{entry}".index(f"\n{_DASH}") if old else 0
    before, after = ({"chapters": [each.model_dump(mode="json")]} if each else {} for each in (old, new))
    filled = fill_yaml(_SECTION + entry[start:] if old else "", before, after)
    return entry[:start] + filled.removeprefix(_SECTION).removesuffix("...\n" * filled.endswith("\n...\n"))
