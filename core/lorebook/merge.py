"""Merge a file's entries into a lorebook without doubling those that it has."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from core.advice import advice
from core.errors import InputError
from core.lorebook.formats import native
from core.lorebook.formats.parsed import ParsedEntry, ParsedLorebook
from core.lorebook.regex_keys import check_key, is_pattern
from core.story.lore import MAX_KEY, LoreEntry, entry_id
from core.text.comments import unclosed_start
from core.text.printable import printable
from core.text.words import fold

MAX_PATTERNS = 1_000
MAX_KEY_CHARACTERS = 2_000_000


@dataclass(frozen=True)
class ConversionNote:
    """Something that a file and SAGA do differently, and the titles that it touches: none if it is the whole file."""

    note: str
    entries: list[str]


@dataclass
class ImportReport:
    """What an import did to each of a file's entries, by title.

    `kept` are those in which the author's edits stay, though the file has something else.
    """

    format: str
    added: list[str] = field(default_factory=list)
    updated: list[str] = field(default_factory=list)
    unchanged: list[str] = field(default_factory=list)
    kept: list[str] = field(default_factory=list)
    notes: list[ConversionNote] = field(default_factory=list)


def group_notes(notes: Iterable[tuple[str, Iterable[str]]]) -> list[ConversionNote]:
    """Turn titles with their notes into notes with their titles."""
    titles: dict[str, list[str]] = {}
    for title, listed in notes:
        for note in dict.fromkeys(listed):
            titles.setdefault(printable(note), []).append(title)
    return [ConversionNote(note, listed) for note, listed in titles.items()]


class LoreMerge:
    """Matches one file's entries with a lorebook's, and fills in `report`.

    `source` is the file's name, which tells a new edition of an entry from a namesake.
    """

    def __init__(self, parsed: ParsedLorebook, source: str) -> None:
        self._drafts = parsed.drafts
        self._ours = parsed.format == native.FORMAT
        _check_size(parsed.drafts)
        self._incoming = [self._checked(draft) for draft in parsed.drafts]
        self._made_ids = list(_made_ids(printable(source), self._incoming))
        self.report = ImportReport(parsed.format, notes=[ConversionNote(note, []) for note in parsed.notes])

    def changes(self, present: list[LoreEntry], edited: Mapping[str, Collection[str]]) -> list[LoreEntry]:
        """Return the entries to save, given the present ones.

        A field that the file does not state keeps its value, so secrets outlive an update. So do the `edited`
        fields, which are named by entry id.
        """
        taken = {entry.id for entry in present}
        titles = {fold(entry.title) for entry in present}
        changed = []
        rows = zip(self._drafts, self._incoming, self._made_ids, self._matches(present), strict=True)
        for draft, entry, made_id, before in rows:
            if before is None:
                if fold(entry.title) in titles:
                    draft.notes.append("The book has another entry with this title. Both are kept.")
                entry = entry.model_copy(update={"id": _free_id(draft, entry, made_id, taken)})
                taken.add(entry.id)
            else:
                kept = {} if self._ours or not before.secrets_md else {"secrets_md": before.secrets_md}
                if not self._ours and entry.content_md == before.public_text:  # It went out without its comments.
                    kept["content_md"] = before.content_md
                entry = before.changed(draft.fields | kept | {"id": before.id})
                own = entry.model_copy(update={name: getattr(before, name) for name in edited.get(before.id, ())})
                self.report.kept += [own.title] * (own != entry)
                entry = own
            report = self.report
            (report.unchanged if entry == before else report.updated if before else report.added).append(entry.title)
            if entry != before:
                changed.append(entry)
        self.report.notes += group_notes((e.title, d.notes) for e, d in zip(self._incoming, self._drafts, strict=True))
        return changed

    def _matches(self, present: list[LoreEntry]) -> list[LoreEntry | None]:
        """Return the present entry that each incoming one updates, or None.

        Surer signs are tried first for all entries, and each present entry is claimed once.
        """
        free = {entry.id: entry for entry in present}
        matches: list[LoreEntry | None] = [None] * len(self._incoming)
        stated = {place for place, draft in enumerate(self._drafts) if "id" in draft.fields}
        for place in sorted(stated):
            entry = self._incoming[place]
            # Every hand-written file counts from 1, so a number alone does not name an entry.
            if entry.id in free and (not entry.id.isdecimal() or _same_title(entry, free[entry.id])):
                matches[place] = free.pop(entry.id)

        twins: dict[tuple[str, str], list[str]] = {}
        for entry in reversed(free.values()):
            twins.setdefault((entry.title, entry.content_md), []).append(entry.id)
        for place, entry in enumerate(self._incoming):
            if matches[place] is None and (ids := twins.get((entry.title, entry.content_md))):
                matches[place] = free.pop(ids.pop())

        namesakes: dict[str, list[str]] = {}
        for entry in free.values():
            namesakes.setdefault(fold(entry.title), []).append(entry.id)
        for place, entry in enumerate(self._incoming):
            if matches[place] is None:
                ids = namesakes.get(fold(entry.title), [])
                by_title = self._ours and place not in stated and len(ids) == 1
                matches[place] = free.pop(ids[0] if by_title else self._made_ids[place], None)
        return matches

    def _checked(self, draft: ParsedEntry) -> LoreEntry:
        triggers = draft.fields["triggers"]
        for name, keys in triggers.items():
            triggers[name] = [key for key in keys if _usable(key, draft)]
        try:
            entry = LoreEntry.checked({"id": "new", **draft.fields})
        except InputError as error:
            raise InputError(f"{draft.where}: {error}") from error
        if unclosed_start(entry.content_md) < len(entry.content_md):
            draft.notes.append("A comment opens and is never closed, so no model sees the rest of the entry.")
        if not self._ours:
            if not entry.content_md.strip():
                draft.notes.append("The file gives no text for the entry.")
            if not entry.enabled:
                draft.notes.append(
                    "Disabled in the file, and so here. "
                    + advice("`saga lore edit ENTRY --enabled` turns one on.", "Open an entry to turn it on.")
                )
            elif entry.locked:
                draft.notes.append("Always on in the file, and so locked: a scene must have room for all such entries.")
            elif not entry.triggers.keywords and not entry.aliases:
                draft.notes.append("There are no keys, so only the title calls the entry up.")
        return entry


def _made_ids(source: str, entries: Sequence[LoreEntry]) -> Iterator[str]:
    """Make ids that are the same for each edition of a file, so that an entry without one is known again."""
    seen: Counter[str] = Counter()
    for entry in entries:
        seen[entry.title] += 1
        yield entry_id(source, entry.title, seen[entry.title])


def _free_id(draft: ParsedEntry, entry: LoreEntry, made_id: str, taken: set[str]) -> str:
    if "id" in draft.fields:
        if entry.id not in taken:
            return entry.id
        draft.notes.append("Another entry has the id that the file gives, so this one has a new id.")
    while made_id in taken:
        made_id = entry_id(made_id)
    return made_id


def _same_title(one: LoreEntry, other: LoreEntry) -> bool:
    return fold(one.title) == fold(other.title)


def _usable(key: str, draft: ParsedEntry) -> bool:
    if len(key) > MAX_KEY:
        draft.notes.append(f"A key of more than {MAX_KEY} characters was left out.")
        return False
    try:
        check_key(printable(key))
    except InputError as error:
        draft.notes.append(f"A key was left out. {error}")
        return False
    return True


def _check_size(drafts: Sequence[ParsedEntry]) -> None:
    keys = [key for draft in drafts for listed in draft.fields["triggers"].values() for key in listed]
    keys += [name for draft in drafts for name in (draft.fields["title"], *draft.fields.get("aliases", ()))]
    if sum(map(len, keys)) > MAX_KEY_CHARACTERS:
        raise InputError(f"Its titles and keys pass the limit of {MAX_KEY_CHARACTERS:,} characters in all. Split it.")
    if len(set(filter(is_pattern, keys))) > MAX_PATTERNS:
        raise InputError(f"It has more than the limit of {MAX_PATTERNS:,} regex keys. Use plain keys for some.")
