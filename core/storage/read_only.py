"""Tells whether a book may be written to."""

import os
from pathlib import Path

from core.errors import ReadOnlyError
from core.storage.format_version import DATABASE
from core.storage.journal_lines import JOURNAL


def is_read_only(root: Path) -> bool:
    """Whether this user may not change the book's records."""
    records = (f"{root}/{path}" for path in (".saga", JOURNAL, DATABASE))
    return any(not os.access(each, os.W_OK) and os.access(each, os.F_OK) for each in records)


def require_writable(root: Path) -> None:
    """Raise ReadOnlyError if the book is read-only."""
    if is_read_only(root):
        raise ReadOnlyError(root)
