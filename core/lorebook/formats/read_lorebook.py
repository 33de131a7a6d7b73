"""Recognise a lorebook file's format by what it holds, and read it."""

from typing import Any

from core.advice import advice
from core.errors import InputError
from core.lorebook.formats.native import read_native
from core.lorebook.formats.novelai import read_novelai
from core.lorebook.formats.parsed import ParsedLorebook
from core.lorebook.formats.read_json import read_json
from core.lorebook.formats.records import JsonRecord, read_records
from core.lorebook.formats.sillytavern import read_card, read_world_info

_CARDS = {"chara_card_v2": "character card V2", "chara_card_v3": "character card V3"}


def read_lorebook(data: bytes, *, with_character: bool = False) -> ParsedLorebook:
    """Read a file's entries, or raise InputError. `with_character` adds a card's character as an entry."""
    document = read_json(data)
    if not isinstance(document, list | dict):
        raise _unknown()
    top = JsonRecord({"entries": document} if isinstance(document, list) else document, "The file")
    parsed = _read(top, document, with_character)
    if not parsed.drafts:
        raise InputError(" ".join(["It holds no lore entries.", *parsed.notes[-1:]]))
    parsed.assign_priorities()
    return parsed


def _read(top: JsonRecord, document: Any, with_character: bool) -> ParsedLorebook:
    spec = top.text("spec").strip().lower()
    body = top.part("data") if isinstance(top.get("data"), dict) else top
    if spec in _CARDS or body.has("character_book", "first_mes"):
        return read_card(body, _CARDS.get(spec, "character card"), with_sheet=with_character)
    if spec == "lorebook_v3":
        return read_world_info(body, name="lorebook V3")
    if not body.has("entries"):
        if top.has("title") and top.has("content_md", "triggers"):
            return read_native([document])
        raise _unknown()
    entries = list(read_records(body.get("entries")))
    if any(entry.has("content_md", "secrets_md") for entry in entries):
        return read_native(body.get("entries"))
    if body.has("lorebook_version") or any(entry.has("display_name", "context_config", "text") for entry in entries):
        return read_novelai(body)
    if any(entry.has("key", "keys", "uid", "comment") for entry in entries):
        return read_world_info(body)
    if all(not entry.has("title") for entry in entries) and entries:
        raise _unknown()
    return read_native(body.get("entries"))


def _unknown() -> InputError:
    return InputError(
        "It is not a lorebook that SAGA knows. Give SillyTavern World Info, a character card, a "
        "NovelAI lorebook, or "
        + advice("a list of entries such as `saga lore list --json` prints.", "a lorebook that SAGA exported.")
    )
