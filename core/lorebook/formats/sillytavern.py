"""Read and write SillyTavern World Info, and read character cards, whose lorebooks have the same settings."""

import re
from collections.abc import Sequence
from typing import Any

from core.advice import advice
from core.lorebook.formats.parsed import ParsedEntry, ParsedLorebook
from core.lorebook.formats.records import JsonRecord, read_records, split_keys
from core.lorebook.regex_keys import is_pattern
from core.story.lore import LoreEntry

_ANY, _NOT_ALL, _NONE, _ALL = range(4)
_ORDER_STEP = 20
_DEFAULT_ORDER = 100
_REGEX_SYNTAX = re.compile(r"[\\|\[^$]|\(\?|[.)][*+?]|\w\?")
_RECURSION = "Recursion is not carried over: one entry never calls up another."
_SCAN_DEPTH = "Scan depth is not carried over: SAGA scans this scene and the one before."
_TIMED = "Sticky, cooldown and delay count chat messages, and are not carried over."
_UNSUPPORTED = {
    "case_sensitive": "Keys ignore case in SAGA. A /regex/ key does not.",
    "group": "Inclusion groups are not carried over: each entry of a group goes in when it is called up.",
    "sticky": _TIMED,
    "cooldown": _TIMED,
    "delay": _TIMED,
    "vectorized": "Matching by embedding is not carried over: only keys call an entry up.",
    "delay_until_recursion": _RECURSION,
    "scan_depth": _SCAN_DEPTH,
    "ignore_budget": "Only locked entries are exempt from the budget in SAGA.",
    "automation_id": "Automations are not carried over.",
    "triggers": "Filters by kind of generation are not carried over.",
}
_DECORATOR = re.compile(r"\s*@@@?(\w+)(.*)\n?")
_CHARACTER = re.compile(r"\{\{char\}\}|<char>|<bot>", re.IGNORECASE)
_COMMENT = re.compile(r"\{\{(?://|comment:)((?:[^{}]|\{\{[^{}]*+\}\})*+)\}\}", re.IGNORECASE)
_MACRO = re.compile(r"\{\{(\w{1,40})[^{}]*+\}\}")
_MAX_NAME = 100
_KEY_LISTS = {"additional_keys": "any_keywords", "exclude_keys": "not_keywords"}


def read_world_info(book: JsonRecord, character: str = "", name: str = "SillyTavern World Info") -> ParsedLorebook:
    """Read World Info entries. `character` replaces `{{char}}`, and `name` is the format's, for the report."""
    parsed = ParsedLorebook(name, [_draft(record, character) for record in read_records(book.get("entries"))])
    settings = {"recursive_scanning": _RECURSION, "scan_depth": _SCAN_DEPTH}
    settings["token_budget"] = "The lorebook's token budget is not carried over: SAGA has its own."
    parsed.notes += [note for setting, note in settings.items() if book.get(setting)]
    return parsed


def read_card(card: JsonRecord, name: str, *, with_sheet: bool) -> ParsedLorebook:
    """Read a character card's lorebook, and its character too if `with_sheet`."""
    character = card.text("nickname").strip() or card.text("name").strip()
    parsed = read_world_info(card.part("character_book"), character, name)
    if with_sheet:
        parsed.drafts.append(_sheet(card, character))
        parsed.notes.append("The card's scenario, greetings, example messages and prompts are not imported.")
    else:
        parsed.notes.append(
            "Only a card's lorebook is imported, unless you ask for its character too"
            + advice(" (`--character`)")
            + "."
        )
    return parsed


def write_world_info(entries: Sequence[LoreEntry]) -> tuple[dict[str, Any], list[list[str]]]:
    """Convert entries to World Info. Return the file's JSON, and for each entry notes on what was lost.

    Secrets and comments are left out, since SillyTavern shows an entry's `content` to a model.
    """
    written = [_export_entry(uid, entry) for uid, entry in enumerate(entries)]
    return {"entries": {str(record["uid"]): record for record, _ in written}}, [notes for _, notes in written]


