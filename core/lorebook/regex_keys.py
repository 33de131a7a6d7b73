"""Compile and search for keys in the form `/pattern/flags`, within limits that keep one from holding up a run."""

import math
import re
import time
from functools import lru_cache
from typing import TYPE_CHECKING

from core.errors import InputError

if TYPE_CHECKING:
    import regex

KEY_SECONDS = 0.1
SCAN_SECONDS = 1.0

_MAX_UNROLLED = 20_000
_MAX_GROUPS = 50
_SHAPE = re.compile(r"/(.+)/([gimsuy]*)", re.DOTALL)
_FOREIGN_GROUP = re.compile(r"(?<!\\)(?:\\\\)*\(\?(?![:=!<>]|P<|[ims-]+[:)])")
_REPEAT = re.compile(r"(\)?)(?:\{(\d+)|\+)")
_ESCAPE = re.compile(r"\\(?:u\{([0-9a-fA-F]{1,6})\}|k<(\w+)>|.)|\[\^\]", re.DOTALL)


def is_pattern(key: str) -> bool:
    """Whether a key has the form `/pattern/flags`."""
    return _SHAPE.fullmatch(key) is not None


def check_key(key: str) -> None:
    """Raise InputError if the key is a pattern that cannot be used."""
    if is_pattern(key):
        _compiled(key)


class PatternSearch:
    """Looks for patterns in one text, within one time budget for them all."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._deadline = time.monotonic() + SCAN_SECONDS
        self._found: dict[str, bool | None] = {}
        self.problems: dict[str, str] = {}
        self.slow: set[str] = set()

    def finds(self, key: str) -> bool | None:
        """Whether the text matches the key. None if it could not be searched, and `problems` then says why."""
        if key not in self._found:
            self._found[key] = self._search(key)
        return self._found[key]

    def _search(self, key: str) -> bool | None:
        if time.monotonic() >= self._deadline:
            self.problems[key] = f"its regex key {key} was not tried, since the time for regex keys had run out"
            return None
        try:
            return _compiled(key).search(self._text, timeout=KEY_SECONDS) is not None
        except (TimeoutError, MemoryError):
            self.slow.add(key)
            self.problems[key] = f"its regex key {key} timed out"
        except InputError:
            self.problems[key] = f"its regex key {key} cannot be used"
        return None


@lru_cache(maxsize=4096)
def _compiled(key: str) -> "regex.Pattern[str]":
    import regex  # Slow to import, and most lorebooks have no pattern.

    source, _, letters = key[1:].rpartition("/")
    source = _ESCAPE.sub(_from_javascript, source)
    if _FOREIGN_GROUP.search(source):
        raise InputError(f"The regex key {key} has a kind of (?…) group that keys may not use. Write it without.")
    if source.count("(") > _MAX_GROUPS or _unrolled_size(source) > _MAX_UNROLLED:
        raise InputError(f"The regex key {key} is too large to compile. Use fewer groups and smaller repeat counts.")
    meanings = {"i": regex.IGNORECASE, "m": regex.MULTILINE, "s": regex.DOTALL}
    try:
        return regex.compile(source, sum(flag for letter, flag in meanings.items() if letter in letters))
    except (regex.error, ValueError, OverflowError, RecursionError) as error:
        raise InputError(f"The regex key {key} is not valid: {error}. Correct it, or drop the slashes.") from error


def _from_javascript(found: re.Match[str]) -> str:
    if found[1]:
        return rf"\U{int(found[1], 16):08x}"
    if found[2]:
        return rf"\g<{found[2]}>"
    return r"[\s\S]" if found[0] == "[^]" else found[0]


def _unrolled_size(source: str) -> int:
    """Return an upper bound on the size of the compiled pattern.

    Compiling has no timeout, and copies what is repeated once for each required repeat.
    """
    repeats = [(bool(group), int(least or 1) + 1) for group, least in _REPEAT.findall(source)]
    single = max((copies for grouped, copies in repeats if not grouped), default=1)
    return len(source) * single * math.prod(copies for grouped, copies in repeats if grouped)
