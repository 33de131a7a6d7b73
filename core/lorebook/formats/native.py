"""Read SAGA's own format: a list of entries, as `saga lore list --json` prints it."""

from core.errors import InputError
from core.lorebook.formats.parsed import ParsedEntry, ParsedLorebook
from core.lorebook.formats.records import JsonRecord, read_records
from core.story.lore import LoreEntry, Triggers

FORMAT = "SAGA lore"

_TEXTS = ("id", "type", "title", "content_md", "secrets_md")


def read_native(listed: object) -> ParsedLorebook:
    """Read a list of entries in SAGA's format."""
    return ParsedLorebook(FORMAT, [_draft(entry) for entry in read_records(listed)])


def _draft(entry: JsonRecord) -> ParsedEntry:
    if not entry.text("title").strip():
        raise InputError(f"{entry.where} has no `title`. Give it one.")
    draft = ParsedEntry(entry.where, {name: entry.text(name) for name in _TEXTS if entry.get(name) is not None})
    fields = draft.fields
    for name in ("id", "type"):
        if not entry.text(name).strip():
            fields.pop(name, None)
    fields |= {name: entry.flag(name) for name in ("locked", "enabled") if entry.get(name) not in (None, "")}
    if (priority := entry.number("priority")) is not None:
        fields["priority"] = int(priority) if priority.is_integer() else priority
    if entry.has("from_chapter"):
        fields["from_chapter"] = entry.number("from_chapter")
    if entry.has("aliases"):
        fields["aliases"] = entry.keys("aliases")
    stated = entry.part("triggers")
    triggers = stated.with_fallback(entry)
    # Two of the lists are only written when they hold something, so `triggers` is taken as a whole.
    names = [name for name in Triggers.model_fields if entry.get("triggers") or triggers.has(name)]
    fields["triggers"] = {name: triggers.keys(name) for name in names}
    unknown = entry.others(*LoreEntry.model_fields, *Triggers.model_fields) + stated.others(*Triggers.model_fields)
    draft.notes += [f"`{name:.60}` is not a field of a lore entry, and was left out." for name in unknown]
    return draft
