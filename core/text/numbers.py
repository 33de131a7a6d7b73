"""Read whole numbers as authors type them, with or without a mark between the thousands."""

import re
import unicodedata

_GROUP_MARK = re.compile(r"(?:(?<=\b[1-9])|(?<=\b10))[,.'’ ](?=[0-9]{3}\b)")
"""Only up to 10,999, so that `800,900` is two numbers. No chapter or scene length is larger."""


def ungrouped(value: object) -> object:
    """Turn `1,200`, `1.200` or `1 200` into `1200`. Anything that is not text is left as it is."""
    return _GROUP_MARK.sub("", unicodedata.normalize("NFKC", value)).strip() if isinstance(value, str) else value


def split_numbers(text: str) -> list[str]:
    """Split a list such as `1,200, 900` into its numbers, still as text."""
    return re.findall(r"[^\s,;、]+", str(ungrouped(text)))


def read_range(text: str) -> tuple[int, int] | None:
    """Read the first and last number of `4`, `4-6` or `4..6`. Anything else is None."""
    found = re.fullmatch(r"([0-9]{1,5})(?:(?:-|–|\.\.)([0-9]{1,5}))?", text.strip())
    return (int(found[1]), int(found[2] or found[1])) if found else None
