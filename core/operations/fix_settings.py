"""Correct a `saga.toml` that cannot be read, one line at a time.

The author decides on each line, since dropping one could lift a limit, or send the book to another server.
"""

from bisect import bisect_left
from contextlib import suppress
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from core.config import MAX_SETTINGS_BYTES, SETTINGS_FILE, SettingsLayer, load_settings, parse_settings
from core.errors import ConflictError, InputError
from core.storage.files import checksum
from core.storage.links import require_contained
from core.storage.quarantine import Quarantine
from core.text.decoding import decode_unicode
from core.text.printable import printable

_SECRET_SIGNS = ("key", "pass", "secret", "@", "sk-")


@dataclass(frozen=True)
class SettingsMistake:
    """The first mistake in the book's settings. `line` is None if the file cannot be read as lines at all.

    `text` is the line, unless it may hold a secret. `checksum` is the file's.
    """

    line: int | None
    text: str | None
    problem: str
    checksum: str


def find_settings_mistake(root: Path) -> SettingsMistake | None:
    """Find the first line that the settings cannot be read with, if there is one."""
    require_contained(root)
    if not (path := root / SETTINGS_FILE).is_file():
        return None
    with suppress(InputError):
        load_settings(root)
        return None
    with path.open("rb") as file:
        data = file.read(MAX_SETTINGS_BYTES + 1)
    if (lines := _lines(data)) is None:
        return SettingsMistake(None, None, "It is not text, or is far too long.", checksum(data))
    if not _problem(lines):
        return None
    number = bisect_left(range(len(lines) + 1), True, key=lambda end: bool(_problem(lines[:end])))
    text = lines[number - 1].strip()
    shown = printable(text) if _is_harmless(text) else None
    return SettingsMistake(number, shown, _problem(lines[:number]) or "", checksum(data))


def fix_settings(root: Path, seen: str, text: str | None) -> SettingsMistake | None:
    """Put `text` in place of the line at fault, or with None start with no settings. Returns the next mistake.

    `seen` is the checksum that came with the mistake. The file as it was is kept in `.saga/damaged/`.
    """
    if (mistake := find_settings_mistake(root)) is None or mistake.checksum != seen:
        raise ConflictError("The settings were changed meanwhile, so this correction was not made. Look again.")
    lines: list[str] = []
    if text is not None and mistake.line:
        lines = _lines((root / SETTINGS_FILE).read_bytes()) or []
        lines[mistake.line - 1] = text.strip()
        if text.strip() and (problem := _problem(lines[: mistake.line])):
            raise InputError(f"That line still cannot be used, so nothing was changed. {problem}")
    Quarantine(root).replace(SETTINGS_FILE, "\n".join(lines).encode())
    return find_settings_mistake(root)


def _lines(data: bytes) -> list[str] | None:
    with suppress(ValueError):
        return decode_unicode(data).split("\n") if len(data) <= MAX_SETTINGS_BYTES else None
    return None


def _problem(lines: list[str]) -> str | None:
    try:
        layer = parse_settings("\n".join([*lines, ""]), Path("It"))
    except InputError as error:
        return printable(str(error))
    return "A book may not say where a key is kept. Remove the line." if layer.model.names_key_variable else None


def _is_harmless(line: str) -> bool:
    """Whether a line is a heading or a setting, perhaps misspelt, with nothing in it that looks like a secret."""
    schema = SettingsLayer.model_json_schema()
    names = [name for table in (schema, *schema["$defs"].values()) for name in table["properties"]]
    word = line.replace(":", "=").partition("=")[0].strip("[] \t").rpartition(".")[2].lower()
    return bool(get_close_matches(word, names)) and not any(sign in line.lower() for sign in _SECRET_SIGNS)
