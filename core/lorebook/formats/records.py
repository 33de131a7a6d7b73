"""Read the fields of a lorebook file's JSON objects leniently, since real files omit, null and retype them."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any, NoReturn

from core.errors import InputError
from core.lorebook.regex_keys import is_pattern

MAX_ENTRIES = 20_000

_FLAGS = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False}
_KEY = re.compile(r"\s*(/(?:\\.|[^/\\]){1,500}/[gimsuy]*(?=\s*(?:[,，、]|$))|[^,，、]+)")


def split_keys(text: str) -> list[str]:
    """Split keys typed on one line at their commas. A comma inside a `/pattern/` does not part them."""
    return [text] if is_pattern(text) and text.count("/") == 2 else [k.strip() for k in _KEY.findall(text) if k.strip()]


class JsonRecord:
    """A JSON object whose typed getters raise InputError that says `where` the bad value is.

    Field names are compared without case and separators, so `scanDepth` is `scan_depth`. Null counts as absent.
    """

    def __init__(self, values: object, where: str) -> None:
        if not isinstance(values, dict):
            raise InputError(f"{where} is {values!r:.60}, and should be an object in braces. Correct or remove it.")
        self.where = where
        self._names = {_plain(name): name for name in values}
        self._values = {_plain(name): value for name, value in values.items() if value is not None}

    def get(self, name: str) -> Any:
        return self._values.get(_plain(name))

    def has(self, *names: str) -> bool:
        """Whether any of these fields is there, even as null."""
        return any(_plain(name) in self._names for name in names)

    def others(self, *known: str) -> list[str]:
        """Return the names of the fields that hold something, besides these."""
        plain = set(map(_plain, known))
        return [self._names[name] for name, value in self._values.items() if name not in plain and value]

    def part(self, name: str) -> "JsonRecord":
        """Return a nested object, which is empty if the field is absent."""
        return JsonRecord(self.get(name) or {}, f"{self.where}: `{name}`")

    def with_fallback(self, fallback: "JsonRecord") -> "JsonRecord":
        """Return this record, with the fields that it lacks taken from another."""
        return JsonRecord(fallback._values | self._values, self.where)

    def text(self, name: str) -> str:
        value = self.get(name)
        if value is not None and type(value) not in (str, int, float):
            self._refuse(name, "text")
        return "" if value is None else str(value)

    def flag(self, name: str, default: bool = False) -> bool:
        value = self.get(name)
        if value in (None, ""):
            return default
        flag = _FLAGS.get(str(value).strip().lower().removesuffix(".0"))
        return self._refuse(name, "true or false") if flag is None else flag

    def number(self, name: str) -> float | None:
        value = self.get(name)
        if value in (None, ""):
            return None
        try:
            number = float(value) if type(value) in (str, int, float) else math.nan
        except (ValueError, OverflowError):
            number = math.nan
        return number if math.isfinite(number) else self._refuse(name, "a number")

    def keys(self, name: str) -> list[str]:
        """Return a field's trigger keys, given as a list or on one line."""
        value = self.get(name)
        if not isinstance(value, list | dict | bool):
            return split_keys(self.text(name))
        if not isinstance(value, list) or any(type(key) in (list, dict, bool) for key in value):
            self._refuse(name, "a list of texts")
        return [str(key).strip() for key in value if key is not None and str(key).strip()]

    def _refuse(self, name: str, wanted: str) -> NoReturn:
        spelled = self._names[_plain(name)]
        raise InputError(f"{self.where}: `{spelled}` is {self.get(name)!r:.60}, and should be {wanted}. Correct it.")


def read_records(listed: object, noun: str = "Entry") -> Iterator[JsonRecord]:
    """Yield the objects in a list, or in the values of an object."""
    if isinstance(listed, dict):
        # JavaScript reads numbered keys in their own order, whatever the file's.
        numbered = all(name.isdecimal() for name in listed)
        listed = [listed[name] for name in (sorted(listed, key=lambda n: (len(n), n)) if numbered else listed)]
    items = [] if listed is None else listed
    if not isinstance(items, list):
        raise InputError(f"It has {listed!r:.60} where a list should be. Export the lorebook again.")
    if len(items) > MAX_ENTRIES:
        raise InputError(f"It has more than the limit of {MAX_ENTRIES:,} entries. Split it.")
    return (JsonRecord(item, f"{noun} {number}") for number, item in enumerate(items, 1) if item is not None)


@lru_cache(maxsize=512)
def _plain(name: str) -> str:
    return re.sub(r"[\s_-]", "", name).lower()