def _draft(record: JsonRecord, character: str) -> ParsedEntry:
    entry = record.with_fallback(record.part("extensions"))
    in_card = not entry.has("key", "keysecondary", "uid")
    keys = [_fill_character_name(key, character) for key in entry.keys("key") or entry.keys("keys")]
    secondary = [
        _fill_character_name(key, character) for key in entry.keys("keysecondary") or entry.keys("secondary_keys")
    ]
    draft = ParsedEntry(entry.where, {"locked": entry.flag("constant")})
    draft.fields["enabled"] = entry.flag("enabled", True) and not entry.flag("disable")
    # SillyTavern sets use_regex on plain keys too, and is known by the extras that it writes.
    if entry.flag("use_regex") and not entry.has("selective_logic"):
        keys, secondary = ([_as_pattern(key, entry, draft) for key in listed] for listed in (keys, secondary))
    memo = entry.text("name").strip() or entry.text("comment").strip() or entry.text("title")
    draft.set_title(_fill_character_name(memo, character), keys)
    draft.fields["triggers"] = {"keywords": keys, "and_keywords": [], "any_keywords": [], "not_keywords": []}
    if secondary and entry.flag("selective", not in_card):
        _add_secondary(draft, secondary, entry.number("selective_logic") or _ANY)
    elif secondary:
        draft.notes.append("Secondary keys that were switched off are not carried over.")
    ranks = (entry.number(name) for name in ("priority", "insertion_order", "order"))
    draft.rank = next((rank for rank in ranks if rank is not None), _DEFAULT_ORDER)
    _set_content(draft, entry.text("content"), character)
    _note_settings(draft, entry)
    if entry.get("saga"):
        _restore(draft, entry.part("saga"))
    return draft


def _as_pattern(key: str, entry: JsonRecord, draft: ParsedEntry) -> str:
    if is_pattern(key) or not _REGEX_SYNTAX.search(key):
        return key
    draft.notes.append("Keys with regex syntax were read as regular expressions, as use_regex asks.")
    return f"/{key}/{'' if entry.flag('case_sensitive') else 'i'}"


def _add_secondary(draft: ParsedEntry, keys: list[str], logic: float) -> None:
    single = len(keys) == 1
    if logic == _ALL or (logic == _ANY and single):
        draft.fields["triggers"]["and_keywords"] = keys
    elif logic == _ANY:
        draft.fields["triggers"]["any_keywords"] = keys
        draft.notes.append("Any one of the secondary keys is enough, so they are any_keywords, not and_keywords.")
    elif logic == _NONE or (logic == _NOT_ALL and single):
        draft.fields["triggers"]["not_keywords"] = keys
        draft.notes.append("The secondary keys keep the entry out, so they are not_keywords.")
    else:
        draft.notes.append(f"The selective logic “not all of {', '.join(keys):.200}” is not carried over.")


def _note_settings(draft: ParsedEntry, entry: JsonRecord) -> None:
    draft.notes += [
        note for name, note in _UNSUPPORTED.items() if entry.get(name) not in (None, 0, "", "0", "false", [])
    ]
    probability = entry.number("probability")
    if probability is not None and probability < 100 and entry.flag("use_probability", True):
        draft.fields["enabled"] &= probability > 0
        draft.notes.append("Probability is not carried over: an entry goes in every time, or never if it was 0.")
    if not entry.flag("match_whole_words", True):
        draft.notes.append("Keys match whole words in SAGA, except in scripts without spaces. A /regex/ key need not.")
    if str(entry.get("position") or 0) not in ("0", "before_char"):
        draft.notes.append("The position in the prompt is not carried over: lore has one place there.")
    if entry.part("character_filter").others("is_exclude"):
        draft.notes.append("Character filters are not carried over.")


def _sheet(card: JsonRecord, character: str) -> ParsedEntry:
    draft = ParsedEntry("The character", {"type": "Character", "aliases": card.keys("nickname"), "triggers": {}})
    draft.set_title(card.text("name"), ())
    parts = (card.text("description").strip(), card.text("personality").strip())
    _set_content(draft, "\n\n".join(filter(None, parts)), character)
    return draft


