"""Read NovelAI lorebooks."""

import re

from core.lorebook.formats.parsed import ParsedEntry, ParsedLorebook
from core.lorebook.formats.records import JsonRecord, read_records
from core.lorebook.regex_keys import is_pattern
from core.story.lore import lore_type

_AND = " & "
_DEFAULT_BUDGET_PRIORITY = 400
_DEFAULT_SEARCH_RANGE = 1000


def read_novelai(book: JsonRecord) -> ParsedLorebook:
    """Read a NovelAI lorebook's entries, with a note on each setting that SAGA lacks."""
    categories = {category.text("id"): category for category in read_records(book.get("categories"), "Category")}
    return ParsedLorebook(
        "NovelAI lorebook", [_draft(entry, categories) for entry in read_records(book.get("entries"))]
    )


def _draft(entry: JsonRecord, categories: dict[str, JsonRecord]) -> ParsedEntry:
    draft = ParsedEntry(entry.where, {"content_md": entry.text("text"), "locked": entry.flag("force_activation")})
    draft.fields["enabled"] = entry.flag("enabled", True)
    draft.fields["triggers"] = _triggers(entry.keys("keys"), draft)
    draft.set_title(entry.text("display_name"), draft.fields["triggers"]["keywords"])
    if category := categories.get(entry.text("category")):
        draft.fields["enabled"] &= category.flag("enabled", True)
        name = category.text("name")
        if kind := lore_type(name.strip().lower().removesuffix("s")):
            draft.fields["type"] = kind
        else:
            draft.notes.append(f"The category “{name:.60}” is not carried over.")
    config = entry.part("context_config")
    rank = config.number("budget_priority")
    draft.rank = _DEFAULT_BUDGET_PRIORITY if rank is None else rank
    biased = any(group.get("phrases") for group in read_records(entry.get("lore_bias_groups"), "Bias group"))
    losses = {
        "Recursion is not carried over: one entry never calls up another.": entry.flag("non_story_activatable"),
        "The position in the prompt is not carried over: lore has one place there.": entry.flag("key_relative"),
        "A prefix or suffix is not carried over.": (config.text("prefix") + config.text("suffix")).strip(),
        "Phrase biases are not carried over.": biased,
        "Advanced conditions are not carried over.": entry.get("advanced_conditions"),
        "The search range is not carried over: SAGA scans this scene and the one before.": (
            entry.number("search_range") not in (None, _DEFAULT_SEARCH_RANGE)
        ),
    }
    draft.notes += [note for note, lost in losses.items() if lost]
    return draft


def _triggers(keys: list[str], draft: ParsedEntry) -> dict[str, list[str]]:
    split = [[key] if is_pattern(key) else [part.strip() for part in key.split(_AND)] for key in keys]
    if any(len(parts) > 1 for parts in split):
        draft.notes.append("A key of the form “a & b” was read as needing both.")
    if len(split) == 1:
        return {"keywords": split[0][:1], "and_keywords": split[0][1:]}
    # and_keywords would bind the entry's other keys too.
    return {"keywords": [parts[0] if len(parts) == 1 else _all_of(parts) for parts in split], "and_keywords": []}


def _all_of(parts: list[str]) -> str:
    words = (rf"\b{re.escape(part)}\b" if part.isascii() else re.escape(part) for part in parts)
    return f"/^{''.join(f'(?=.*{word})' for word in words)}/is"
