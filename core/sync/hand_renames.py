"""Tell a name that the author began to change by hand from one that belongs to someone else."""

import re
from collections.abc import Iterator, Mapping
from contextlib import suppress
from itertools import groupby

from core.errors import StoppedError
from core.project import Project
from core.storage.content import ContentRef
from core.storage.journal_forks import JournalForks
from core.sync.name_occurrences import LETTER
from core.text.comments import without_comments

_AROUND = 12
"""How many characters on each side of a name must be unchanged."""


def was_begun_by_hand(project: Project, forms: Mapping[str, str]) -> bool:
    """Whether the new name first came into the book in the old one's place. `forms` maps old spellings to new."""
    were = {new: old for old, new in forms.items()}
    spellings = "|".join(map(re.escape, sorted(were, key=len, reverse=True)))
    name = re.compile(rf"(?<!{LETTER})(?:{spellings})(?!{LETTER})")
    latest: dict[object, str] = {}
    for _, saved in groupby(sorted(_saved_files(project), key=lambda each: each[0]), key=lambda each: each[0]):
        texts = {key: _text(project, ref) for _, key, ref in saved}
        if having := [key for key, text in texts.items() if name.search(text)]:
            return any(_replaces(name, were, texts[key], latest.get(key, "")) for key in having)
        latest |= texts
    return False


def _saved_files(project: Project) -> Iterator[tuple[int, object, ContentRef]]:
    """Yield each text that a chapter or story file has had: its line in the journal, whose it is, and its ref."""
    for line, entry in JournalForks(project.journal.history()).entries("accepted", "story"):
        files = entry["files"] if entry["kind"] == "story" else {entry["chapter_id"]: entry["draft"]}
        yield from ((line, key, ref) for key, ref in files.items())


def _replaces(name: re.Pattern[str], were: Mapping[str, str], text: str, former: str) -> bool:
    """Whether the name stands somewhere in `text` where the old one stood in `former`."""

    def undone(part: str) -> str:
        return name.sub(lambda found: were[found[0]], part)

    for found in name.finditer(text):
        start, end = found.span()
        before, after = undone(text[max(0, start - 200) : start]), undone(text[end : end + 200])
        if before[-_AROUND:] + were[found[0]] + after[:_AROUND] in former:
            return True
    return False


def _text(project: Project, ref: ContentRef) -> str:
    with suppress(StoppedError):  # An old version that is lost shows nothing.
        return without_comments(project.content.load_text(ref))
    return ""