def _restore(draft: ParsedEntry, ours: JsonRecord) -> None:
    """Restore the fields that SAGA's own export put in the entry's extensions."""
    draft.fields |= {name: ours.text(name) for name in ("id", "type") if ours.text(name)}
    draft.fields |= {"aliases": ours.keys("aliases"), "from_chapter": ours.number("from_chapter")}
    added = set(ours.keys("added_keys"))
    draft.fields["triggers"]["keywords"] = [key for key in draft.fields["triggers"]["keywords"] if key not in added]
    draft.fields["priority"], draft.rank = min(10, max(1, round((draft.rank or 0) / _ORDER_STEP))), None


def _export_entry(uid: int, entry: LoreEntry) -> tuple[dict[str, Any], list[str]]:
    triggers = entry.triggers
    lists = ((_ALL, triggers.and_keywords), (_ANY, triggers.any_keywords), (_NONE, triggers.not_keywords))
    conditions = [(logic, keys) for logic, keys in lists if keys]
    logic, secondary = conditions[0] if conditions else (_ANY, ())
    added = [name for name in dict.fromkeys((entry.title, *entry.aliases)) if name not in triggers.keywords]
    ours = entry.model_dump(include={"id", "type", "aliases", "from_chapter"}) | {"added_keys": added}
    record = {
        "uid": uid,
        "key": [*added, *triggers.keywords],
        "keysecondary": secondary,
        "selective": True,
        "selectiveLogic": logic,
        "comment": entry.title,
        "content": entry.public_text,
        "constant": entry.locked,
        "disable": not entry.enabled,
        "order": entry.priority * _ORDER_STEP,
        "position": 0,
        "addMemo": True,
        "displayIndex": uid,
        "extensions": {"saga": ours},
    }
    losses = {
        "Secrets were left out, since SillyTavern would show them to a model.": entry.secrets_md,
        "Comments were left out, since SillyTavern would show them to a model.": entry.public_text != entry.content_md,
        "SillyTavern has no chapters, and will use the entry from the start.": entry.from_chapter,
        "SillyTavern has one list of secondary keys, so only the first was written.": conditions[1:],
    }
    return record, [note for note, lost in losses.items() if lost]


def _fill_character_name(text: str, character: str) -> str:
    """Replace `{{char}}` and its older spellings with the character's name."""
    return _CHARACTER.sub(lambda _: character, text) if 0 < len(character) <= _MAX_NAME else text


def _set_content(draft: ParsedEntry, content: str, character: str) -> None:
    """Set an entry's text, applying its decorators and moving its comments to the secrets.

    Decorators may change the entry's triggers, so those must be there already.
    """
    start = 0
    while decorator := _DECORATOR.match(content, start):
        _apply_decorator(draft, decorator[1], decorator[2])
        start = decorator.end()
    content = _fill_character_name(content[start:], character)
    if comments := _COMMENT.findall(content):
        draft.add_secret("\n\n".join(comment.strip() for comment in comments))
        draft.notes.append("{{// comments}} are not for a model, and were moved to the secrets.")
        content = _COMMENT.sub("", content)
    draft.fields["content_md"] = content
    keys = (key for listed in draft.fields["triggers"].values() for key in listed)
    for macro in dict.fromkeys(_MACRO.findall(" ".join([content, *keys]))):
        draft.notes.append(f"The macro {{{{{macro}}}}} has no meaning in SAGA, and stays as text. Edit it out.")


def _apply_decorator(draft: ParsedEntry, name: str, argument: str) -> None:
    if name == "activate":
        draft.fields["locked"] = True
    elif name == "dont_activate":
        draft.fields["enabled"] = False
    elif name in _KEY_LISTS:
        draft.fields["triggers"].setdefault(_KEY_LISTS[name], []).extend(split_keys(argument))
    else:
        draft.notes.append(f"The decorator @@{name:.40} was taken out of the text, and is not applied.")
