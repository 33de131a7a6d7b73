"""Finds the markers that git leaves in a text where it could not merge two sides."""

import re

_MARKER = re.compile(r"^(?:<{7}|>{7})(?: [^<>\n]*)?$", re.MULTILINE)
"""A row of equals signs alone is no sign of a merge: authors divide scenes with it."""


def first_conflict_marker(text: str) -> int | None:
    """Return the number of the first line that is a conflict marker, or None."""
    found = _MARKER.search(text)
    return text.count("\n", 0, found.start()) + 1 if found else None
